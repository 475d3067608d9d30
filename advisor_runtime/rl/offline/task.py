"""Offline reinforcement learning: a policy from logged episodes, judged on held-out ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.candidate import Attempt, Candidate, Params
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import FittedCandidate, Model, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Search
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.rl.off_policy.discrete_states import DiscreteStates, is_discrete
from advisor_runtime.rl.off_policy.estimators import Estimate, Estimator
from advisor_runtime.rl.off_policy.logs import Logs, action_names, allowed, read_actions
from advisor_runtime.rl.off_policy.policy import HAND_OVER, Constraints, Policy, Rule
from advisor_runtime.rl.off_policy.reading import (
    before_the_action,
    in_order,
    number_steps,
    require_known_blanks,
)
from advisor_runtime.rl.off_policy.regression import ActionRegression, regression_of, unfitted
from advisor_runtime.rl.off_policy.report import CHECKS, Evaluation
from advisor_runtime.rl.off_policy.states import ContinuousStates
from advisor_runtime.rl.off_policy.task import OffPolicyTask, policy_of, require_numbers
from advisor_runtime.settings import find_columns
from advisor_runtime.utils.arrays import Mask
from advisor_runtime.utils.errors import InputError, listed

from .fitted_q_evaluation import Episodes
from .planning import Planner, TrainingEpisodes
from .sample import sample
from .settings import Bound, Settings
from .transitions import Steps

MIN_EPISODES = 30
FitQ = Callable[[ActionRegression, TrainingEpisodes], Model]
Headline = Callable[[dict[str, Estimate]], str]  # names the estimate to go by


@dataclass(frozen=True)
class SafetyBounds(Constraints):
    """Outside the bounds, or where the logs support no action, a person decides."""

    bounds: list[Bound]

    may_hand_over = True

    def inside(self, table: pl.DataFrame) -> Mask:
        held = [bound.holds(table[bound.column]) for bound in self.bounds]
        return np.asarray(np.all([super().inside(table), *held], axis=0))


class OfflineRL(OffPolicyTask):
    """The training episodes are split again, to tune and select by the estimated value."""

    settings: Settings
    unit = "episode"

    def __init__(
        self,
        data: Data,
        settings: Settings,
        fit_q: FitQ,
        rule: Rule,
        estimators: Sequence[Estimator[Episodes]],
        headline: Headline,
    ) -> None:
        names, self.fit_q, self.headline = action_names(data, settings), fit_q, headline
        data, notes = _finished(data, settings)
        super().__init__(data, settings, names, rule, estimators, notes)
        bounds, self.allowed = _bounds(data, settings), allowed(names, settings)
        for bound in (bound for bound in bounds if bound.column == settings.action):
            self.allowed &= bound.holds(pl.Series(names).cast(pl.Float64))
        if not self.allowed.any():
            raise InputError("`safety_bounds` and `allowed_actions` leave no action. Widen them.")
        self.bounds = [bound for bound in bounds if bound.column != settings.action]
        self.needs = list(dict.fromkeys([*data.features, *(b.column for b in self.bounds)]))

    def fit(self, search: Search, fold: Fold | None) -> Selection:
        data = self.data.take(fold.train) if fold else self.data
        inner = self.hold_out(replace(data, fixed_split=None))
        part, held = self._training(data.take(inner.train)), self._steps(data.take(inner.test))
        whole, learners = self._training(data), self.learners(search)
        if isinstance(part.behaviour.states, ContinuousStates):  # a planner sees only clusters
            learners.sort(key=lambda each: isinstance(each.estimator, Planner))
        # These episodes are fewer than those of the final test, so less is asked of them.
        least = self.settings.min_effective / 2
        lenient = self.settings.model_copy(update={"min_effective": least})

        def attempt(candidate: Candidate, params: Params) -> Attempt:
            found = self._value(self._policy(candidate, params, part), held)
            values = np.full(len(found.values), -np.inf) if found.fault(lenient) else found.values

            def finish() -> FittedCandidate:
                policy = self._policy(candidate, params, whole)
                return FittedCandidate(
                    candidate.name, policy, values, candidate.deployable, candidate.about
                )

            return values, finish

        fitted = [c.tuned(partial(attempt, c), lambda values: -values.mean()) for c in learners]
        deployable = [each for each in fitted if each.deployable]
        covered = [each for each in deployable if np.isfinite(each.out_of_fold).all()]
        units = np.arange(len(held.returns))
        return Selection(fitted, search.select(covered or deployable[:1], np.negative, units))

    def evaluate(self, cv: CrossValidation["OfflineRL"]) -> Evaluation:
        """Estimate each policy's value from the episodes that none of them was fitted on."""
        steps = self._steps(cv.tested)
        estimates = self._estimates(policy_of(cv.final.chosen), steps)
        others = (each for each in cv.final.candidates if each.name != cv.selected)
        rivals = {each.name: self._value(policy_of(each), steps) for each in others}
        resampler = Resampler([np.arange(len(steps.returns))], self.settings.seed)
        return Evaluation(cv, steps.logs, estimates, rivals, steps.returns, resampler)

    def _steps(self, data: Data) -> Steps:
        logs = Logs.of(data, self.needs, self.names, self.settings)
        return Steps(logs, *number_steps(data, self.settings.episode), self.settings.discount)

    def _training(self, data: Data) -> TrainingEpisodes:
        seed = self.settings.seed
        states = DiscreteStates(data) if is_discrete(data) else ContinuousStates(data, seed)
        steps = self._steps(data)
        logs = self.training_logs(data, steps.logs, states)
        constraints = SafetyBounds(logs.behaviour, self.allowed, self.bounds)
        return TrainingEpisodes(**vars(logs), steps=steps, constraints=constraints)

    def _policy(self, candidate: Candidate, params: Params, training: TrainingEpisodes) -> Policy:
        with candidate.blamed():
            if isinstance(candidate.estimator, Planner):
                q = unfitted(candidate, params, training.seed).plan(training)
            else:
                q = self.fit_q(regression_of(candidate, params, training), training)
            require_numbers(candidate, q.predict(training.logs.points.head(200)))
        return Policy(q, self.rule, training.constraints, self.data.features, self.names)

    def _estimates(self, policy: Policy, steps: Steps) -> dict[str, Estimate]:
        """By every estimator, with the headline first."""
        episodes = Episodes.under(policy, steps)
        found = {estimator.name: estimator(episodes) for estimator in self.estimators}
        first = self.headline(found)
        return {first: found[first]} | found

    def _value(self, policy: Policy, steps: Steps) -> Estimate:
        return next(iter(self._estimates(policy, steps).values()))


def hand_overs(test: Evaluation) -> Evidence:
    """What the policy goes by, and how often it leaves the choice to a person."""
    cv, handed = test.cv, float(np.mean(test.chosen == HAND_OVER))
    rule = f"The policy picks each action by {cv.final.chosen.description}."
    if handed:
        rule += f" It hands {handed:.1%} of steps to a person, who is taken to act as the logs did."
    return Evidence(verdict=[rule], metrics={"handed_over": Score(handed)})


def markov_assumption(test: Evaluation) -> Evidence:
    """A warning, if the reported value is that of fitted Q evaluation."""
    if next(iter(test.estimates)) != "fqe":
        return Evidence()
    warning = (
        "Few whole episodes match the policy, so its value is pieced together from single steps. "
        f"That assumes that all that matters of the past is in {listed(test.policy.features)}."
    )
    return Evidence(verdict=[warning])


def _finished(data: Data, settings: Settings) -> tuple[Data, list[str]]:
    """Keep the episodes whose outcome is known, and say what was assumed about the rest."""
    episode, step = number_steps(data, settings.episode)
    known = data.table[settings.reward].is_not_null().to_numpy()
    paid = np.bincount(episode, known) > 0
    if paid.sum() < MIN_EPISODES:
        raise InputError(
            f"{settings.episode} marks {paid.sum()} episodes with a reward, and at least "
            f"{MIN_EPISODES} are needed to both learn and test. Log more, or check `episode`."
        )
    earned = np.bincount(episode, data.table[settings.reward].fill_null(0).to_numpy())
    require_known_blanks(earned[paid].astype(float), len(paid), "episodes", settings)
    notes = {
        "No `time` was given, so steps are taken in the order of the file.": not settings.order,
        f"Each {settings.episode} has one row, so nothing is learned about later effects. "
        "Check `episode`, or set sequential: no.": not step.any(),
        f"{(~paid).sum():,} episodes have no reward at all, and were left out.": not paid.all(),
        f"In an episode that has a reward, a blank {settings.reward} is read as 0.": (
            ~known & paid[episode]
        ).any(),
    }
    return data.take(paid[episode]), [note for note, applies in notes.items() if applies]


def _bounds(data: Data, settings: Settings) -> list[Bound]:
    bounds = []
    for bound in settings.bounds:
        [name] = find_columns([bound.column], data.columns, "`safety_bounds`")
        if data.columns[name].kind != "number" or name in (settings.reward, settings.propensity):
            raise InputError(
                f"`safety_bounds` can limit only numbers that are known before acting, and {name} "
                "is not one. Remove that bound; to limit named actions, use `allowed_actions`."
            )
        bounds.append(replace(bound, column=name))
    return bounds


def screen(data: Data, settings: Settings) -> Data:
    """Check the logs, put their steps in order, and leave out what follows the action."""
    data = read_actions(in_order(data, settings), settings)
    return before_the_action(data, settings.keep, settings.episode, None)


def predict(policy: Policy, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row an action, or leave it blank and say why a person must decide."""
    chosen, inside = policy.choose(table), policy.constraints.inside(table)
    why = np.where(inside, "too little experience", "outside safety bounds")
    handed = pl.Series(chosen == HAND_OVER)
    return pl.DataFrame(
        {
            "prediction": pl.Series([*policy.names, None]).gather(chosen),
            "hand_over": pl.Series(why).set(~handed, None),
        }
    )


APPROACH = Approach("offline_rl", Settings, CHECKS, sample, predict, screen=screen)

"""Who benefits: a doubly robust learner of each case's effect, judged on held-out rows."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.model_selection.splits import outer_folds
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Grid, OuterFold, Plot, Result, Section
from advisor_runtime.settings import Names
from advisor_runtime.utils.arrays import Floats

from . import aipw, balance
from . import settings as causal
from .aipw import Models
from .cross_fitting import CrossFitter, Mix
from .inference import Estimate
from .report import change_in, shown, summarise, worded
from .sample import STAND_INS, sample_reasons, with_outcome, with_treatment
from .study import Study, read_study, require_both_arms
from .variables import read_treatment

CHECKS = ["ranking-helps", "outcomes-recorded", "split-disjoint"]
MIN_PER_ARM = 30
QUARTERS = ["Top quarter", "Second quarter", "Third quarter", "Bottom quarter"]
RANDOMISED = [
    "Chance alone decided who was treated, and it was the same chance for everyone.",
    "Everything in `adjust_for` is known before the treatment.",
]


class Settings(causal.Settings):
    """`adjust_for` also holds all that the effect may depend on."""

    adjust_for: Names = STAND_INS
    randomised: bool = False
    better_outcome: Literal["higher", "lower"] = "higher"

    @property
    def sign(self) -> int:
        """Turns an effect into a benefit."""
        return 1 if self.better_outcome == "higher" else -1


@dataclass(frozen=True)
class Predictor:
    """The model of the effect, and those that it was learned through."""

    effect: Model
    kind: str
    models: Models
    ranges: dict[str, tuple[Any, Any]]  # of each number that it learned from


@dataclass(frozen=True)
class HeldOut:
    """Rows with counterparts, each judged by models that never saw it."""

    study: Study
    effects: Floats  # noisy but fair
    ranks: Floats  # by predicted benefit within its fold, from 0 (least) to 1
    trials: list[OuterFold]

    def mean(self, weights: Floats) -> Estimate:
        """A weighted sum of the rows' effects."""
        centre = self.effects[weights != 0].mean() if weights.any() else 0
        influence = weights * (self.effects - centre)
        return Estimate.of(float(weights @ self.effects), influence, weights, self.study.clusters)


def learn(study: Study, settings: Settings) -> Predictor:
    """Model each row's doubly robust effect. One effect for all is kept unless clearly beaten."""
    fitter = CrossFitter(study)
    models = Models.fit(fitter, settings.randomised)
    expected = models.held_out
    effects, rows = expected.effects(study), ~expected.alone | expected.alone.all()
    gap = Mix(((1, models.treated.model), (-1, models.untreated.model)))
    simple = [
        fitter.constant(effects, rows),
        FittedCandidate(
            "the gap between two outcome models", gap, expected.treated - expected.untreated
        ),
    ]
    best = fitter.best(effects, rows, chance=False, first=simple)
    numbers = [n for n in study.data.features if study.data.columns[n].kind == "number"]
    ranges = {n: (study.data.table[n].min(), study.data.table[n].max()) for n in numbers}
    return Predictor(best.model, best.name, models, ranges)


def train(data: Data, settings: Settings) -> Result:
    """Judge the whole procedure on outer folds, then run it on all the rows."""
    study = read_study(data, settings, read_treatment(data, settings))
    require_both_arms(study, MIN_PER_ARM)
    predictor = learn(study, settings)
    expected = predictor.models.held_out
    target = aipw.population(study, expected)
    method = f"a doubly robust learner, with {predictor.models.described}"
    analysis = aipw.analyse(study, expected, target, method)
    if settings.randomised:  # then the groups overlap by design
        checks = [balance.randomisation_holds(study), balance.outcomes_recorded(study)]
        analysis = replace(analysis, assumptions=RANDOMISED, sections=[], checks=checks)
    analysis = replace(analysis, facts={"shipped": predictor.kind})
    result = replace(summarise(study, analysis), model=predictor)
    if not target:
        unranked = Check("ranking-helps", "fail", "Without overlap no ranking can be judged.")
        return replace(result, checks=[unranked, *result.checks])
    return _with_uplift(result, hold_out(study, settings), predictor, settings)


def hold_out(study: Study, settings: Settings) -> HeldOut:
    """Learn everything afresh in each fold, and rank the rows that it left out."""
    effects, ranks, trials = np.full(len(study.data), np.nan), np.zeros(len(study.data)), []
    for fold in outer_folds(study.data, study.settings, study.t):
        seen, unseen = study.take(fold.train), study.take(fold.test)
        require_both_arms(seen, aipw.MIN_PER_ARM)
        predictor = learn(seen, settings)
        expected = predictor.models.predict(unseen.data.table)
        kept = ~expected.alone
        benefit = pl.Series(settings.sign * predictor.effect.predict(unseen.data.table)[kept])
        effects[fold.test[kept]] = expected.effects(unseen)[kept]
        ranks[fold.test[kept]] = (benefit.rank().to_numpy() - 0.5) / max(kept.sum(), 1)
        rows = (side.data.table[ROW].cast(pl.Int64).to_numpy() for side in (seen, unseen))
        trials.append(OuterFold(next(rows), next(rows), predictor.effect.predict))
    judged = ~np.isnan(effects)
    return HeldOut(study.take(judged), effects[judged], ranks[judged], trials)


def _with_uplift(result: Result, held: HeldOut, predictor: Predictor, settings: Settings) -> Result:
    """Qini: the area between the uplift curve and the line for choosing at random."""
    area = held.mean(settings.sign * (held.ranks - 0.5) / len(held.ranks))
    qini = Score(area.value, "higher", area.low, area.high)
    quarter = np.digitize(1 - held.ranks, [0.25, 0.5, 0.75])
    found = {
        name: held.mean((quarter == at) / (quarter == at).sum())
        for at, name in enumerate(QUARTERS)
        if (quarter == at).sum() > 1
    }
    helps = area.low > 0 and predictor.kind != "a constant"
    answer = "These data do not show who benefits most, so do not choose cases by `prediction`."
    if helps:
        top, bottom = (worded(held.study, [*found.values()][at]) for at in (0, -1))
        answer = (
            f"Some benefit more than others. On held-out rows, the effect was {top} in the quarter "
            f"ranked first, and {bottom} in that ranked last."
        )
    direction = (
        f"It counts as a benefit when {held.study.outcome.phrase} goes "
        f"{'up' if settings.sign > 0 else 'down'}; `better_outcome` changes that."
    )
    evidence = f"On {len(held.ranks):,} held-out rows the Qini area is {qini}; chance gives 0."
    sizes = [(name, shown(held.study, effect)) for name, effect in found.items()]
    table = Grid(["By predicted benefit", change_in(held.study)], sizes)
    blocks: list[str | Grid | Plot] = [evidence, _uplift_curve(held, settings), table]
    blocks += _portraits(held) if helps else []
    return replace(
        result,
        verdict=[answer, direction, *result.verdict],
        metrics={"qini": qini, **result.metrics},
        headline="qini",
        baselines=result.baselines | {"random_order": {"qini": Score(0)}},
        sections=[Section("Does the ranking find those who benefit?", blocks), *result.sections],
        checks=[Check.of("ranking-helps", helps, evidence), *result.checks],
        outer_folds=held.outer_folds,
    )


def _uplift_curve(held: HeldOut, settings: Settings) -> Plot:
    def draw(axes: Any) -> None:
        _, tie, sizes = np.unique(-held.ranks, return_inverse=True, return_counts=True)
        shares = np.r_[0, sizes.cumsum()] / len(tie)
        gains = np.r_[0, np.bincount(tie, settings.sign * held.effects).cumsum()] / len(tie)
        steps = np.linspace(0, 1, 51)
        axes.plot(100 * steps, np.interp(steps, shares, gains), label="In the model's order")
        axes.plot([0, 100], [0, gains[-1]], ":", color=plots.GREY, label="In random order")
        axes.set(xlabel="% treated", ylabel="Benefit, averaged over everyone")
        axes.legend()

    return Plot("The uplift curve. The more it bows upwards, the more choosing pays.", draw)


def _portraits(held: HeldOut) -> list[Plot]:
    x, names = held.study.covariates
    top = (held.ranks > np.median(held.ranks)).astype(float)
    if not top.any():
        return []
    gaps = balance.gaps(x, top, np.ones(len(x)))
    largest = {names[at]: float(gaps[at]) for at in np.argsort(-np.abs(gaps), kind="stable")[:8]}
    axis = "Top half minus bottom half, in standard deviations"
    return [plots.bars("What marks those ranked higher. It need not be the reason.", largest, axis)]


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its estimated effect, and say whether both groups held cases like it."""
    effects, alone = predictor.effect.predict(table), predictor.models.predict(table).alone
    for name, (low, high) in predictor.ranges.items():
        alone |= ~table[name].is_between(low, high).fill_null(True).to_numpy()
    return pl.DataFrame(
        {"prediction": effects, "score": effects, "overlap": np.where(alone, "no", "yes")}
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the effect runs from nothing to twice its average."""
    table, need = sample_reasons(settings, 2_400 if settings.positive else 600)
    luck = np.random.default_rng(settings.seed + 1).logistic(size=len(table))
    treated = luck < (0 if settings.randomised else need / 2)
    table = with_treatment(table, settings, treated)
    return with_outcome(table, settings, -need / 3, treated, 1 + np.tanh(2 * need))

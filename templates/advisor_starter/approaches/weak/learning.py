"""The end model, which learns from combined votes, and the ladder that checked rows judge."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from ...core.dataset import Data, Encoder, Floats
from ...core.errors import InputError
from ...core.ladder import Model, Rung
from ...core.result import Result
from ...core.settings import Settings
from ..guided.classes import Classes, can_judge
from ..guided.open_target import unscored
from ..guided.wrapping import Watched, in_words, skip_enough_rows
from ..supervised.chances import logistic
from ..supervised.models import Blend, Calibrated, Training, fit_rungs
from .combining import Combiner, DawidSkene, Majority, Votes
from .reporting import describe_votes

PENALTY = 30  # strong, so that it leans on what many rows share rather than copy each rule
PLAIN, WEIGHED, CHECKED = "majority_vote", "dawid_skene", "checked_only"
ABOUT = {PLAIN: "the majority vote", WEIGHED: "votes weighed by Dawid-Skene"}


@dataclass(frozen=True)
class Panel:
    """Those who vote."""

    names: list[str]
    votes: Callable[[pl.DataFrame], Votes]
    classes: Classes
    rules: bool  # False for raters
    on_call: bool  # whether they can vote on a new row

    @property
    def trusted(self) -> str:
        """With no judge: rules overlap, which misleads Dawid-Skene, and raters seldom do."""
        return PLAIN if self.rules else WEIGHED

    def combiners(self, votes: Votes) -> dict[str, Combiner]:
        """Fit both ways to combine votes."""
        return {PLAIN: Majority.fit(votes), WEIGHED: DawidSkene.fit(votes, self.rules)}


@dataclass(frozen=True)
class Voting:
    """Combined votes as a model."""

    panel: Panel
    combiner: Combiner

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.panel.classes.shaped(self.combiner.chances(self.panel.votes(table)))


@dataclass(frozen=True)
class EndModel:
    """Linear, since trees would only find the rules again."""

    encoder: Encoder
    estimator: Any
    classes: Classes

    def predict(self, table: pl.DataFrame) -> Floats:
        chances = np.zeros((len(table), len(self.classes.names)))
        chances[:, self.estimator.classes_] = self.estimator.predict_proba(
            self.encoder.transform(table)
        )
        return self.classes.shaped(chances)


def fit_models(data: Data, panel: Panel) -> dict[str, Model]:
    """Combine the votes in both ways, and train an end model on each. No true label is used."""
    votes, encoder = panel.votes(data.table), data.encoder("linear")
    voted = np.flatnonzero(votes.counts.any(axis=1))
    x = encoder.transform(data.table)[voted]
    models: dict[str, Model] = {}
    for name, combiner in panel.combiners(votes).items():
        chances = combiner.chances(votes)[voted]
        winners, ranked = chances.argmax(axis=1), np.sort(chances, axis=1)
        lead = ranked[:, -1] - ranked[:, -2]  # a close vote teaches little
        models[name] = models[f"model_of_{name}"] = Voting(panel, combiner)
        if len(np.unique(winners)) > 1:
            estimator = logistic(x, winners, PENALTY, lead / lead.mean())
            models[f"model_of_{name}"] = EndModel(encoder, estimator, panel.classes)
    return models


def fit_ladder(panel: Panel, t: Training) -> list[Rung]:
    """Checked rows choose and calibrate. They are also a rung of their own, to beat."""
    guess, checked = fit_rungs(
        replace(t, settings=t.settings.model_copy(update={"models": ["linear"]}))
    )
    pool = t.unlabelled
    if len(pool) < len(t.data):  # too few are unchecked, so the votes on checked rows count too
        pool = replace(pool, table=pl.concat([pool.table, t.data.table]))
    held_out = t.data.table[np.concatenate([fold.test for fold in t.folds])]

    def rung(name: str, model: Model, inner: Floats, about: str) -> Rung:
        adjust = t.objective.calibration(t.inner_y, inner)
        ships = panel.on_call or not isinstance(model, Voting)
        return Rung(name, Calibrated(model, adjust), adjust(inner), ships, about)

    rungs = {}
    for name, model in fit_models(pool, panel).items():
        source = name.removeprefix("model_of_")
        about = ABOUT[source] if source == name else f"a linear model trained on {ABOUT[source]}"
        rungs[name] = rung(name, model, model.predict(held_out), about)
    rungs[CHECKED] = replace(checked, name=CHECKED, about="a linear model of the checked rows")
    end = rungs[f"model_of_{panel.trusted}"]
    both = rung(
        "both",
        Blend(end.model, checked.model, 0.5),
        (end.inner + checked.inner) / 2,
        "an average of the models trained on votes and on the checked rows",
    )
    return [guess, *rungs.values(), replace(both, ships=end.ships)]


def too_few_checked(truth: Floats, how: str) -> str:
    """Say why there is no score, and how to get one."""
    count = np.count_nonzero(~np.isnan(truth))
    few = f"The {count:,} checked examples are too few or all of a kind" if count else ""
    return (
        f"{few or 'Nothing has a checked label'}, and agreement with the votes is not accuracy. "
        f"To get a score, {how} for about 200 examples drawn at random."
    )


def learn_from_votes(task: Any, data: Data, settings: Settings, panel: Panel, how: str) -> Result:
    """Train, and judge if the target holds enough checked labels. `how` says how to add some."""
    truth = panel.classes.of(data.table[settings.target[0]])
    data, settings = panel.classes.fix(data, settings)
    votes = panel.votes(data.table)
    summary, section, figures = describe_votes(panel.names, votes, panel.combiners(votes), truth)
    if not can_judge(truth):
        result = _unjudged(task, data, settings, panel, too_few_checked(truth, how))
    else:
        watched = Watched(partial(fit_ladder, panel))
        result = task.train(data, settings, watched)
        plain = PLAIN if panel.on_call else f"model_of_{PLAIN}"
        about = ABOUT[PLAIN] if panel.on_call else f"a model trained on {ABOUT[PLAIN]}"
        check = watched.against_plain(result, plain, about)
        alone = in_words(watched.compare(result, None, CHECKED))
        gains = f"{check.evidence} Against the checked rows alone, it is {alone}."
        checks = [*result.checks, check]
        if result.facts["shipped"] != CHECKED:
            checks = skip_enough_rows(checks, "Riley's criteria are for true labels, not votes.")
        result = replace(result, verdict=[*result.verdict, gains], checks=checks)
    return replace(
        result,
        verdict=[*result.verdict, summary],
        metrics=result.metrics | figures,
        needs=data.features,
        sections=[*result.sections[:1], section, *result.sections[1:]],
    )


def _unjudged(task: Any, data: Data, settings: Any, panel: Panel, why: str) -> Result:
    name, classes = f"model_of_{panel.trusted}", panel.classes
    model = fit_models(data, panel)[name]
    if not isinstance(model, EndModel):
        raise InputError(
            "One class wins every vote, so there is nothing to tell apart. Add a source that "
            "votes for another or, in rules.yaml, give `otherwise:` a class for the other rows."
        )
    verdict = [
        f"A linear model was trained on {ABOUT[panel.trusted]}, but how good it is cannot be told.",
        why,
        "Its chances are not calibrated, so trust their order more than `prediction`, above all "
        "for rows unlike those that got votes.",
        *classes.meaning,
    ]
    result = unscored(task, as_predictor(task, model, classes, settings), verdict, why)
    return replace(result, facts={"shipped": name, "classes": classes.names})


def as_predictor(task: Any, model: Model, classes: Classes, settings: Any) -> object:
    """Join a model to the task's rule for turning chances into actions."""
    if classes.binary:
        return task.Predictor(model, classes.names, settings.threshold, settings.review_band)
    review_below = settings.review_below if settings.when_unsure == "review" else 0
    return task.Predictor(model, classes.names, review_below)

"""The end model, which learns from combined votes, and the ladder that checked rows judge."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from ...core.dataset import Data, Encoder, Floats
from ...core.ladder import Model, Rung
from ..guided.classes import Classes
from ..supervised.chances import logistic
from ..supervised.models import Blend, Calibrated, Training, fit_rungs
from .combining import Combiner, DawidSkene, Majority, Votes
from .scoring import ABOUT, PLAIN, WEIGHED

PENALTY = 30  # strong, so that it leans on what many rows share rather than copy each rule
CHECKED = "checked_only"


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

"""The end model, which learns from combined votes, and the ladder that checked rows judge."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.supervision.classes import Classes
from advisor_runtime.supervision.folds import calibrated, inner_rows, linear_ladder
from advisor_runtime.tasks.supervised.models import Blend, TrainingSet
from advisor_runtime.tasks.supervised.probabilities import logistic
from advisor_runtime.utils.arrays import Floats

from .label_models import Combiner, DawidSkene, Majority, Votes
from .scoring import ABOUT, CHECKED, PLAIN, WEIGHED

PENALTY = 30  # strong, so that it leans on what many rows share rather than copy each rule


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
    votes, encoder = panel.votes(data.table), data.encoder("onehot")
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


def fit_ladder(panel: Panel, t: TrainingSet) -> list[FittedCandidate]:
    """Checked rows choose and calibrate. They are also a rung of their own, to beat."""
    guess, checked = linear_ladder(t)
    pool = t.unlabelled
    if len(pool) < len(t.data):  # too few are unchecked, so the votes on checked rows count too
        pool = replace(pool, table=pl.concat([pool.table, t.data.table]))
    held_out, rungs = t.data.table[inner_rows(t)], {}
    for name, model in fit_models(pool, panel).items():
        rung = calibrated(t, name, model, model.predict(held_out), ABOUT[name])
        if isinstance(model, Voting) and not panel.on_call:
            rung = replace(rung, ships=False, about=f"{rung.about}, which a new row will not have")
        rungs[name] = rung
    rungs[CHECKED] = replace(checked, name=CHECKED, about=ABOUT[CHECKED])
    end = rungs[f"model_of_{panel.trusted}"]
    blend, inner = Blend(end.model, checked.model, 0.5), (end.inner + checked.inner) / 2
    both = calibrated(t, "both", blend, inner, ABOUT["both"])
    return [guess, *rungs.values(), replace(both, ships=end.ships)]

"""Judging adaptation with no label from the new place, on the rows that do have one."""

from dataclasses import dataclass, replace

import numpy as np

from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection.selection import FittedCandidate, choose
from advisor_runtime.supervision.contest import Entry
from advisor_runtime.supervision.folds import calibrated, can_learn, inner_rows, inner_units
from advisor_runtime.supervision.refit import joined
from advisor_runtime.tasks.supervised.models import TrainingSet
from advisor_runtime.utils.arrays import Floats

from .unsupervised import ABOUT, ADAPTERS, everyone, likeness, reweighted


@dataclass(frozen=True)
class BySite:
    """Each site in turn plays the new place: its inputs are seen, and its labels only scored."""

    methods: list[str]
    source: Data
    destination: Data | None

    def __call__(self, entry: Entry) -> list[FittedCandidate]:
        there = self._new_place(entry.training)
        ships = self.destination is not None
        return [replace(self._rung(entry, name, there), ships=ships) for name in self.methods]

    def _new_place(self, t: TrainingSet) -> Data | None:
        """In an outer fold, the held-out site. `check` pins a fold whose rows must stay unseen."""
        sites = as_codes(joined(self.source, t.data).table, [t.settings.split.site or ""])
        held_out = ~np.isin(sites[: len(self.source)], sites[len(self.source) :])
        final = len(t.data) == len(self.source)
        return self.destination if final or t.data.fixed_split else self.source.take(held_out)

    def _rung(self, entry: Entry, name: str, there: Data | None) -> FittedCandidate:
        t, adapt = entry.training, ADAPTERS[name]
        if there is None or not can_learn(t):
            return replace(entry.plain, name=name, about=ABOUT[name])
        tests = [t.data.take(fold.test) for fold in t.folds]
        pairs = zip(t.folds, tests, strict=True)
        inner = np.concatenate([adapt(entry, f.train, at).predict(at.table) for f, at in pairs])
        return calibrated(t, name, adapt(entry, everyone(t), there), inner, ABOUT[name])


@dataclass(frozen=True)
class ByLikeness:
    """With one source, held-out rows count by how like the new place they are.

    That can judge reweighting. Only a second site or labels from there can judge alignment.
    """

    destination: Data

    def __call__(self, entry: Entry) -> list[FittedCandidate]:
        t = entry.training
        rung = replace(entry.plain, name="reweighted", ships=False, about=ABOUT["reweighted"])
        if not can_learn(t):
            return [rung]
        parts = [
            reweighted(entry, fold.train, self.destination).predict(t.data.table[fold.test])
            for fold in t.folds
        ]
        # Not calibrated on these folds, which would pull it back towards the source.
        model = reweighted(entry, everyone(t), self.destination)
        rung = replace(rung, model=model, inner=np.concatenate(parts), ships=True)
        weights = self.weights(t)[inner_rows(t)]
        best = choose(
            [entry.plain, rung], lambda p: weights * t.objective.loss(t.inner_y, p), inner_units(t)
        )
        return [replace(rung, ships=best is rung)]

    def weights(self, t: TrainingSet) -> Floats:
        """How much each training row counts."""
        return likeness(t.data, self.destination, t.settings.seed)

"""Fitting outlier detectors to ordinary rows, with scores on one scale that can be averaged."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import listed

from .reconstruction import Mahalanobis, OrdinaryRows, Reconstruction, Reconstructor
from .representation import Representation
from .settings import Settings
from .sparse_columns import Ceiling, SparseColumns
from .threshold import DEFAULT_BUDGET


class Average(BaseEstimator):  # type: ignore[misc]
    """The mean of the standardised scores of some earlier candidates."""

    def __init__(self, of: Sequence[str]) -> None:
        self.of = of


@dataclass(frozen=True)
class Standardised:
    """A score on a scale where a typical row has 0, and two thirds lie within about 1."""

    score: Callable[[Floats], Floats]
    middle: float
    spread: float

    def __call__(self, x: Floats) -> Floats:
        return (self.score(x) - self.middle) / self.spread


def _oddness(estimator: Any, x: Floats) -> Floats:
    return -np.asarray(estimator.score_samples(x), dtype=float)


class Detectors:
    """Some candidates and those that they build on, fitted to the same ordinary rows."""

    def __init__(
        self,
        data: Data,
        settings: Settings,
        clean: bool,
        library: Mapping[str, Candidate],
        names: Sequence[str],
    ) -> None:
        self.representation = Representation(data, settings.seed, settings.split.time)
        x = self.representation.transform(data.table)
        rows = OrdinaryRows(data, settings, clean, self.representation, x)
        self._parts: dict[str, Standardised | Average] = {}
        self._own: dict[str, Floats] = {}  # the scores of the rows that they learned from
        # By name, each with the score that it must exceed to be the one that explains a row.
        self._explainers: dict[str, tuple[Reconstruction, str | None]] = {}
        for name in names:
            self._fit(name, library, rows)
        self._fallback = None if self._explainers else Mahalanobis(x)
        budget = settings.alert_budget or DEFAULT_BUDGET
        self._sparse = SparseColumns.of(x, self.representation.sources, data, budget)
        at_rest, self._ceilings = self._at_rest(x), {}
        for name, scores in self._own.items():
            rested = at_rest(name, scores)
            if ceiling := Ceiling.of(scores, rested, budget, self._sparse.share):
                self._ceilings[name], self._own[name] = ceiling, ceiling(scores, rested)

    def _fit(self, name: str, library: Mapping[str, Candidate], rows: OrdinaryRows) -> Floats:
        if name in self._own:
            return self._own[name]
        candidate, earlier = library[name], [*library][: [*library].index(name)]

        def built_on(other: str) -> Floats:
            if other not in earlier:
                raise OwnerError(
                    f'{candidate.place}: "{name}" builds on "{other}", which must come before it '
                    f"in the list. Before it are: {listed(earlier) or 'none'}."
                )
            return self._fit(other, library, rows)

        with candidate.blamed():
            estimator = candidate.unfitted(rows.settings.seed)
            if isinstance(estimator, Average):
                self._parts[name] = estimator
                self._own[name] = np.stack([built_on(other) for other in estimator.of]).mean(axis=0)
                return self._own[name]
            score: Callable[[Floats], Floats]
            if isinstance(estimator, Reconstructor):
                judged = built_on(estimator.trim_by) if estimator.trim_by else np.zeros(len(rows.x))
                usual = judged <= np.quantile(judged, 1 if rows.clean else 1 - estimator.trim)
                model = estimator.fit_usual(name, rows, usual)
                self._explainers[name] = model, estimator.trim_by
                score, least_spread = model.score, 0.05
            else:
                # Otherwise LocalOutlierFactor refuses to score new rows.
                novelty = [key for key in estimator.get_params() if key.endswith("novelty")]
                estimator.set_params(**dict.fromkeys(novelty, True)).fit(rows.x)
                score, least_spread = partial(_oddness, estimator), 0.01
            raw = score(rows.x)
        if not np.isfinite(raw).all():
            raise OwnerError(f'{candidate.place}: the candidate "{name}" scores NaN or infinity.')
        low, middle, high = np.quantile(raw, [0.16, 0.5, 0.84])
        spread = max((high - low) / 2, least_spread)
        self._parts[name] = Standardised(score, middle, spread)
        self._own[name] = (raw - middle) / spread
        return self._own[name]

    def scorer(self, x: Floats) -> Callable[[str], Floats]:
        """Gives any candidate's scores of some points, each computed once. Higher is odder."""
        plain = self._plain_scorer(x)
        if not self._ceilings:
            return plain
        at_rest = self._at_rest(x)

        def scores(name: str) -> Floats:
            ceiling = self._ceilings.get(name)
            return ceiling(plain(name), at_rest(name, plain(name))) if ceiling else plain(name)

        return scores

    def _at_rest(self, x: Floats) -> Callable[[str, Floats], Floats]:
        """Lowers a candidate's scores to what they would be with the sparse columns at rest."""
        rows, points = self._sparse.at_rest(x)
        scorer = self._plain_scorer(points)

        def lowered(name: str, scores: Floats) -> Floats:
            rested = scores.copy()
            if len(rows):
                rested[rows] = np.minimum(scores[rows], scorer(name))
            return rested

        return lowered

    def _plain_scorer(self, x: Floats) -> Callable[[str], Floats]:
        found: dict[str, Floats] = {}

        def scores(name: str) -> Floats:
            if name not in found:
                part = self._parts[name]
                if isinstance(part, Average):
                    found[name] = np.stack([scores(other) for other in part.of]).mean(axis=0)
                else:
                    found[name] = part(x)
            return found[name]

        return scores

    def scores(self, table: pl.DataFrame, name: str) -> Floats:
        """One candidate's scores of some rows."""
        return self.scorer(self.representation.transform(table))(name)

    def scores_as(self, other: "Detectors", table: pl.DataFrame, name: str) -> Floats:
        """Score on another fit's scale, by matching the ranks of each one's own rows.

        Scales differ most among the oddest rows, which is just where a threshold lies.
        """
        scores = self.scores(table, name)
        own, theirs = np.sort(self._own[name]), np.sort(other._own[name])
        places = np.linspace(0, len(theirs) - 1, len(own))
        matched = np.interp(scores, own, np.interp(places, np.arange(len(theirs)), theirs))
        return np.asarray(matched + (scores - own[-1]).clip(0))

    def reasons(self, x: Floats) -> pl.Series:
        """The first reconstruction explains a row, unless a later one sees more in it."""
        if self._fallback:
            return self._fallback.reasons(x, self.representation)
        (first, (model, _)), *later = self._explainers.items()
        reasons, scores = model.reasons(x, self.representation), self._plain_scorer(x)
        for name, (model, rival) in later:
            odder = pl.Series(scores(name) > scores(rival or first))
            reasons = model.reasons(x, self.representation).zip_with(odder, reasons)
        return reasons

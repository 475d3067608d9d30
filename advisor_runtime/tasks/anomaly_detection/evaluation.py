"""Scoring detectors on rows that neither they nor their thresholds had seen."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl

from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Direction, Metric, Score
from advisor_runtime.metrics.scorers import ScorerMetric
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import Selection
from advisor_runtime.utils.arrays import Floats, Mask
from advisor_runtime.utils.errors import InputError

from .detection import Alarm, AnomalyDetection
from .planted import with_a_fault


def _alarm(fit: Selection) -> Alarm:
    assert isinstance(fit.chosen.model, Alarm)
    return fit.chosen.model


def _needs_flags(metric: Metric) -> bool:
    return metric.on_decisions or isinstance(metric, ScorerMetric)


class Alerts:
    """What the outer folds flagged, and what the final model flags."""

    def __init__(self, cv: CrossValidation[AnomalyDetection]) -> None:
        self.cv, self.task, self.labels, self.model = cv, cv.task, cv.y, _alarm(cv.final)
        folds = zip(cv.by_fold(cv.predictions()), cv.fits, strict=True)
        self.flagged = np.concatenate([s > _alarm(fit).threshold.value for s, fit in folds])
        self.knows_normal = bool((self.labels == 0).any())

    @cached_property
    def found(self) -> pl.DataFrame:
        """The final model's outputs for all the rows."""
        return self.model.outputs(self.task.all_rows.data.table)

    def share(self, hits: Mask, among: Mask, direction: Direction) -> Score:
        """The share of some rows that are hits."""
        values = hits[among].astype(float)
        score = self.cv.resampler.subset(np.flatnonzero(among)).mean(values)
        if score.value not in (0, 1):
            return replace(score, direction=direction)
        # Resampling cannot show what never happened, so use the exact binomial bound.
        bound = 0.025 ** (1 / len(values))
        return Score(score.value, direction, *((bound, 1) if score.value else (0, 1 - bound)))

    @property
    def alert_rate(self) -> Score:
        """The share of ordinary rows that were flagged."""
        return self.share(self.flagged, self.labels != 1, "none")

    @cached_property
    def _judged(self) -> tuple[Mask, Floats, Resampler] | None:
        """The rows with a verdict. With no row labelled normal, unlabelled rows stand in."""
        rows = ~np.isnan(self.labels) if self.knows_normal else np.ones_like(self.flagged)
        y = np.nan_to_num(self.labels[rows])
        if not 3 <= y.sum() <= len(y) - 3:
            return None
        return rows, y, self.cv.resampler.subset(np.flatnonzero(rows))

    def against_labels(self, name: str) -> dict[str, Score]:
        """A detector's metrics, if the labels allow any. Only the one that ships has flags."""
        if self._judged is None:
            return {}
        (rows, y, resampler), predicted = self._judged, self.cv.predictions(name)
        scores = {}
        for metric in dict.fromkeys([roc_auc, *(self.task.metrics if self.knows_normal else [])]):
            if not _needs_flags(metric):
                scores[metric.name] = resampler.score(metric, y, predicted[rows])
            elif name == self.model.name:
                both = np.column_stack([predicted, self.flagged])[rows]
                scores[metric.name] = resampler.score(metric.bound(self.task), y, both)
        return scores

    @cached_property
    def scores(self) -> dict[str, dict[str, Score]]:
        """Those of each detector; empty without labels."""
        return {name: found for name in self.cv.names if (found := self.against_labels(name))}

    def at_threshold(self) -> dict[str, Score]:
        """Recall, and precision if the labels can show it."""
        scores = {"recall": self.share(self.flagged, self.labels == 1, "higher")}
        judged = self.flagged & ~np.isnan(self.labels)
        if self.knows_normal and judged.any():
            scores["precision"] = self.share(self.labels == 1, judged, "higher")
        return scores

    def planted_aucs(self) -> dict[str, float]:
        """How often each detector scores a test row with one wild cell above an untouched one."""
        task, test, seed = self.task, self.cv.folds[-1].test, self.task.settings.seed
        untouched = task.data.table[at_most(test[task.y[test] != 1], 1_000, seed)]
        if untouched.is_empty():
            raise InputError(
                "The rows held out for testing are all anomalies. Add normal rows from the same "
                "period, or remove `time` from `split`."
            )
        detectors = _alarm(self.cv.fits[-1]).among
        tables = untouched, with_a_fault(task.data, untouched, seed)
        scores = detectors.scorer(
            np.concatenate([*map(detectors.representation.transform, tables)])
        )
        y, aucs = np.repeat([0.0, 1.0], len(untouched)), {}
        for name in self.cv.names:
            with self.cv.search.library[name].blamed():
                aucs[name] = roc_auc(y, scores(name))
        return aucs

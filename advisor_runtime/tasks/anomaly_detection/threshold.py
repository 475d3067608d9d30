"""Where to draw the line between an alert and silence, and how well that line works."""

import base64
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.classification import average_precision, roc_auc
from advisor_runtime.metrics.metric import Direction, Metric, Score
from advisor_runtime.reporting.result import Check
from advisor_runtime.utils.arrays import Floats, Mask

DEFAULT_BUDGET = 0.01
MIN_LABELS = 10  # of each kind, to set the threshold by
PLANTED_AUC = 0.8
AUC = Metric("roc_auc", "AUC", "", "higher", roc_auc)
AVERAGE_PRECISION = Metric(
    "average_precision", "Average precision", "", "higher", average_precision
)


@dataclass(frozen=True)
class Threshold:
    """Rows that score above `value` are flagged."""

    value: float
    because: str
    budget: float | None = None  # if that is what set it


def by_budget(ordinary: Floats, budget: float) -> Threshold:
    """Flag no more than a share of the ordinary rows, given the scores of held-out ones."""
    value = float(np.quantile(ordinary, min(1, (1 - budget) * (1 + 1 / len(ordinary)))))
    return Threshold(value, f"to flag {100 * budget:g}% of ordinary rows", budget)


def by_labels(y: Floats, scores: Floats, min_recall: float | None) -> Threshold:
    """The best balance of precision and recall (F1), or the best precision at some recall."""
    values, place = np.unique(-scores, return_inverse=True)
    caught, flagged = np.bincount(place, y).cumsum(), np.bincount(place).cumsum()
    if min_recall:
        at = np.where(caught >= min_recall * y.sum(), caught / flagged, 0).argmax()
        because = f"to catch at least {min_recall:.0%} of the labelled anomalies"
    else:
        at = (caught / (flagged + y.sum())).argmax()
        because = "to balance misses and false alarms among the labelled rows"
    following = values[at + 1] if at + 1 < len(values) else values[at] + 1
    return Threshold(float(-(values[at] + following) / 2), because)


def with_a_fault(data: Data, table: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Copy rows, and in each make one cell unlike any that `data` holds."""
    rng = np.random.default_rng(seed)
    names = [name for name in data.features if data.columns[name].kind != "array"]
    struck, changes = rng.integers(len(names), size=len(table)), []
    for at, name in enumerate(names):
        if data.columns[name].kind == "number":
            values = data.table[name].drop_nulls().to_numpy()
            wild = pl.lit(values.max() + 3 * np.ptp(values) + 1 if len(values) else 1.0)
        elif data.columns[name].kind == "vector":
            entries = np.nan_to_num(data.table[name].to_numpy())
            far = entries.max(axis=0) + 3 * np.ptp(entries, axis=0) + 1
            wild = pl.lit(far.tolist(), table.schema[name])
        elif data.columns[name].kind == "image":
            static = base64.b64encode(b"P6 16 16 255 " + rng.bytes(3 * 16 * 16))
            wild = pl.lit(f"data:image/x-portable-pixmap;base64,{static.decode()}")
        else:
            wild = pl.lit("qzxj 7f3k9 wvq 0x41 " * 3)
        changes.append(
            pl.when(pl.Series(struck == at)).then(wild).otherwise(table[name]).alias(name)
        )
    return table.with_columns(changes)


def finds_planted(ordinary: Floats, faulty: Floats) -> Check:
    """A test that needs no labels: obvious faults must outscore the rows they were put in."""
    y = np.repeat([0.0, 1.0], [len(ordinary), len(faulty)])
    auc = AUC(y, np.concatenate([ordinary, faulty]))
    evidence = (
        f"Held-out rows given one wild cell outscore untouched ones {auc:.0%} of the time; "
        f"{PLANTED_AUC:.0%} is needed. Real anomalies may be subtler."
    )
    return Check.of("finds-planted", auc >= PLANTED_AUC, evidence)


@dataclass(frozen=True)
class HeldOut:
    """What happened to rows that neither the detector nor its threshold had seen."""

    labels: Floats
    scores: Floats  # a column for each detector
    flagged: Mask
    resampler: Resampler

    @property
    def ordinary(self) -> Mask:
        """The rows not known to be anomalies."""
        return np.asarray(self.labels != 1)

    def share(self, hits: Mask, among: Mask, direction: Direction) -> Score:
        """The share of some rows that are hits."""
        values = hits[among].astype(float)
        score = self.resampler.subset(np.flatnonzero(among)).mean(values)
        if score.value not in (0, 1):
            return replace(score, direction=direction)
        # Resampling cannot show what never happened, so use the exact binomial bound.
        bound = 0.025 ** (1 / len(values))
        return Score(score.value, direction, *((bound, 1) if score.value else (0, 1 - bound)))

    @property
    def alert_rate(self) -> Score:
        """The share of ordinary rows that were flagged."""
        return self.share(self.flagged, self.ordinary, "none")

    def within_budget(self, budget: float | None) -> Check:
        """Does the threshold hold on new rows?"""
        if budget is None:
            return Check("alert-rate", "skip", "The labels set the threshold, not a budget.")
        rate = self.alert_rate
        evidence = (
            f"{rate.value:.1%} of held-out ordinary rows were flagged; the budget is {budget:.1%}. "
            "It fails if clearly over twice that."
        )
        return Check.of("alert-rate", (rate.low or 0) <= 2 * budget, evidence)

    def against_labels(self, names: list[str]) -> dict[str, dict[str, Score]]:
        """Each detector's ranking. With no row labelled normal, unlabelled rows stand in."""
        rows = ~np.isnan(self.labels) if (self.labels == 0).any() else np.ones_like(self.flagged)
        y = np.nan_to_num(self.labels[rows])
        if not 3 <= y.sum() <= len(y) - 3:
            return {}
        resampler = self.resampler.subset(np.flatnonzero(rows))
        metrics = [AUC, AVERAGE_PRECISION] if (self.labels == 0).any() else [AUC]
        return {
            name: {m.name: resampler.score(m, y, column) for m in metrics}
            for name, column in zip(names, self.scores[rows].T, strict=True)
        }

    def at_threshold(self) -> dict[str, Score]:
        """Recall, and precision if the labels can show it."""
        scores = {"recall": self.share(self.flagged, self.labels == 1, "higher")}
        judged = self.flagged & ~np.isnan(self.labels)
        if (self.labels == 0).any() and judged.any():
            scores["precision"] = self.share(self.labels == 1, judged, "higher")
        return scores

"""The anomaly detection task: learn what is ordinary, and set a threshold on inner folds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.model_selection.candidate import Candidate, Guess
from advisor_runtime.model_selection.selection import BASELINE, FittedCandidate, Selection
from advisor_runtime.model_selection.splits import Fold, inner_folds, outer_folds, resampling_units
from advisor_runtime.model_selection.task import Metrics, Search, Task, shortlist
from advisor_runtime.settings import Split
from advisor_runtime.tasks.unsupervised.candidates import untuned
from advisor_runtime.tasks.unsupervised.rows import MIN_ROWS, folds_until
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError, did_you_mean, listed

from .detectors import Detectors
from .known_anomalies import in_clean_period, read_anomalies
from .settings import Settings
from .threshold import DEFAULT_BUDGET, MIN_LABELS, Threshold, by_budget, by_labels

# Once held-out rows give this many alerts and hold this many anomalies, no more folds are run.
ALERTS, ANOMALIES_TO_SET, ANOMALIES_TO_SCORE = 10, 60, 300
MIN_ORDINARY = 6  # in any one fit
TOO_FEW = (
    "Too few training rows are ordinary to learn from. Add normal rows, and check `positive` and "
    "`clean_until`."
)


@dataclass(frozen=True)
class Rows:
    """Rows, with what is known of each."""

    data: Data
    labels: Floats  # 1 for an anomaly, 0 for a normal row, NaN if unknown
    ordinary: Mask  # may be learned from: labelled normal, or unlabelled and in any clean period

    def take(self, rows: Ints) -> "Rows":
        return Rows(self.data.take(rows), self.labels[rows], self.ordinary[rows])

    @property
    def strata(self) -> Floats:
        return np.where(self.labels == 1, 1.0, 0.0)

    def are_enough(self, anomalies: int, settings: Settings, held: Ints) -> bool:
        """Whether some held-out rows can show the alert rate, and what is caught."""
        expected = self.ordinary[held].sum() * (settings.alert_budget or DEFAULT_BUDGET)
        wanted = min(anomalies, self.strata.sum())
        return bool(expected >= ALERTS and self.strata[held].sum() >= wanted)


@dataclass(frozen=True)
class Detector:
    """One of some fitted detectors."""

    among: Detectors
    name: str

    def predict(self, table: pl.DataFrame) -> Floats:
        """A typical row scores 0, and higher is odder."""
        return self.among.scores(table, self.name)


@dataclass(frozen=True)
class Alarm(Detector):
    """A detector, and the line above which a row is flagged."""

    threshold: Threshold

    @property
    def context(self) -> list[str]:
        """The time column, if some number is judged against its hour or day."""
        seasonal = self.among.representation.seasonal
        return [seasonal.time] if seasonal.seasons else []

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row a flag of 1 or 0, its score, and why it is flagged."""
        x = self.among.representation.transform(table)
        scores = self.among.scorer(x)(self.name)
        flagged = scores > self.threshold.value
        reasons = pl.Series(dtype=pl.String).clear(len(x))
        if flagged.any():
            reasons.scatter(np.flatnonzero(flagged), self.among.reasons(x[flagged]))
        return pl.DataFrame({"prediction": flagged.astype(int), "score": scores, "reason": reasons})


class AnomalyDetection(Task):
    """`y` is 1 for a known anomaly, 0 for a normal row, and NaN if unknown. No fit is given it.

    `for_threshold` may list cheaper versions of the candidates, to fit in the inner folds.
    """

    settings: Settings
    baseline = Candidate(BASELINE, Guess(), deployable=False)  # never fitted: its AUC is 0.5
    side_by_side = False  # forests and networks would only take turns

    def __init__(
        self,
        data: Data,
        settings: Settings,
        metrics: Metrics,
        for_threshold: Sequence[Candidate] = (),
    ) -> None:
        # A later date is always a new one, so dates would make every future row an anomaly.
        clocks = [n for n in data.features if n in (*data.of_kind("date"), settings.split.time)]
        data = replace(
            data,
            features=[name for name in data.features if name not in clocks],
            left_out=data.left_out | dict.fromkeys(clocks, "a date"),
        )
        labels, self.label_rule = read_anomalies(data, settings)
        clean = in_clean_period(data, settings.split.time, settings.clean_until)
        self.clocks, self.rows_read, self.for_threshold = clocks, len(data), untuned(for_threshold)
        rows = Rows(data, labels, (labels == 0) | (clean & np.isnan(labels)))
        self.all_rows = rows = _sampled(rows, settings)
        # An unlabelled row from after the clean period can be neither learned from nor judged.
        self.rows = rows.take(np.flatnonzero(rows.ordinary | ~np.isnan(rows.labels)))
        if rows.ordinary.sum() < MIN_ROWS:
            raise InputError(TOO_FEW)
        super().__init__(self.rows.data, self.rows.labels, settings, metrics)

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        wanted = self.settings.detector
        names = [name for name, each in untuned(candidates).items() if each.deployable]
        if wanted not in names:
            raise InputError(
                f'`detector` is "{wanted}", which is not a candidate in models.py.'
                f"{did_you_mean(wanted, names)} Under `setup` in spec.yaml, set it to one of "
                f"{listed(names)}."
            )
        return shortlist(candidates, self.settings, [wanted])

    def outer_folds(self) -> list[Fold]:
        """Known anomalies are few, so each is worth a test. Without any, one holdout will do."""
        rows, settings = self.rows, self.settings
        if not rows.strata.any():
            split = settings.split.model_copy(update={"validation": "holdout"})
            return outer_folds(rows.data, settings.model_copy(update={"split": split}))
        folds = outer_folds(rows.data, settings, rows.strata)
        return folds_until(folds, partial(rows.are_enough, ANOMALIES_TO_SCORE, settings))

    def fit(self, search: Search, fold: Fold | None) -> Selection:
        """Learn from the ordinary rows, and set the threshold on scores from inner folds."""
        rows = self.rows.take(fold.train) if fold else self.all_rows
        settings, shipped = self.settings, self.settings.detector
        names = [each.name for each in search.candidates if each is not self.baseline]
        detectors = _fit(rows, settings, search.library, names)
        folds, rough = _threshold_folds(rows, settings), search.library | self.for_threshold
        scores = []
        for inner in folds:
            stand_in = _fit(rows.take(inner.train), settings, rough, [shipped])
            with rough[shipped].blamed():
                scores.append(stand_in.scores_as(detectors, rows.data.table[inner.test], shipped))
        out_of_fold = np.concatenate(scores)
        held = rows.take(np.concatenate([inner.test for inner in folds]))
        alarm = Alarm(detectors, shipped, _threshold(held, out_of_fold, settings))
        others = (
            FittedCandidate(name, Detector(detectors, name), np.empty(0), deployable=False)
            for name in names
            if name != shipped
        )
        chosen = FittedCandidate(shipped, alarm, out_of_fold)
        return Selection([chosen, *others], chosen)

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        """How far a score lies on the wrong side of a typical row's."""
        return np.where(y == 1, -predicted, predicted).clip(0)

    def resampler(self, folds: Sequence[Fold]) -> Resampler:
        tested = self.data.take(np.concatenate([fold.test for fold in folds]))
        return Resampler(resampling_units(tested, self.settings.split), self.settings.seed)

    # A metric that may need the flags is given two columns: the scores, then the flags.

    def decide(self, predicted: Floats) -> Floats:
        return predicted[:, 1]

    def probabilities(self, predicted: Floats) -> Floats:
        """Scores stand in, in their order but squashed to between 0 and 1."""
        odd = 0.5 + np.arctan(predicted[:, 0]) / np.pi
        return np.column_stack([1 - odd, odd])


def _sampled(rows: Rows, settings: Settings) -> Rows:
    """Sample labelled and unlabelled rows apart, so that a few labels are never lost."""
    unknown = np.isnan(rows.labels)
    parts = (~unknown, unknown & rows.ordinary, unknown & ~rows.ordinary)
    picks = [at_most(np.flatnonzero(part), settings.fit_rows, settings.seed) for part in parts]
    return rows.take(np.sort(np.concatenate(picks)))


def _threshold_folds(rows: Rows, settings: Settings) -> list[Fold]:
    """Split as the test does or, if that leaves a side without ordinary rows, at random."""
    for split in (settings.split, Split()):
        folds = inner_folds(rows.data, settings.model_copy(update={"split": split}), rows.strata)
        folds = [fold for fold in folds if rows.ordinary[fold.train].sum() >= MIN_ORDINARY]
        if any(rows.ordinary[fold.test].any() for fold in folds):
            return folds_until(folds, partial(rows.are_enough, ANOMALIES_TO_SET, settings))
    raise InputError(TOO_FEW)


def _fit(
    rows: Rows, settings: Settings, library: Mapping[str, Candidate], names: list[str]
) -> Detectors:
    if rows.ordinary.sum() < MIN_ORDINARY:
        raise InputError(TOO_FEW)
    clean = bool(settings.clean_until or (rows.labels[rows.ordinary] == 0).all())
    return Detectors(rows.data.take(rows.ordinary), settings, clean, library, names)


def _threshold(held: Rows, scores: Floats, settings: Settings) -> Threshold:
    known = ~np.isnan(held.labels)
    anomalies, normal = ((held.labels == value).sum() >= MIN_LABELS for value in (1, 0))
    if not settings.alert_budget and anomalies and (normal or settings.min_recall):
        return by_labels(held.labels[known], scores[known], settings.min_recall)
    return by_budget(scores[held.ordinary], settings.alert_budget or DEFAULT_BUDGET)

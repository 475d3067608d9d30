"""Two ways to score how odd a row is, their blend, and the reason for a high score."""

import numpy as np
import polars as pl
from sklearn.ensemble import IsolationForest

from advisor_runtime.data.dataset import Data
from advisor_runtime.tasks.unsupervised.representation import Space
from advisor_runtime.utils.arrays import Floats

NAMES = ("blend", "forest", "reconstruction")
REACH = 10  # long, since anomalies make a tail themselves and must stay far out
KEPT = 0.95  # the share of the variation that the reconstruction keeps
TRIMMED = 0.05  # the oddest share of unchecked rows, which it does not learn from
FLOOR = 0.01  # no direction is taken to vary less than this
TOPICS = 5  # of each text; further ones mark small, harmless themes
EXTREME = 2  # standard deviations from which a value is called high or low
REASONS = 3
FAULTS = ("high {}", "low {}", "blank {}", "{} out of line", "unusual {}")  # the first that fits


class Features:
    """The shared space, plus what it cannot show: a rare category, and unfamiliar wording."""

    def __init__(self, data: Data, seed: int) -> None:
        self.space = space = Space(data, REACH, seed)
        x = space.transform(data.table)
        blocks = {name: np.flatnonzero(space.sources == name) for name in data.features}
        kinds = {name: data.columns[name].kind for name in data.features}
        self.texts = {name: at for name, at in blocks.items() if kinds[name] == "text"}
        self.categories = {name: at for name, at in blocks.items() if kinds[name] == "category"}
        self.shares, self.rows = x.mean(axis=0), len(x)
        surplus = [at for block in self.texts.values() for at in block[TOPICS:]]
        self.kept = np.setdiff1d(np.arange(x.shape[1]), surplus)
        wording = self._wording(x, data.table)
        self.middle, self.spread = wording.mean(axis=0), wording.std(axis=0).clip(0.05)
        added = [*self.categories, *(name for name in self.texts for _ in range(3))]
        self.sources = np.array([*space.sources[self.kept], *added])
        measured = (space.kinds == "number") & ~space.marks_blank
        self.measured = np.pad(measured[self.kept], (0, len(added)))

    def transform(self, table: pl.DataFrame) -> Floats:
        """One point for each row."""
        x = self.space.transform(table)
        rarity = [
            -np.log(x[:, at] @ self.shares[at] + 1 / self.rows) for at in self.categories.values()
        ]
        wording = (self._wording(x, table) - self.middle) / self.spread
        return np.column_stack([x[:, self.kept], *rarity, wording])

    def _wording(self, x: Floats, table: pl.DataFrame) -> Floats:
        """For each text: how much of it the known topics cover, its length, and its digits."""
        columns = [np.empty((len(x), 0))]
        for name, at in self.texts.items():
            text = table[name].fill_null("").str
            counts = [np.linalg.norm(x[:, at], axis=1), text.len_chars(), text.count_matches(r"\d")]
            columns.append(np.log1p(np.column_stack(counts)))
        return np.column_stack(columns)


class Reconstruction:
    """Rebuilds a row from the main patterns among the columns (probabilistic PCA).

    A row is odd if much is left over, or if it lies far out along the patterns themselves.
    """

    def __init__(self, x: Floats) -> None:
        self.centre = x.mean(axis=0)
        variances, directions = np.linalg.eigh(np.atleast_2d(np.cov(x, rowvar=False)))
        minor = np.cumsum(variances) < (1 - KEPT) * variances.sum()
        variances[minor] = variances[minor].mean() if minor.any() else 0
        self.precision = directions / variances.clip(FLOOR) @ directions.T

    def errors(self, x: Floats) -> Floats:
        """Each column's part in each row's error."""
        return np.asarray((x - self.centre) * ((x - self.centre) @ self.precision))


class Detector:
    """An Isolation Forest finds rows that stand alone; reconstruction finds broken patterns."""

    def __init__(self, data: Data, trees: int, clean: bool, seed: int) -> None:
        self.features = Features(data, seed)
        x = self.features.transform(data.table)
        self.forest = IsolationForest(n_estimators=trees, random_state=seed).fit(x)
        alone = -self.forest.score_samples(x)
        # Odd rows that it learned from would be rebuilt well, and so be hidden.
        usual = alone <= np.quantile(alone, 1 if clean else 1 - TRIMMED)
        # Their categories stay: trimming could remove a rare one, which would then look impossible.
        learned = usual[:, None] | ~self.features.measured
        self.reconstruction = Reconstruction(np.where(learned, x, x[usual].mean(axis=0)))
        raw = self._raw(x, alone)
        low, self.middle, high = np.quantile(raw, [0.16, 0.5, 0.84], axis=0)
        self.spread = np.maximum((high - low) / 2, [0.01, 0.05])
        self.fitted = np.sort(self._blended(raw), axis=0)  # the scores of its own rows

    def _raw(self, x: Floats, alone: Floats) -> Floats:
        # The cube root of a sum of squares is close to bell-shaped, as the forest's score is.
        return np.column_stack([alone, np.cbrt(self.reconstruction.errors(x).sum(axis=1))])

    def _blended(self, raw: Floats) -> Floats:
        each = (raw - self.middle) / self.spread
        return np.column_stack([each.mean(axis=1), each])

    def scores(self, x: Floats) -> Floats:
        """A column for each of NAMES. A typical row scores 0, and higher is odder."""
        return self._blended(self._raw(x, -self.forest.score_samples(x)))

    def scores_as(self, other: "Detector", table: pl.DataFrame, column: int) -> Floats:
        """Score on another detector's scale, by matching the ranks of each one's own rows.

        Scales differ most among the oddest rows, which is just where a threshold lies.
        """
        scores = self.scores(self.features.transform(table))[:, column]
        own, theirs = self.fitted[:, column], other.fitted[:, column]
        places = np.linspace(0, len(theirs) - 1, len(own))
        matched = np.interp(scores, own, np.interp(places, np.arange(len(theirs)), theirs))
        return np.asarray(matched + (scores - own[-1]).clip(0))

    def reasons(self, x: Floats) -> pl.Series:
        """Name the columns most to blame in each row, and say what is wrong with them."""
        away = x - self.reconstruction.centre
        names, source = np.unique(self.features.sources, return_inverse=True)
        belongs = source[:, None] == np.arange(len(names))
        blame = (self.reconstruction.errors(x) + away**2) @ belongs
        numbers = belongs & self.features.measured[:, None]
        level = away @ numbers
        blank = (away > 0.5) @ (belongs & ~numbers) & numbers.any(axis=0)
        wordings = pl.Series([form.format(name) for name in names for form in FAULTS])
        faults = [level > EXTREME, level < -EXTREME, blank, numbers.any(axis=0)]
        fault = np.select(np.broadcast_arrays(*faults), range(len(faults)), len(faults))
        rows, parts = np.arange(len(x)), []
        for rank, worst in enumerate(np.argsort(-blame, axis=1, kind="stable").T[:REASONS]):
            minor = (blame[rows, worst] < blame.max(axis=1) / 4) & (rank > 0)
            words = wordings.gather(worst * len(FAULTS) + fault[rows, worst])
            parts.append(words.set(pl.Series(minor), None))
        return pl.select(pl.concat_str(parts, separator="; ", ignore_nulls=True)).to_series()

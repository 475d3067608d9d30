"""The class prior (prevalence), the label frequency, and the stand-in for the unknown truth."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.stats import binomtest

from advisor_runtime.metrics.metric import Score
from advisor_runtime.utils.arrays import Floats, Ints

MIN_VERIFIED = 30
LEAST_PROPENSITY = 0.05  # of the highest; below this, one mark would stand for too many yeses
Basis = Literal["verified", "prevalence", "marks"]


@dataclass(frozen=True)
class ClassPrior:
    """What is known of each row: 1 if it is marked, and the answer if a person verified it."""

    marks: Floats
    verified: Floats
    stated: float | None
    measured: Score | None  # the prevalence, by the verified sample

    @classmethod
    def of(cls, marks: Floats, verified: Floats, stated: float | None) -> "ClassPrior":
        """Verified rows were drawn as unmarked, and stay so even if the data now marks them."""
        answers, measured = verified[~np.isnan(verified)], None
        if (count := len(answers)) >= MIN_VERIFIED:
            ends = binomtest(int(answers.sum()), count).proportion_ci(method="wilson")
            value, low, high = marks.mean() + (1 - marks.mean()) * np.append(answers.mean(), ends)
            measured = Score(value, "none", min(low, value), max(high, value))
        return cls(np.where(np.isnan(verified), marks, 0), verified, stated, measured)

    @property
    def prevalence(self) -> float | None:
        """The share of yeses, if it is known. It cannot be below the share that is marked."""
        if self.stated and self.stated >= self.marks.mean():
            return self.stated
        return self.measured.value if self.measured else None

    @property
    def label_frequency(self) -> float:
        """The share of yeses that are marked. If unknown, a working value that only ranks."""
        marked = float(self.marks.mean())
        return marked / (self.prevalence or min(2 * marked, (1 + marked) / 2))

    def count_verified(self, rows: Ints) -> int:
        """How many of some rows a person checked."""
        return int((~np.isnan(self.verified[rows])).sum())

    def basis(self, rows: Ints) -> Basis:
        """The best that a score on some rows can rest on."""
        if self.count_verified(rows) >= MIN_VERIFIED:
            return "verified"
        return "marks" if self.prevalence is None else "prevalence"

    def weighted_marks(self, rows: Ints, propensity: Floats | None) -> Floats:
        """Inverse propensity weighting: a mark counts for more where marking is rare."""
        marks = self.marks[rows]
        if propensity is None:
            return marks
        weighted = marks / np.maximum(propensity / propensity.max(), LEAST_PROPENSITY)
        return np.asarray(weighted * marks.sum() / weighted.sum())

    def soft_labels(self, rows: Ints, risks: Floats, weighted_marks: Floats) -> Floats:
        """For each row, a number whose average over like rows is their share of yeses.

        Any score that is a sum over rows can take it in place of the unknown 0 or 1. The arguments
        are the tested rows, with their held-out risks. Any other row goes by its mark alone.
        """
        basis = self.basis(rows)
        frequency = 1 if basis == "marks" else self.label_frequency
        labels = self.marks / frequency
        labels[rows] = weighted_marks / frequency
        if basis == "verified":
            # The model's guess, plus its errors on the sample scaled up to all the unmarked rows.
            # That is unbiased however wrong the guess is, and steadier than the sample alone.
            marks, answers = self.marks[rows], self.verified[rows]
            checked = ~np.isnan(answers)
            guess = risks * (1 - frequency) / np.maximum(1 - frequency * risks, 1e-9)
            errors = np.where(checked, answers - guess, 0) * (1 - marks).sum() / checked.sum()
            labels[rows] = np.where(marks == 1, 1, guess + errors)
        return labels

"""What is known of the truth, and the stand-in for it that every score is computed from."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.stats import binomtest

from advisor_runtime.metrics.metric import Score
from advisor_runtime.tasks.supervised.evaluation import Evidence
from advisor_runtime.utils.arrays import Floats

from .risks import Adjusted

MIN_VERIFIED = 30
LEAST_MARKING = 0.05  # of the keenest; below this, one mark would stand for too many yeses
Basis = Literal["verified", "prevalence", "marks"]


@dataclass(frozen=True)
class Knowns:
    """A value for each row: 1 if it is marked, and the answer if a person verified it."""

    marks: Floats
    verified: Floats
    stated: float | None
    measured: Score | None  # the prevalence, by the verified sample

    @classmethod
    def of(cls, marks: Floats, verified: Floats, stated: float | None) -> "Knowns":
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
    def marked_share(self) -> float:
        """The share of yeses that are marked. If unknown, a working value that only ranks."""
        marked = float(self.marks.mean())
        return marked / (self.prevalence or min(2 * marked, (1 + marked) / 2))

    def evened(self, evidence: Evidence) -> Floats:
        """The tested rows' marks, shared out so that they count more where marking is rare."""
        marks, model = self.marks[evidence.rows], evidence.final.chosen.model
        if not isinstance(model, Adjusted):
            return marks
        marking = model.marking.predict(evidence.data.table[evidence.rows])
        evened = marks / np.maximum(marking / marking.max(), LEAST_MARKING)
        return np.asarray(evened * marks.sum() / evened.sum())

    def truth(self, evidence: Evidence) -> tuple[Floats, Basis]:
        """For each tested row, a number whose average over like rows is their share of yeses.

        Any score that is a sum over rows can take it in place of the unknown 0 or 1.
        """
        marks, answers = self.marks[evidence.rows], self.verified[evidence.rows]
        checked = ~np.isnan(answers)
        if checked.sum() >= MIN_VERIFIED:
            # The model's guess, plus its errors on the sample scaled up to all the unmarked rows.
            # That is unbiased however wrong the guess is, and steadier than the sample alone.
            risks, share = evidence.predicted, self.marked_share
            guess = risks * (1 - share) / np.maximum(1 - share * risks, 1e-9)
            errors = np.where(checked, answers - guess, 0) * (1 - marks).sum() / checked.sum()
            return np.where(marks == 1, 1, guess + errors), "verified"
        if self.prevalence is None:
            return self.evened(evidence), "marks"
        return self.evened(evidence) / self.marked_share, "prevalence"

"""The doubly robust estimate: right if either the treatment's model or the outcome's is."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.reporting.result import Check, Plot, Section
from advisor_runtime.utils.arrays import Floats, Mask
from advisor_runtime.utils.errors import listed

from .balance import outcomes_recorded
from .cross_fitting import CrossFitter
from .inference import Estimate
from .report import Analysis
from .study import Study

MIN_PER_ARM = 10
MAX_ALONE = 0.1  # the share of a population that may lack counterparts
NO_OVERLAP = (
    "What `adjust_for` names all but decides who was treated, so nobody has a counterpart in the "
    "other group. If a threshold decided it, set assignment: cutoff."
)


@dataclass(frozen=True)
class Expected:
    """For each row: its chance of treatment, and its outcome without and with it."""

    chance: Floats
    untreated: Floats
    treated: Floats
    share: float  # of all rows, treated

    @property
    def limits(self) -> tuple[float, float]:
        """Past these chances a row has few counterparts, however rare the treatment is."""
        return min(self.share / 10, 0.05), 1 - min((1 - self.share) / 10, 0.05)

    @property
    def alone(self) -> Mask:
        """Rows that are hardly ever seen with the other treatment."""
        return (self.chance < self.limits[0]) | (self.chance > self.limits[1])

    @property
    def safe_chance(self) -> Floats:
        """Chances kept off 0 and 1, so that no one row decides the estimate.

        With equal groups the margin is 5 / (sqrt(n) log n), as in R's tmle package.
        """
        rows = max(len(self.chance), 2)
        margin = np.clip(10 / (np.sqrt(rows) * np.log(rows)), 0.01, 0.2)
        return np.asarray(self.chance.clip(margin * self.share, 1 - margin * (1 - self.share)))

    def corrections(self, study: Study) -> Floats:
        """How wrong the outcome's model was, weighted so that each group stands for everyone."""
        e, t, y = self.safe_chance, study.t, study.y
        return t * (y - self.treated) / e - (1 - t) * (y - self.untreated) / (1 - e)

    def effects(self, study: Study) -> Floats:
        """A very noisy but fair estimate of each row's own effect."""
        return self.treated - self.untreated + self.corrections(study)


@dataclass(frozen=True)
class Models:
    """The three models behind the estimate."""

    chance: FittedCandidate
    untreated: FittedCandidate
    treated: FittedCandidate
    share: float

    @classmethod
    def fit(cls, fitter: CrossFitter, randomised: bool = False) -> "Models":
        """Choose each out of fold."""
        y, t, binary = fitter.study.y, fitter.study.t, fitter.study.outcome.binary
        everyone = np.ones(len(t), dtype=bool)
        chance = fitter.constant(t, everyone) if randomised else fitter.best(t, everyone, True)
        # Masses of rows unlike any in the other group would decide the fit where it is not needed.
        alone = Expected(chance.inner, y, y, float(t.mean())).alone
        trim = alone.mean() > MAX_ALONE and _counterparts(fitter.study, alone)
        rows = ~alone if trim else everyone
        untreated, treated = (fitter.best(y, rows & (t == arm), binary) for arm in (0, 1))
        return cls(chance, untreated, treated, float(t.mean()))

    @property
    def held_out(self) -> Expected:
        """For the rows that they were fitted on."""
        return Expected(self.chance.inner, self.untreated.inner, self.treated.inner, self.share)

    def predict(self, table: pl.DataFrame) -> Expected:
        """For other rows."""
        rungs = self.chance, self.untreated, self.treated
        chance, untreated, treated = (rung.model.predict(table) for rung in rungs)
        return Expected(chance, untreated, treated, self.share)

    @property
    def described(self) -> str:
        """Which kinds were chosen."""
        return (
            f"{self.chance.name} for who is treated, {self.untreated.name} for the outcome "
            f"without treatment, and {self.treated.name} for the outcome with it"
        )


@dataclass(frozen=True)
class Population:
    """Those whose effect is estimated."""

    whom: str
    members: Floats  # how much each row counts
    chance: Floats  # the same, as expected from `adjust_for` alone

    def weights(self, expected: Expected, t: Floats) -> Floats:
        """Weights under which both groups resemble the members."""
        return self.chance / np.where(t == 1, expected.safe_chance, 1 - expected.safe_chance)


def population(study: Study, expected: Expected) -> Population | None:
    """The widest population in which nearly everyone has counterparts, if there is one."""
    t, e, alone = study.t == 1, expected.safe_chance, expected.alone
    if not _counterparts(study, alone):
        return None
    for whom, members, chance in (
        ("over everyone", t | ~t, np.ones(len(t))),
        (f"among the {t.sum():,} treated", t, e),
        (f"among the {(~t).sum():,} untreated", ~t, 1 - e),
    ):
        if alone[members].mean() <= MAX_ALONE:
            return Population(whom, members.astype(float), chance * (members | ~alone))
    # Overlap weights (Li, Morgan and Zaslavsky): a chance near one half counts most.
    whom = "among cases that could have gone either way"
    return Population(whom, (t - e) ** 2 * ~alone, e * (1 - e) * ~alone)


def _counterparts(study: Study, alone: Mask) -> bool:
    sides = (study.clusters[~alone & (study.t == arm)] for arm in (0, 1))
    return all(len(np.unique(side)) >= MIN_PER_ARM for side in sides)


def average_effect(
    study: Study, expected: Expected, target: Population | None, rows: Mask | None = None
) -> Estimate | None:
    """Augmented inverse probability weighting, over the members or over those among `rows`."""
    if not target:
        return None
    rows = np.ones(len(study.data), dtype=bool) if rows is None else rows
    members, weights = target.members * rows, target.weights(expected, study.t) * rows
    if not members.any() or len(np.unique(study.t[rows & ~expected.alone])) < 2:
        return None
    parts = members * (expected.treated - expected.untreated)
    parts = parts + rows * target.chance * expected.corrections(study)
    value = parts.sum() / members.sum()
    return Estimate.of(value, (parts - value * members) / members.sum(), weights, study.clusters)


def analyse(study: Study, expected: Expected, target: Population | None, method: str) -> Analysis:
    """The average effect, with the evidence that the groups can be compared."""
    section, overlapping = _overlap(study, expected)
    return Analysis(
        effect=average_effect(study, expected, target),
        method=method,
        whom=target.whom if target else "",
        naive="the treated with the untreated",
        baselines={"naive": study.naive},
        assumptions=_assumptions(study),
        within=lambda rows: average_effect(study, expected, target, rows),
        no_effect_because=NO_OVERLAP,
        warning=_overlap_warning(expected),
        sections=[section],
        checks=[overlapping, outcomes_recorded(study)],
    )


def _overlap_warning(expected: Expected) -> str:
    """What to say before an estimate that cannot speak for everyone."""
    if expected.alone.mean() <= MAX_ALONE:
        return ""
    return (
        f"The groups lack overlap: {expected.alone.mean():.0%} of rows have hardly any counterpart "
        "in the other group, so the effect over everyone cannot be estimated."
    )


def _overlap(study: Study, expected: Expected) -> tuple[Section, Check]:
    """Show whether treated and untreated rows of each kind exist."""
    low, high = expected.limits
    evidence = (
        f"{expected.alone.mean():.1%} of rows have hardly any counterpart: their chance of "
        f"treatment is below {100 * low:.2g}% or above {high:.1%}. The limit is {MAX_ALONE:.0%}."
    )

    def draw(axes: Any) -> None:
        for arm, label in enumerate(["Untreated", "Treated"]):
            chances = expected.chance[study.t == arm]
            shares = np.full(len(chances), 100 / len(chances))
            axes.hist(chances, np.linspace(0, 1, 41), weights=shares, alpha=0.6, label=label)
        axes.set(xlabel="Estimated chance of treatment", ylabel="% of the group")
        axes.legend()

    plot = Plot("An effect can be learned only where both colours appear.", draw, 2.8)
    check = Check.of("overlap", not _overlap_warning(expected), evidence)
    return Section("Do the groups overlap?", [evidence, plot]), check


def _assumptions(study: Study) -> list[str]:
    """What must hold when people, not chance, gave the treatment."""
    return [
        f"Among cases alike in {listed(study.data.features, 15)}, who got the treatment was as "
        "good as chance. The data cannot confirm that.",
        "All of those were fixed before the treatment. Adjusting for something that it changes "
        "hides part of the effect, or invents one.",
        "One case's treatment does not change another's outcome.",
    ]

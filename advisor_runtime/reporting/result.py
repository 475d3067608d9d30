"""What `train` hands back: a model, and the evidence for it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import polars as pl

from advisor_runtime.metrics.metric import Score
from advisor_runtime.settings import Settings, name_key
from advisor_runtime.utils.arrays import Floats, Ints


@dataclass(frozen=True)
class Check:
    """The outcome of a checklist item that a program can decide."""

    id: str
    status: Literal["pass", "fail", "skip"]
    evidence: str
    owed: bool = False  # skipped for now, but needed before a release

    @classmethod
    def pending(cls, id: str, why: str) -> "Check":
        """Skip a check that a release cannot do without."""
        return cls(id, "skip", why, owed=True)

    @classmethod
    def of(cls, id: str, passed: object, evidence: str) -> "Check":
        """Pass or fail on a condition."""
        return cls(id, "pass" if passed else "fail", evidence)


@dataclass(frozen=True)
class Doubt:
    """Columns that may be recorded too late. Only the owner can tell, so `check` asks the spec."""

    id: str
    columns: list[str]  # none if nothing is in doubt
    evidence: str
    fails: bool = False  # or else it only holds up a release, until `known_in_time` lists them

    def check(self, settings: Settings) -> Check:
        """How it stands under the spec as it is now."""
        vouched = [*settings.known_in_time, *(settings.keep if self.fails else [])]
        known = set(map(name_key, vouched))
        if not (open_ := [name for name in self.columns if name_key(name) not in known]):
            confirmed = " The spec says that each is known in time." if self.columns else ""
            return Check(self.id, "pass", self.evidence + confirmed)
        names = ", ".join([*settings.known_in_time, *open_])
        ask = (
            f"{self.evidence} If known at the moment of prediction, set known_in_time: [{names}]. "
            "Put any that is recorded later in `exclude`."
        )
        return Check(self.id, "fail", ask) if self.fails else Check.pending(self.id, ask)


@dataclass(frozen=True)
class Grid:
    """A table in the report."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    name: str = ""  # of its file; once one has a name, every table and picture is saved
    folded: str = ""  # if given, only these words show until they are clicked


@dataclass(frozen=True)
class Plot:
    """A picture in the report. `draw` gets matplotlib axes, and only if a report is written."""

    caption: str
    draw: Callable[[Any], object]
    height: float = 3.2
    private: bool = False  # it shows real examples, so personal data rules it out
    name: str = ""  # of its file, as for a Grid


@dataclass(frozen=True)
class Section:
    """A part of the report: paragraphs, tables and pictures. All text in it stays text."""

    title: str
    blocks: Sequence[str | Grid | Plot]


@dataclass(frozen=True)
class OuterFold:
    """One outer fold: the file rows on each side, and the model fitted on the training side."""

    train_rows: Ints
    test_rows: Ints
    predict: Callable[[pl.DataFrame], Floats]


@dataclass(frozen=True)
class Draws:
    """The headline on resamples that depend only on the test rows, so two runs can be paired."""

    rows: str  # a fingerprint of those rows, their labels and their units
    values: Floats  # on the rows as they are, then on each resample
    units: int
    predictions: pl.DataFrame


@dataclass(frozen=True)
class HeldOut:
    """What lets a run be compared with another, and its model be tested on new rows."""

    measure: Callable[[], Draws]  # called only if the run is kept
    fitted: list[Any]  # the guess, and then the candidate that ships
    labels_as: dict[str, Any]  # the settings that make new labels read as these were


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """What one analysis adds to the verdict, the report, the checks and results.json."""

    verdict: list[str] = field(default_factory=list)  # in plain words
    metrics: dict[str, Score] = field(default_factory=dict)
    headline: str | None = None  # a key of `metrics`; None if nothing can be claimed
    no_headline_because: str | None = None
    baselines: dict[str, dict[str, Score]] = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)  # each becomes a check
    facts: dict[str, Any] = field(default_factory=dict)  # for results.json and the model card
    held_out: HeldOut | None = None
    outer_folds: list[OuterFold] = field(default_factory=list)  # lets `check` test the split


@dataclass(frozen=True)
class Result(Evidence):
    """A fitted model with the evidence for it. The verdict's first sentence is the answer."""

    model: object  # saved, and handed back to the approach's `predict`
    needs: list[str] | None = None  # the columns that `predict` reads, if not the features

    @classmethod
    def of(
        cls, model: object, evidence: Iterable[Evidence], needs: list[str] | None = None
    ) -> "Result":
        """Join analyses in order. A later score, fact or check replaces one of the same name."""
        joined: dict[str, Any] = vars(Evidence())
        for part in evidence:
            joined["verdict"] += part.verdict
            joined["sections"] += [section for section in part.sections if section.blocks]
            joined["doubts"] += part.doubts
            joined["metrics"] |= part.metrics
            joined["facts"] |= part.facts
            joined["checks"] = [*{c.id: c for c in [*joined["checks"], *part.checks]}.values()]
            for name, scores in part.baselines.items():
                joined["baselines"][name] = joined["baselines"].get(name, {}) | scores
            joined["outer_folds"] = part.outer_folds or joined["outer_folds"]
            joined["held_out"] = joined["held_out"] or part.held_out
            joined["headline"] = joined["headline"] or part.headline
            joined["no_headline_because"] = (
                part.no_headline_because or joined["no_headline_because"]
            )
        return cls(model, needs, **joined)

    def adding(self, *evidence: Evidence) -> "Result":
        """The result with more evidence at its end."""
        return Result.of(self.model, [self, *evidence], self.needs)

    def leading_with(self, *evidence: Evidence) -> "Result":
        """The result with more evidence, which is told right after the answer."""
        first, joined = Result.of(None, evidence), self.adding(*evidence)
        return replace(
            joined,
            verdict=[*self.verdict[:1], *first.verdict, *self.verdict[1:]],
            sections=[*first.sections, *self.sections],
        )

    def used(self, features: list[str]) -> list[str]:
        """Those of the features that the model reads."""
        return [name for name in features if self.needs is None or name in self.needs]

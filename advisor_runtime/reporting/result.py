"""What `train` hands back to the plumbing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import polars as pl

from advisor_runtime.metrics.metric import Score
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
class Grid:
    """A table in the report."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Plot:
    """A picture in the report. `draw` gets matplotlib axes, and only if a report is written."""

    caption: str
    draw: Callable[[Any], object]
    height: float = 3.2
    private: bool = False  # it shows real examples, so personal data rules it out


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
class Result:
    """A fitted model with the evidence for it."""

    model: object  # saved, and handed back to the approach's `predict`
    verdict: list[str]  # in plain words; the first sentence is the answer
    metrics: dict[str, Score]
    headline: str | None  # a key of `metrics`; None if nothing can be claimed
    no_headline_because: str | None = None
    baselines: dict[str, dict[str, Score]] = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)  # for results.json and the model card
    trials: list[OuterFold] = field(default_factory=list)  # lets `check` test the split for itself
    needs: list[str] | None = None  # the columns that `predict` reads, if not the features

    def used(self, features: list[str]) -> list[str]:
        """Those of the features that the model reads."""
        return [name for name in features if self.needs is None or name in self.needs]

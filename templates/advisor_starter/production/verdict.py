"""What `monitor` found: as a verdict, as a page and as JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from ..core import plots, report
from ..core.errors import listed
from ..core.result import Grid, Section
from .live import Live
from .shares import BLANK, LEVEL, NEW, SPREAD, Change

FEW_CASES = 100
SHOWN = 15


@dataclass(frozen=True)
class Watched:
    """One column's changes. `allowed` is the chance of a false alarm that each may have."""

    name: str
    changes: list[Change]
    allowed: float

    @property
    def drift(self) -> list[Change]:
        """The changes that matter, largest first."""
        found = (change for change in self.changes if change.is_drift(self.allowed))
        return sorted(found, key=lambda change: -change.size)

    @property
    def how(self) -> str:
        """The drift in words: its direction, if it has one, and its plainest figure."""
        shapes = [change for change in self.drift if change.what in (LEVEL, SPREAD)]
        figures = [change for change in self.drift if change not in shapes]
        figures.sort(key=lambda change: (change.what != NEW, -abs(change.now - change.before)))
        return "; ".join(map(str, [*shapes[:1], *figures[:1]]))

    def share(self, what: str) -> dict[str, float] | None:
        """One share in training and now, if it is followed."""
        found = (change for change in self.changes if change.what == what)
        return next(({"training": c.before, "now": c.now} for c in found), None)

    def record(self) -> dict[str, Any]:
        """The column, for JSON."""
        shares = {"blank": self.share(BLANK), "new_categories": self.share(NEW)}
        about = {"name": self.name, "drifted": bool(self.drift), "how": self.how or None}
        return about | shares | {"changes": [asdict(change) for change in self.drift]}


@dataclass(frozen=True)
class Findings:
    """One run of `monitor`."""

    source: str
    trained: str
    sample: bool
    rows: int
    compared: int
    cases: int  # fewer than the rows compared, if they repeat
    inputs: list[Watched]
    outputs: list[Watched]
    live: Live | str  # or why there is no live score

    @property
    def drifted(self) -> list[Watched]:
        """The inputs that have moved, furthest first."""
        return sorted((c for c in self.inputs if c.drift), key=lambda c: -c.drift[0].size)

    @property
    def is_worse(self) -> bool:
        """Whether the live score has dropped."""
        return isinstance(self.live, Live) and self.live.is_worse

    @property
    def retrain(self) -> bool:
        """Whether the reported score can no longer be taken on trust."""
        return self.is_worse or any(column.drift for column in [*self.inputs, *self.outputs])

    @property
    def verdict(self) -> list[str]:
        """The answer, then the evidence for it."""
        if self.is_worse:
            answer = "Retrain: the model does clearly worse on the new data than was reported."
        elif self.retrain:
            answer = "Retrain: the new data differs from what the model was trained and tested on."
        else:
            answer = "No need to retrain: no change was found that is both clear and large."
        lines = [answer, self._about_score()]
        lines += [f"{column.name} has drifted ({column.how})." for column in self.drifted[:3]]
        if others := [column.name for column in self.drifted[3:]]:
            lines.append(f"Also drifted: {listed(others)}.")
        lines += [f"The model's {c.name} has drifted ({c.how})." for c in self.outputs if c.drift]
        if self.retrain:
            lines.append(
                "First rule out a fault in the file, such as a changed unit or a broken export, "
                "which retraining would only learn. Then add recent rows and run `train`."
            )
        elif self.cases < FEW_CASES:
            lines.append(f"With only {self.cases} separate cases, a large change could go unseen.")
        return lines

    @property
    def said(self) -> list[str]:
        """The verdict, for wherever there is no page to carry the warning."""
        return [report.SAMPLE_WARNING] * self.sample + self.verdict

    def _about_score(self) -> str:
        if isinstance(self.live, str):
            return f"There is no live score, so a change in outcomes would go unseen. {self.live}"
        live = self.live
        scores = f"On {live.rows:,} new rows, {live.label} is {live.score}"
        calm = "" if live.is_worse else " That is no clear drop."
        if calm and any(column.drift for column in self.outputs):
            calm = " But the outputs have moved, so the decisions may be wrong even so."
        return f"{scores}; the report gave {live.reported}.{calm}"

    def record(self) -> dict[str, Any]:
        """Everything, for JSON."""
        live = self.live
        return {
            "retrain": self.retrain,
            "verdict": self.said,
            "data_file": self.source,
            "model_trained": self.trained,
            "sample_data": self.sample,
            "rows": self.rows,
            "rows_compared": self.compared,
            "drifted": [column.name for column in self.drifted],
            "inputs": [column.record() for column in self.inputs],
            "outputs": [column.record() for column in self.outputs],
            "live": None if isinstance(live, str) else asdict(live) | {"worse": live.is_worse},
        }

    def page(self, title: str) -> str:
        """The report."""
        sections = []
        if isinstance(live := self.live, Live):
            scores = {"Reported": live.reported, "New data": live.score}
            axis = f"{live.label} ({live.score.direction} is better), with 95% interval"
            caption = "Only rows with an outcome count, and they may not be typical of the rest."
            plot = plots.intervals(caption, scores, axis, mark="New data")
            sections.append(Section("Does the score hold?", [plot]))
        if sizes := {column.name: column.drift[0].size for column in self.drifted[:SHOWN]}:
            caption = "A change of 0.2 is small, and one of 0.8 is large."
            plot = plots.bars(caption, sizes, "Size of the change, in standard deviations")
            sections.append(Section("What has moved most?", [plot]))
        steady = [column for column in self.inputs if not column.drift]
        dates = "Dates, and columns that follow the calendar, are watched only for blanks."
        if self.inputs:
            sections.append(Section("Each input", [_grid([*self.drifted, *steady]), dates]))
        sections.append(Section("The model's outputs", [_grid(self.outputs)]))
        some = f"a random {self.compared:,} of the " * (self.compared < self.rows)
        about = f"{some}{self.rows:,} rows of {self.source}, against the model of {self.trained}"
        return report.page(title, f"Monitoring {about}", self.verdict, sections, self.sample)


def _grid(columns: list[Watched]) -> Grid:
    def both(share: dict[str, float] | None) -> str:
        return "{now:.1%} ({training:.1%})".format(**share) if share else ""

    rows = [[c.name, c.how or "None", both(c.share(BLANK)), both(c.share(NEW))] for c in columns]
    return Grid(["Column", "Drift", "Blank (expected)", "New categories (expected)"], rows)

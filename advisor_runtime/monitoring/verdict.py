"""What `monitor` found: as a verdict, as a page and as JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting import html, plots
from advisor_runtime.reporting.result import Grid, Section
from advisor_runtime.utils.errors import listed

from .drift_tests import BLANK, LEVEL, NEW, SPREAD, Change

FEW_CASES = 100


@dataclass(frozen=True)
class Live:
    """A score on the new rows that have an outcome, beside the one that was reported."""

    label: str
    meaning: str
    score: Score
    reported: Score
    rows: int
    worse: bool

    def __str__(self) -> str:
        name = f"{self.label} ({self.meaning})" if self.meaning else self.label
        return f"{name} is {self.score}; the report gave {self.reported}."


class Watched:
    """One column's changes. `allowed` is the chance of a false alarm that each may have."""

    def __init__(self, name: str, changes: list[Change], allowed: float) -> None:
        self.name, self.changes = name, changes
        self.drift = sorted((c for c in changes if c.is_drift(allowed)), key=lambda c: -c.size)

    @property
    def how(self) -> str:
        """The drift in words: its direction, if it has one, and its plainest figure."""
        shapes = [change for change in self.drift if change.what in (LEVEL, SPREAD)]
        figures = [change for change in self.drift if change not in shapes]
        figures.sort(key=lambda change: (change.what != NEW, -abs(change.now - change.before)))
        return ", and ".join(map(str, [*shapes[:1], *figures[:1]]))

    def record(self) -> dict[str, Any]:
        """The column, for JSON."""
        shares = {c.what: {"training": c.before, "now": c.now} for c in self.changes}
        return {
            "name": self.name,
            "drifted": bool(self.drift),
            "how": self.how or None,
            "blank": shares[BLANK],
            "new_categories": shares.get(NEW),
            "changes": [asdict(change) for change in self.drift],
        }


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
    live: list[Live]  # the headline first
    unscored: str  # why there is no live score, if there is none

    @property
    def drifted(self) -> list[Watched]:
        """The inputs that have moved, furthest first."""
        return sorted((c for c in self.inputs if c.drift), key=lambda c: -c.drift[0].size)

    @property
    def retrain(self) -> bool:
        """Whether the reported score can no longer be taken on trust."""
        return any(s.worse for s in self.live) or any(c.drift for c in self.inputs + self.outputs)

    @property
    def verdict(self) -> list[str]:
        """The answer, then the evidence for it."""
        if worse := listed(score.label for score in self.live if score.worse):
            answer = f"Retrain: the model does clearly worse than was reported, in {worse}."
        elif self.retrain:
            answer = "Retrain: the new data differs from what the model was trained and tested on."
        else:
            answer = "No need to retrain: no change was found that is both clear and large."
        lines = [answer, *self._about_scores()]
        lines += [f"{column.name} has changed: {column.how}." for column in self.drifted[:3]]
        if others := [column.name for column in self.drifted[3:]]:
            lines.append(f"Also changed: {listed(others)}.")
        lines += [f"The model's {c.name} has changed: {c.how}." for c in self.outputs if c.drift]
        if self.retrain:
            lines.append(
                "First rule out a fault in the file, such as a changed unit or a broken export, "
                "which retraining would only learn. Then add recent rows and run `train`."
            )
        elif 0 < self.cases < FEW_CASES:
            lines.append(f"With only {self.cases} separate cases, a large change could go unseen.")
        return lines

    def _about_scores(self) -> list[str]:
        if not self.live:
            return [f"There is no live score, so worse results would go unseen. {self.unscored}"]
        headline, *others = self.live
        calm = "" if headline.worse else " That is no clear drop."
        if calm and not others and any(column.drift for column in self.outputs):
            calm = " But the outputs have moved, so the decisions may be wrong even so."
        lines = [f"On {headline.rows:,} new rows, {headline}{calm}"]
        return lines + [f"At its threshold, {score}" for score in others]

    def record(self) -> dict[str, Any]:
        """Everything, for JSON. Its verdict has the warning that a page shows apart."""
        return {
            "retrain": self.retrain,
            "verdict": [html.SAMPLE_WARNING] * self.sample + self.verdict,
            "data_file": self.source,
            "model_trained": self.trained,
            "sample_data": self.sample,
            "rows": self.rows,
            "rows_compared": self.compared,
            "drifted": [column.name for column in self.drifted],
            "inputs": [column.record() for column in self.inputs],
            "outputs": [column.record() for column in self.outputs],
            "live": asdict(self.live[0]) if self.live else None,
            "at_threshold": {score.label: asdict(score) for score in self.live[1:]},
        }

    def page(self, title: str) -> str:
        """The report."""
        sections = [self._scores()] if self.live else []
        if self.inputs or self.outputs:
            sections.append(self._columns())
        some = f"a random {self.compared:,} of the " * (self.compared < self.rows)
        about = f"{some}{self.rows:,} rows of {self.source}, against the model of {self.trained}"
        return html.page(title, f"Monitoring {about}", self.verdict, sections, self.sample)

    def _scores(self) -> Section:
        scores: dict[str, Score] = {}
        for live in self.live:
            scores |= {f"{live.label}, reported": live.reported, f"{live.label}, now": live.score}
        axis = f"{self.live[0].score.direction.capitalize()} is better; lines are 95% intervals"
        caption = "Only rows with an outcome count, and they may not be typical of the rest."
        return Section("Does the score hold?", [plots.intervals(caption, scores, axis)])

    def _columns(self) -> Section:
        named = {f"the model's {c.name}": c for c in self.outputs}
        named |= {c.name: c for c in [*self.drifted, *self.inputs]}
        rows = [[name, c.how, f"{c.drift[0].size:.1f}"] for name, c in named.items() if c.drift]
        steady = listed((name for name, column in named.items() if not column.drift), 200)
        blocks: list[str | Grid] = []
        if rows:
            blocks = [Grid(["Column", "What changed", "Size (0.2 is small, 0.8 large)"], rows)]
        blocks += [f"No clear and large change in {steady}."] * bool(steady)
        dates = "Any dates, and columns that follow the calendar, are watched only for blanks."
        return Section("Has the data changed?", [*blocks, dates])

"""The `monitor` command: has the data moved since training, and does the score still hold?"""

import argparse
import json
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from ..core import splits, store
from ..core.dataset import Data, Ints
from ..core.errors import InputError, notice
from ..core.files import write_text
from ..core.project import Project
from ..core.settings import Split, find_columns
from ..core.store import Saved
from ..core.tables import Table
from . import fresh
from .live import Labelled, Live
from .reference import Reference, add_to_model, outputs_of, rows_to_compare, watched
from .shares import crowding
from .verdict import Findings, Watched

__all__ = ["add_commands", "add_to_model", "monitor"]

FALSE_ALARMS = 0.02  # the most that all the tests of one run may raise between them
MAX_PICTURES = 2_000


def add_commands(commands: Any) -> None:
    """Add `monitor`."""
    command = commands.add_parser("monitor", help="compare new data with the training data")
    command.add_argument("source", type=Path, metavar="NEW_DATA")
    command.add_argument("--json", action="store_true", help="print the outcome as JSON")
    command.add_argument(
        "--ignore", action="append", default=[], metavar="COLUMN", help="one that is meant to move"
    )
    command.add_argument("--sheet", help="the sheet to read, if not the spec's")
    command.add_argument("--encoding", help="the text encoding, if not the spec's")
    command.set_defaults(run=_monitor)


def _monitor(project: Project, options: argparse.Namespace) -> int:
    table = project.open(options.source, sheet=options.sheet, encoding=options.encoding)
    found = monitor(project, table, options.ignore)
    record = json.dumps(found.record(), indent=2)
    write_text(project.reports / "monitor.html", found.page(project.package.name))
    write_text(project.reports / "monitor.json", record + "\n")
    for note in sorted(table.notes):
        notice(note)
    if options.json:
        print(record)
    else:
        print(*(textwrap.fill(paragraph, 96) for paragraph in found.said), sep="\n")
        print(f"\nReport: {project.reports / 'monitor.html'}")
    return int(found.retrain)


def monitor(project: Project, table: Table, ignore: list[str]) -> Findings:
    """Hold a table against the reference that is stored with the model."""
    saved = project.saved()
    if saved.reference is None:
        raise InputError(
            "The saved model holds no summary of its training data to compare with. Run `train`, "
            "with labels if it is still waiting for them."
        )
    reference = Reference.stored(saved.reference)
    ignore = find_columns(ignore, [*reference.inputs, *reference.outputs], "--ignore")
    new = _NewData(project, saved, reference, table)
    sample = new.draw()
    data, units = new.read(sample.anyone, [])
    # With no ids in the file, its rows are taken to repeat as those of training did.
    crowd = crowding(units) if new.group or not reference.group else reference.crowding
    inputs = {}
    for name, old in reference.inputs.items():
        values = watched(data.table[name], new.kind(name))
        inputs[name] = reference.changes(old, values, crowd, saved.levels.get(name), 0)
    outputs = {
        c.name: reference.changes(reference.outputs[c.name], c, crowd, None, reference.slack)
        for c in outputs_of(project, saved, data.table, reference.clocks)
    }
    allowed = FALSE_ALARMS / sum(map(len, [*inputs.values(), *outputs.values()]))
    columns = [
        [Watched(name, changes, allowed) for name, changes in side.items() if name not in ignore]
        for side in (inputs, outputs)
    ]
    try:
        live: Live | str = new.score(sample.labelled)
    except InputError as error:
        live = str(error)
    trained = store.header(project.model_path).get("trained", "")
    counts = sample.rows, len(sample.anyone), round(len(data) / crowd)
    return Findings(str(table.path), trained, saved.sample, *counts, columns[0], columns[1], live)


@dataclass
class _NewData:
    """A new file, beside the model that is to be judged on it."""

    project: Project
    saved: Saved
    reference: Reference
    table: Table

    def __post_init__(self) -> None:
        self.judge = next((part for part in self.project.parts if hasattr(part, "judge")), None)
        wanted = self.judge.outcome_columns(self.project.settings) if self.judge else []
        self.outcome = find_columns(wanted, self.saved.settings.columns, "the spec")
        self.group = self.reference.group if fresh.present(self.reference.group, self.table) else []

    def kind(self, name: str) -> str:
        column = self.saved.needs.get(name)
        return column.kind if column else "number"  # the layout makes it

    def draw(self) -> fresh.Sample:
        most = rows_to_compare(len(self.saved.needs))
        most = MAX_PICTURES if "image" in map(self.kind, self.saved.needs) else most
        lists = (self.project.settings.together or []) if self.judge else []
        group, outcome, lists = (
            fresh.present(names, self.table) for names in (self.group, self.outcome, lists)
        )
        return fresh.draw(self.table, self.saved, group, outcome, lists, most)

    def read(self, cells: pl.DataFrame, extra: list[str]) -> tuple[Data, Ints]:
        """The examples, and the unit that each belongs to."""
        rows = fresh.as_examples(cells, self.table, self.saved, [*self.group, *extra])
        features = [name for name in self.saved.needs if name in rows.columns]
        columns = self.saved.settings.columns | self.saved.needs
        data = Data(rows, columns, features, self.project.inputs.encoder)
        return data, splits.units(data, Split(group=self.group))

    def score(self, cells: pl.DataFrame) -> Live:
        """The live score. An `InputError` says why there is none."""
        headline, reported = self.reference.headline, self.reference.reported
        if not (self.judge and headline and reported):
            raise InputError("This model has no reported score that a file of new rows can repeat.")
        if cells.is_empty():
            wanted = " and ".join(self.outcome)
            raise InputError(f"Add {wanted} to the file once the outcomes are known.")
        data, units = self.read(cells, self.outcome)
        added = self.project.approach.predict(self.saved.model, data.table)
        # Read as the model was trained, even if the spec has changed since.
        settings = self.project.settings.model_copy(update=dict(self.saved.settings))
        new = Labelled(data, added, settings, headline, self.reference.classes)
        return Live.of(self.judge.judge(new), units, reported)

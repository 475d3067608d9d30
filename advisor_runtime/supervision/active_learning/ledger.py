"""The record of what was asked and answered. Each step adds a file, and none is ever changed."""

import hashlib
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

import polars as pl
from pydantic import ValidationError

from advisor_runtime.settings import Schema
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.files import write_text

FOLDER = "labels"
Purpose = Literal["test", "train"]


class Step(Schema):
    """A batch that was asked for, or labels that came back. It holds no cell of the data."""

    columns: list[str] = []  # those that the ids are made from
    purpose: Purpose = "train"
    asked: list[str] = []
    labels: dict[str, str | None] = {}  # None for a row that was skipped


class Snapshot(Schema):
    """How the rows that were asked for looked in one version of the file, as hashes."""

    rows: int  # in the whole file
    order: list[str]  # the ids that were found, from the top
    locks: dict[str, str]  # the salt, once for each part of the data that gives it back
    marks: dict[str, str] = {}  # where changed: the hash of the whole row, then of its views


Saved = TypeVar("Saved", Step, Snapshot)


@dataclass
class Ledger:
    """Every step so far, oldest first."""

    folder: Path
    steps: list[Step] = field(default_factory=list)
    snapshots: list[Snapshot] = field(default_factory=list)

    @classmethod
    def read(cls, root: Path) -> "Ledger":
        """Read a project's saved steps."""
        saved = root / FOLDER / "saved"
        again = (
            "If it held labels, you can also remove it and give `label` the filled-in batch again."
        )
        steps = [_read(Step, path, again) for path in sorted(saved.glob("[0-9]*.json"))]
        paths = sorted(saved.glob("rows/[0-9]*.json"))
        snapshots = [
            _read(Snapshot, path, "It holds no labels, so you can also remove it.")
            for path in paths
        ]
        return cls(root / FOLDER, steps, snapshots)

    def add(self, step: Step) -> None:
        """Save a step."""
        _write(step, self.folder / "saved", len(self.steps) + 1)
        self.steps.append(step)

    def add_snapshot(self, snapshot: Snapshot) -> None:
        """Save it apart from the steps, since it makes no result stale."""
        _write(snapshot, self.folder / "saved" / "rows", len(self.snapshots) + 1)
        self.snapshots.append(snapshot)

    @property
    def last_seen(self) -> dict[str, list[str]]:
        """The latest hashes of each row."""
        latest = {key: marks for each in self.snapshots for key, marks in each.marks.items()}
        return {key: marks.split(" ") for key, marks in latest.items()}

    @property
    def batches(self) -> list[Step]:
        """The steps that asked for labels."""
        return [step for step in self.steps if step.asked]

    @property
    def labels(self) -> dict[str, str | None]:
        """The latest answer for each id."""
        return {key: label for step in self.steps for key, label in step.labels.items()}

    def asked(self, purpose: Purpose | None = None) -> list[str]:
        """The ids that were asked for, in order."""
        steps = (step for step in self.batches if purpose in (None, step.purpose))
        return [key for step in steps for key in step.asked]

    def columns(self, present: list[str]) -> list[str]:
        """The columns of the first batch, so that adding one to the data changes no id."""
        return self.batches[0].columns if self.batches else present


def _read(kind: type[Saved], path: Path, fix: str) -> Saved:
    try:
        return kind.model_validate_json(path.read_bytes())
    except ValidationError:
        raise InputError(f"{path} is damaged. Restore it from git or a backup. {fix}") from None


def _write(record: Schema, folder: Path, number: int) -> None:
    """The random part of the name keeps two people's files from colliding."""
    text = record.model_dump_json(indent=1, exclude_defaults=True)
    write_text(folder / f"{number:05}-{secrets.token_hex(4)}.json", text + "\n")


def row_ids(cells: pl.DataFrame) -> pl.Series:
    """Name each row by its cells, so that labels follow it when the file is sorted or grows."""
    text, joined = pl.col("text"), cells.select(text=pl.concat_str(pl.all(), separator="\n"))
    copies = joined.select(pl.format("{}\n{}", text, text.cum_count().over(text))).to_series()
    # polars' own hash changes between versions. The letter stops a spreadsheet seeing a number.
    return pl.Series([f"r{hashlib.sha256(row.encode()).hexdigest()[:14]}" for row in copies])

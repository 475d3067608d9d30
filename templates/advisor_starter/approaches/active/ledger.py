"""The record of what was asked and answered. Each step adds a file, and none is ever changed."""

import hashlib
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import polars as pl
from pydantic import ValidationError

from ...core.cells import as_keys
from ...core.errors import InputError
from ...core.files import write_text
from ...core.settings import Schema, find_columns

FOLDER = "labels"
Purpose = Literal["test", "train"]


class Step(Schema):
    """A batch that was asked for, or labels that came back. It holds no cell of the data."""

    columns: list[str] = []  # those that the ids are made from
    purpose: Purpose = "train"
    asked: list[str] = []
    labels: dict[str, str | None] = {}  # None for a row that was skipped


@dataclass
class Ledger:
    """Every step so far, oldest first."""

    folder: Path
    steps: list[Step] = field(default_factory=list)

    @classmethod
    def read(cls, root: Path) -> "Ledger":
        """Read a project's saved steps."""
        ledger = cls(root / FOLDER)
        for path in sorted((ledger.folder / "saved").glob("[0-9]*.json")):
            try:
                ledger.steps.append(Step.model_validate_json(path.read_bytes()))
            except ValidationError:
                raise InputError(
                    f"{path} is damaged. Restore it from git or a backup. If it held labels, you "
                    "can also remove it and give `label` the filled-in batch again."
                ) from None
        return ledger

    def add(self, step: Step) -> None:
        """Save a step. The random part of its name keeps two people's steps from colliding."""
        name = f"{len(self.steps) + 1:05}-{secrets.token_hex(4)}.json"
        text = step.model_dump_json(indent=1, exclude_defaults=True)
        write_text(self.folder / "saved" / name, text + "\n")
        self.steps.append(step)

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


def row_ids(table: pl.DataFrame, columns: list[str]) -> pl.Series:
    """Name each row by its cells, so that labels follow it when the file is sorted or grows."""
    found = find_columns(columns, table.columns, f"matching the labels in {FOLDER}/ to their rows")
    cells = pl.DataFrame([as_keys(table[name]).fill_null("") for name in found])
    text, joined = pl.col("text"), cells.select(text=pl.concat_str(pl.all(), separator="\n"))
    copies = joined.select(pl.format("{}\n{}", text, text.cum_count().over(text))).to_series()
    # polars' own hash changes between versions. The letter stops a spreadsheet seeing a number.
    return pl.Series([f"r{hashlib.sha256(row.encode()).hexdigest()[:14]}" for row in copies])

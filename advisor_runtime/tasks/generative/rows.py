"""A table's rows as codes and scores for a generator, and back again as the file had them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.findings import REASONS
from advisor_runtime.data.made_up_dates import as_written
from advisor_runtime.io.writing import write_csv
from advisor_runtime.settings import Column, find_columns
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed

from .generator import DownstreamTask, Settings
from .marginals import DAY, Amounts, Levels, as_floats, summarise
from .shapes import Shape, shape_of

NUMBERED, EMPTIED = "numbered afresh, as made-up-1, made-up-2 and so on", "left blank"
DATES = {"day_first": "%d/%m/%Y", "month_first": "%m/%d/%Y"}
MAX_ENTRIES = 100  # a longer vector stands for a text or a picture, and is withheld as they are
IN_TURN = 5  # columns to predict when there is no target


def repeating(data: Data) -> list[str]:
    """The columns that seem to name someone who has several rows."""
    return [f.columns[0] for f in data.findings if f.id == "repeated_entities"]


def withheld(data: Data, settings: Settings) -> dict[str, str]:
    """The columns whose values no generator sees, and what is written in their place."""
    keys = [*settings.split.group, *(n for n in repeating(data) if n not in settings.keep)]
    fates = {}
    for name, column in data.columns.items():
        why = data.left_out.get(name)
        if name in settings.exclude:
            continue
        unfit = column.kind in ("text", "image", "empty") or (column.size or 0) > MAX_ENTRIES
        if why == REASONS["personal_data"] or unfit:
            fates[name] = EMPTIED
        elif why == REASONS["identifier"] or name in keys:
            fates[name] = NUMBERED
    return fates


@dataclass(frozen=True)
class Rows:
    """Every column has a code: its category, or whether it is blank. Amounts also have a score."""

    drawn: dict[str, Levels | Amounts]
    withheld: dict[str, str]
    header: dict[str, Column]  # the columns to write, in order
    shapes: tuple[Shape, ...] = ()
    noun = "rows"

    @classmethod
    def of(cls, data: Data, people: Ints, settings: Settings) -> "Rows":
        """Learn each column's values from some rows."""
        fates = withheld(data, settings)
        fixed = [name for name in data.left_out if data.table[name].n_unique() == 1]
        wanted = {*data.features, *settings.roles, *fixed} - {*fates, *settings.exclude}
        if not wanted - set(fixed):
            absent = listed(dict.fromkeys([*fates, *data.left_out]))
            raise InputError(
                f"No column is left to make up: {absent} cannot be used. "
                "Give a table with numbers, categories or dates."
            )
        header = {n: column for n, column in data.columns.items() if n in wanted or n in fates}
        least = settings.min_people
        amounts = find_columns(settings.amounts, list(data.columns), "`amounts`")
        drawn, shapes = {}, []
        for cells in (data.table[name] for name in header if name in wanted):
            shape = shape_of(cells, header[cells.name], people, least)
            shapes += [shape] if shape else []
            for part in shape.split(cells) if shape else [cells]:
                amount = cells.name in amounts or part.name != cells.name
                drawn[part.name] = summarise(part, people, least, amount)
        return cls(drawn, fates, header, tuple(shapes))

    def examples(self, table: pl.DataFrame) -> pl.DataFrame:
        """Real rows, in the columns that are drawn."""
        parts = [part for shape in self.shapes for part in shape.split(table[shape.name])]
        return table.with_columns(parts)[[*self.drawn]]

    @property
    def amounts(self) -> dict[int, Amounts]:
        """The columns that have a score, by their position among the codes."""
        return {at: c for at, c in enumerate(self.drawn.values()) if isinstance(c, Amounts)}

    @property
    def shares(self) -> list[Floats]:
        """How common each code of each column is."""
        return [column.shares for column in self.drawn.values()]

    def encode(self, rows: pl.DataFrame, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Codes, and scores that are NaN where blank."""
        codes = [column.codes(rows[name]) for name, column in self.drawn.items()]
        scores = [column.scores(rows[column.name], rng) for column in self.amounts.values()]
        return np.column_stack(codes), np.reshape(scores, (len(scores), len(rows))).T

    def decode(self, codes: Ints, scores: Floats) -> pl.DataFrame:
        """Rows from codes and scores."""
        waiting = iter(scores.T)
        return pl.DataFrame(
            column.values.gather(code)
            if isinstance(column, Levels)
            else column.cells(code, next(waiting))
            for column, code in zip(self.drawn.values(), codes.T, strict=True)
        )

    def points(self, examples: pl.DataFrame, without: str | None = None) -> Floats:
        """Scaled numbers and marked categories."""
        parts = [c.points(examples[name]) for name, c in self.drawn.items() if name != without]
        return np.hstack(parts, dtype=np.float32)

    def features(self, examples: pl.DataFrame) -> Floats:
        """A classifier sees every column."""
        return self.points(examples)

    def tasks(self, target: list[str]) -> list[DownstreamTask]:
        """Predict the target or, if there is none, columns from across the table."""
        usable = [
            name
            for name, column in self.drawn.items()
            if isinstance(column, Amounts) or np.count_nonzero(column.shares[:-1]) > 1
        ]
        names = [name for name in target if name in usable] or usable
        picks = np.linspace(0, len(names) - 1, min(IN_TURN, len(names))).round().astype(int)
        return [
            DownstreamTask(name, partial(self.points, without=name), self.drawn[name].answers)
            for name in (names[at] for at in picks if len(self.drawn) > 1)
        ]

    def contents(self, examples: pl.DataFrame) -> Iterator[bytes]:
        """Each row's drawn cells, joined."""
        cells = (_exactly(examples[name]).fill_null("") for name in self.drawn)
        joined = pl.DataFrame(cells).select(pl.concat_str(pl.all(), separator="\x1f"))
        return iter(joined.to_series().cast(pl.Binary))

    def write(self, batches: Iterator[pl.DataFrame], out: Path) -> None:
        """Write a CSV with the input's columns."""

        def written() -> Iterator[pl.DataFrame]:
            done = 0
            for rows in batches:
                numbers = "made-up-" + pl.Series(np.arange(len(rows)) + done + 1).cast(pl.String)
                stand_ins = {NUMBERED: numbers, EMPTIED: numbers.clear(len(rows))}
                yield pl.DataFrame(
                    stand_ins[self.withheld[name]].alias(name)
                    if name in self.withheld
                    else self._written(rows, name).alias(name)
                    for name in self.header
                )
                done += len(rows)

        write_csv(written(), out)

    def _written(self, rows: pl.DataFrame, name: str) -> pl.Series:
        def as_text(cells: pl.Series) -> pl.Series:
            return _as_written(cells, self.drawn[cells.name], self.header[name])

        shape = next((shape for shape in self.shapes if shape.name == name), None)
        return shape.joined(rows, as_text) if shape else as_text(rows[name])


def _exactly(cells: pl.Series) -> pl.Series:
    """As text. Adding 0 turns -0 into 0."""
    if cells.dtype == pl.String:
        return cells
    return pl.Series(cells.name, as_floats(cells) + 0.0, nan_to_null=True).cast(pl.String)


def _as_written(cells: pl.Series, kept: Levels | Amounts, column: Column) -> pl.Series:
    if cells.dtype == pl.String or not cells.count():
        return cells.cast(pl.String)
    if column.kind == "date":
        return _as_dates(cells, column, timed=not kept.multiples_of(DAY))
    if column.format in ("duration", "short_duration"):
        return _as_clock(cells, column.format == "short_duration", kept)
    text = cells.cast(pl.Int64).cast(pl.String) if kept.multiples_of(1) else _exactly(cells)
    text = text.str.replace(".", ",", literal=True) if column.format == "decimal_comma" else text
    return text + f" {column.unit}" if column.unit else text


def _as_clock(seconds: pl.Series, short: bool, kept: Levels | Amounts) -> pl.Series:
    """As 1:02:03, less the hours of a short duration, or the seconds if none has any."""
    micros = (seconds.abs() * 1e6).round().cast(pl.Int64)
    whole, fraction = micros // 10**6, (micros % 10**6).cast(pl.String).str.zfill(6)

    def sixtieths(count: pl.Series) -> pl.Series:
        return ":" + (count % 60).cast(pl.String).str.zfill(2)

    minutes = whole // 60
    text = (
        minutes.cast(pl.String) if short else (minutes // 60).cast(pl.String) + sixtieths(minutes)
    )
    if short or not kept.multiples_of(60):
        text += sixtieths(whole) + ("." + fraction).str.replace(r"\.?0*$", "")
    return ("-" + text).zip_with((seconds < 0).fill_null(False), text)


def _as_dates(cells: pl.Series, column: Column, timed: bool) -> pl.Series:
    if column.format == "serial":
        days = cells.dt.epoch("s") / DAY + 25_569
        return (days if timed else days.cast(pl.Int64)).cast(pl.String)
    pattern = DATES.get(column.format or "", "%Y-%m-%d") + " %H:%M:%S" * timed
    return as_written(cells, column, pattern)

"""The rows that an approach trains on, read and looked over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Protocol, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.columns.cells import as_keys, as_words
from advisor_runtime.data_checks.examine import examine
from advisor_runtime.io.tables import Table
from advisor_runtime.settings import Column, S, Settings, find_columns, name_key
from advisor_runtime.utils.errors import InputError, listed

from .findings import Finding, decide, message, relevant
from .labels import read_labels
from .large_files import Drawn, draw, row_limit
from .survey import survey

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Vectors = NDArray[np.float32]
# "dense" is for methods that measure distances: scaled like "linear", and never sparse.
Style = Literal["linear", "curves", "trees", "dense"]


class Encoder(Protocol):
    """Rows in, a matrix of numbers out. All that it learns, it learns in `fit`."""

    names: list[str]  # one for each column of the matrix
    sources: list[str]  # the table column behind each
    categorical: list[int]  # those that hold category codes

    def fit(self, table: pl.DataFrame) -> Self: ...

    def transform(self, table: pl.DataFrame) -> Any: ...


class Layout(Protocol):
    """How a file's rows become examples, where a row does not hold all of one. It is saved."""

    @property
    def needs(self) -> dict[str, Column]:
        """The file's columns that it reads."""

    @property
    def whole(self) -> bool:
        """Whether rows depend on each other, so that they cannot be read in batches."""

    def examples(self, rows: pl.DataFrame, source: Path | None) -> tuple[pl.DataFrame, Ints]:
        """The examples, and which one each row belongs to. With no `source`, no file is opened."""


class Inputs(Protocol):
    """A module under `inputs/`. For data that is no plain table, it may also export:

    - `open_data(path, settings) -> Table`
    - `arrange(data, settings, source) -> (Data, Settings)`, which turns rows into examples
    - `sample(make, settings) -> Table`, where `make` is the approach's `sample`
    - `files(path, settings)`, all that the data consists of
    """

    @property
    def KINDS(self) -> Sequence[str]: ...  # noqa: N802

    def encoder(self, features: dict[str, Column], style: Style) -> Encoder: ...


@dataclass(frozen=True)
class Data:
    """A typed table, and which of its columns a model may see."""

    table: pl.DataFrame
    columns: dict[str, Column]
    features: list[str]
    make_encoder: Callable[[dict[str, Column], Style], Encoder]
    left_out: dict[str, str] = field(default_factory=dict)  # column: reason
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    root: Path = Path()  # the project's folder, where rules and labels are kept
    # Set by `check`: file rows to train on and to test on, in place of the usual split.
    fixed_split: tuple[Ints, Ints] | None = None
    layout: Layout | None = None
    smoke_test: bool = False  # only the method is on trial, so long fits may be cut short
    checkpoints: Path | None = None  # set by `train`: where long fits keep their progress
    drawn: Drawn | None = None  # if the file has more rows than these

    def __len__(self) -> int:
        return len(self.table)

    def take(self, rows: NDArray[Any]) -> "Data":
        """Keep some rows, given as positions or as a mask."""
        return replace(self, table=self.table[np.flatnonzero(rows) if rows.dtype == bool else rows])

    def of_kind(self, *kinds: str) -> list[str]:
        """The features of some kinds."""
        return [name for name in self.features if self.columns[name].kind in kinds]

    @property
    def cased(self) -> list[str]:
        """The columns in which letter case tells values apart."""
        return [name for name, column in self.columns.items() if column.cased]

    def encoder(self, style: Style) -> Encoder:
        """Fit an encoder on these rows."""
        if not self.features:
            left_out = listed(f"{name} ({why})" for name, why in self.left_out.items())
            raise InputError(
                f"No column is left to learn from. Left out: {left_out or 'none'}. "
                "Add columns that describe each row, or name a safe one in `keep`."
            )
        features = {name: self.columns[name] for name in self.features}
        return self.make_encoder(features, style).fit(self.table)


def cased_in(settings: Settings) -> list[str]:
    """The columns in which letter case tells values apart."""
    return [name for name, column in settings.columns.items() if column.cased]


def cell_keys(cells: pl.Series, column: Column) -> pl.Series:
    """A text for each typed cell of any kind, which is the same where cells mean the same."""
    if cells.dtype == pl.Array:
        return cells.cast(pl.List(pl.String)).list.join(",")
    return as_keys(cells, column.cased)


def load(table: Table, settings: S, inputs: Inputs) -> tuple[Data, S]:
    """Read a table by the settings and look it over. Returns the settings as they apply to it."""
    settings = _respelled(settings, table.names)
    seen = survey(table, settings)
    labelled = settings.target and "target_leak" in settings.guards
    # Columns that the spec lists come through the survey as it has them.
    surveyed = settings.model_copy(update={"columns": seen.columns})
    findings = examine(seen, read_labels(seen.sample, surveyed) if labelled else None, settings)
    findings = relevant(findings, settings.roles, predicts=bool(settings.guards))
    _guard(findings, settings)
    unlisted = [n for n in seen.columns if settings.columns and n not in settings.columns]
    decided = decide(findings, surveyed)
    columns = dict(decided.columns)
    for name in settings.keep:
        columns[name] = columns[name].model_copy(update={"blanks": [], "marked": []})
    columns = {name: columns[name] for name in [*settings.columns, *seen.columns]}
    settings = decided.model_copy(update={"columns": columns, "split": settings.split})

    drawn = None
    if seen.rows > (limit := row_limit(settings, len(columns))):
        cells, drawn = draw(table, seen, columns, settings, int(limit))
    elif seen.rows == len(seen.sample) and columns == seen.columns:
        cells = seen.sample
    else:
        cells = pl.concat(table.reader(b, settings).typed(columns) for b in table.batches())
    if cells is not seen.sample:  # each batch has taken its own commonest spellings
        untidy = (n for n, c in columns.items() if c.kind == "category" and not c.cased)
        cells = cells.with_columns(as_words(cells[name]) for name in untidy)
    left_out = {
        name: reason
        for name in columns
        if (reason := _why_not(name, cells[name], settings, inputs, name in unlisted))
    }
    # A year or a step count can carry a trend, and a forward split tests that fairly.
    roles = {n for n in settings.roles if n != settings.split.time or columns[n].kind != "number"}
    features = [name for name in columns if name not in left_out and name not in roles]
    notes = sorted(table.notes) + [str(drawn)] * bool(drawn)
    data = Data(cells.rechunk(), columns, features, inputs.encoder, left_out, findings, notes)
    return replace(data, drawn=drawn), settings


def _why_not(name: str, values: pl.Series, settings: Settings, inputs: Inputs, new: bool) -> str:
    kind = settings.columns[name].kind
    if name in settings.roles:
        return ""
    if name in settings.exclude:
        return "excluded"
    if name in settings.left_out and name not in settings.keep:
        return settings.left_out[name]
    if new and name not in settings.keep:
        return "not in the spec; name it in `keep` to use it"
    if kind == "empty" or values.n_unique() < 2:
        return "the same in every row"
    return "" if kind in inputs.KINDS else f"{kind} is not used by this model"


def _respelled(settings: S, names: list[str]) -> S:
    """Spell every column in the settings as this file does."""
    spelled = {name_key(name): name for name in names}
    unused = {*map(name_key, [*settings.exclude, *settings.left_out])}
    unused -= {*map(name_key, [*settings.keep, *settings.roles])}
    wanted = [name for name in settings.columns if name_key(name) not in unused]
    find_columns([*settings.roles, *settings.subgroups, *settings.keep, *wanted], names, "the spec")
    find_columns(
        set(settings.exclude) - set(settings.columns), [*names, *settings.columns], "`exclude`"
    )
    named = {
        *settings.categories,
        *settings.numbers,
        *settings.roles,
        *settings.subgroups,
        *settings.keep,
        *settings.exclude,
    }

    def respell(value: object) -> object:
        if isinstance(value, list):
            return [respell(item) for item in value]
        return (
            spelled.get(name_key(value), value)
            if isinstance(value, str) and value in named
            else value
        )

    values = {"positive", "classes", "approach", "task", "input", "output", "validation"}
    changes = {key: respell(value) for key, value in settings if key not in values}
    for name in ("split", "inputs"):
        part = getattr(settings, name)
        changes[name] = part.model_copy(update={k: respell(v) for k, v in part if k not in values})
    for key in ("columns", "left_out"):
        items = getattr(settings, key).items()
        changes[key] = {spelled[name_key(n)]: value for n, value in items if name_key(n) in spelled}
    return settings.model_copy(update=changes)


class UndecidedError(Exception):
    """The data holds a trap that the spec does not answer."""


def _guard(findings: list[Finding], settings: Settings) -> None:
    """Stop when the data has changed in a way that would make the score a lie."""
    problems = []
    for finding in findings:
        if finding.id not in settings.guards:
            continue
        safe = decide([finding], settings)
        if new := [
            name for name in finding.unsafe if name in safe.left_out.keys() - settings.left_out
        ]:
            choices = (
                f"exclude: {_yaml([*settings.exclude, *new])}  # if it is not known in time",
                f"keep: {_yaml([*settings.keep, *new])}  # if it is",
            )
        elif safe.split != settings.split:
            key = "group" if safe.split.group != settings.split.group else "time"
            column = _yaml(finding.columns) if key == "group" else _yaml(finding.columns)[1:-1]
            choices = (
                f"{key}: {column}  # under split, to test on new ones",
                f"{key}: none  # under split, if the model will meet no new ones",
            )
        else:
            continue
        lines = "".join(f"\n  {choice}" for choice in choices)
        problems.append(
            f"{finding.evidence} {finding.consequence}\n"
            f"Put one of these lines under `setup` in spec.yaml, in place of any like it:{lines}"
        )
    if problems:
        raise UndecidedError("\n".join([*problems, "Nothing was trained; the last model stays."]))


def _yaml(names: list[str]) -> str:
    quoted = (n if n.isidentifier() else "'" + n.replace("'", "''") + "'" for n in names)
    return f"[{', '.join(quoted)}]"


def describe_findings(data: Data, settings: Settings) -> list[str]:
    """Each finding, with what was done about it."""
    return [message(finding, settings) for finding in data.findings]

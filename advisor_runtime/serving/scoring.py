"""From a request's body to its answer's, through the code that `predict` uses."""

import contextlib
import json
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from urllib.parse import quote

import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.misfits import Misfit
from advisor_runtime.columns.reader import Reader
from advisor_runtime.project import store
from advisor_runtime.project.explaining import NOTHING, Asked, Explaining
from advisor_runtime.project.input_validation import unseen_in
from advisor_runtime.project.predicting import score
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.html import SAMPLE_WARNING
from advisor_runtime.settings import Column, name_key
from advisor_runtime.utils.errors import InputError, listed, notice

SHAPES = 'Send one object of columns, a list of such objects, or {"rows": [...]}.'


@dataclass(frozen=True)
class Limits:
    """The most that one request may hold."""

    megabytes: float = 2
    rows: int = 5_000


class RefusedError(Exception):
    """A request that the caller must change. The message goes to the caller, and to no log."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Number(str):
    """A JSON number as it was written, so that a long code keeps every digit."""


@dataclass(frozen=True)
class Loaded:
    """A model, and when it was trained."""

    saved: store.Saved
    trained: str
    explaining: dict[Asked, Explaining | None] = field(default_factory=dict)  # as requests ask


class Scorer:
    """Holds the model, and takes up a new one when `train` or `rollback` replaces its file."""

    def __init__(self, project: Project) -> None:
        self.project, self.problem = project, ""
        self._loading, self._scoring = Lock(), Lock()
        self._seen = self._stamp()
        self._loaded = self._load()

    def _stamp(self) -> tuple[int, int, int] | None:
        with contextlib.suppress(OSError):
            status = self.project.model_path.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def _load(self) -> Loaded:
        saved = self.project.saved()
        trained = store.header(self.project.model_path).get("trained", "")
        notice(f"Loaded the model trained at {trained}. {SAMPLE_WARNING * saved.sample}".strip())
        return Loaded(saved, trained)

    def current(self) -> Loaded:
        """The latest model that loads."""
        with self._loading:
            if (stamp := self._stamp()) != self._seen:
                self._seen = stamp
                try:
                    self._loaded, self.problem = self._load(), ""
                except (InputError, OSError) as error:
                    self.problem = (
                        "The model's file has changed and cannot be loaded, so the earlier model "
                        "still answers. Restart `serve` to take it up, or to see what is wrong."
                    )
                    notice(f"{self.problem} {error}")
            return self._loaded

    def answer(
        self, body: bytes, limits: Limits, asked: Asked = NOTHING
    ) -> tuple[str, dict[str, str]]:
        """Score a request: the model's columns in the request's shape, and the headers."""
        loaded, content = self.current(), _parse(body)
        wrapped = isinstance(content, dict) and isinstance(content.get("rows"), list)
        rows = content["rows"] if wrapped else [content] if isinstance(content, dict) else content
        if not (rows and isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
            raise RefusedError(422, f"The body does not hold rows. {SHAPES}")
        if len(rows) > limits.rows:
            raise RefusedError(413, f"That is over {limits.rows:,} rows. Send fewer at a time.")
        with self._scoring:  # not every model may be used by two threads at once
            added, unseen = self._score(loaded, rows, asked)
        listing, headers = added.write_json(), {"Model-Trained": loaded.trained}
        if unseen:
            headers["Unseen-Categories"] = ",".join(quote(name, safe="") for name in unseen)
        if wrapped:
            return f'{{"rows":{listing}}}', headers
        return listing if content is rows else listing[1:-1], headers

    def _score(
        self, loaded: Loaded, rows: list[dict[str, Any]], asked: Asked
    ) -> tuple[pl.DataFrame, list[str]]:
        saved = loaded.saved
        try:
            if asked not in loaded.explaining:
                loaded.explaining[asked] = Explaining.of(self.project.approach, saved, asked)
            typed = Reader(_cells(rows, saved.needs), saved.settings, ",", _refuse).typed(
                saved.needs
            )
            _require_input(typed, saved.needs)
            added = score(saved, typed, None, loaded.explaining[asked])
        except UnicodeError:
            raise RefusedError(422, "A text holds half of a surrogate pair. Remove it.") from None
        except InputError as error:
            raise RefusedError(422, str(error)) from None
        added = added.with_columns(sample_data=True) if saved.sample else added
        return added, list(unseen_in(typed, saved))


def _refuse(misfit: Misfit, tolerated: bool) -> None:
    """A caller who writes one cell another way may mean others so, and is there to be told."""
    if misfit.doubt or not tolerated:
        rows = listed(row for row, _ in misfit.examples)
        raise InputError(
            f"{misfit.column} takes {misfit.form} or null, and row {rows} has neither."
        )


def _parse(body: bytes) -> Any:
    try:
        return json.loads(body, parse_int=Number, parse_float=Number, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        fault = f"{error.msg}: line {error.lineno}, column {error.colno}"
    except UnicodeError:
        fault = "it is not UTF-8"
    except RecursionError:
        fault = "it is nested too deeply"
    raise RefusedError(400, f"The body is not JSON ({fault}). {SHAPES}")


def _cells(rows: list[dict[str, Any]], needs: dict[str, Column]) -> pl.DataFrame:
    """Lay rows out as the cells of a file. Columns that the model does not use are ignored."""
    columns: dict[str, list[str | None]] = {name: [] for name in needs}
    for number, row in enumerate(rows, start=1):
        row = row if needs.keys() <= row.keys() else _respelled(row, needs, number)
        for name, column in needs.items():
            if isinstance(value := row[name], list) and (column.size or column.separator):
                value = (column.separator or ",").join(
                    "nan" if v is None else str(v) for v in value
                )
            if isinstance(value, list | dict):
                raise InputError(f"{name} in row {number} must be one value, not a list or object.")
            columns[name].append(_as_cell(value, column))
    texts = [pl.Series(name, cells, pl.String) for name, cells in columns.items()]
    return pl.DataFrame([pl.Series(ROW, range(1, len(rows) + 1), pl.UInt32), *texts])


def _require_input(typed: pl.DataFrame, needs: dict[str, Column]) -> None:
    """A row of blanks is nearly always a lookup that failed, and its score would hide that."""
    if needs and all(typed[name].has_nulls() for name in needs):
        blank = typed.select(pl.all_horizontal(typed[name].is_null() for name in needs))
        if len(rows := typed[ROW].filter(blank.to_series())):
            raise InputError(
                f"Every column that the model reads is null or blank in row {listed(rows)}, so "
                f"there is nothing to score. Send at least one of {listed(needs, word='or')}."
            )


def _respelled(row: dict[str, Any], needs: dict[str, Column], number: int) -> dict[str, Any]:
    # Past `name_key`'s cache, which would keep every name that a caller ever sent.
    given = {name_key.__wrapped__(name): value for name, value in row.items()}
    if len(given) < len(row):
        raise InputError(f"Row {number} names a column twice, in different spellings. Drop one.")
    if absent := [f'"{name}"' for name in needs if name_key(name) not in given]:
        raise InputError(
            f"Row {number} lacks {listed(absent, 20)}, which the model needs. "
            "If a value is not known, send null."
        )
    return {name: given[name_key(name)] for name in needs}


def _as_cell(value: str | bool | None, column: Column) -> str | None:
    if isinstance(value, Number):  # in JSON the mark is a point, whatever the files use
        return value.replace(".", ",") if column.format == "decimal_comma" else str(value)
    return json.dumps(value) if isinstance(value, bool) else value

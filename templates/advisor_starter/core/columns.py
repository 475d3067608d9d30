"""Settling each column's kind and format, and reading a table by them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from .cells import DATE_SHAPE, as_dates, as_keys, as_numbers, as_spelled, as_text, as_words, unread
from .errors import InputError, UnclearError, listed
from .header import ROW
from .periods import as_periods
from .settings import Column, Settings, find_columns, name_key

PROBE = 300  # cells to look at before trying a whole column as numbers or dates
SIDES = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["val", "valid", "validation", "dev"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
}


class StrayCellError(UnclearError):
    """A column of numbers or dates holds something else."""

    def __init__(self, cells: pl.Series, rows: pl.Series, at: pl.Series, kind: str) -> None:
        shown = listed((f'row {rows[i]} is "{str(cells[i])[:40]}"' for i in at.head(4)), 3)
        super().__init__(
            f"{cells.name} holds {kind}s, but {shown} ({len(at):,} in all). Correct or empty "
            f"such cells, or name the column in `exclude`. If {cells.name} holds codes,",
            "categories",
            [cells.name],
        )
        self.column, self.kind, self.rows = cells.name, kind, rows.gather(at)


@dataclass
class Reader:
    """Turns the cells of one file into typed columns."""

    cells: pl.DataFrame
    settings: Settings
    separator: str = ","

    def settle(self) -> dict[str, Column]:
        """Decide how to read each column that the spec does not already describe."""
        settings, names = self.settings, self.cells.drop(ROW).columns
        known = {name_key(name): column for name, column in settings.columns.items()}
        for kind, key in (("category", "categories"), ("text", "text")):
            for name in find_columns(getattr(settings, key), names, f"`{key}`"):
                known[name_key(name)] = Column(kind=kind)
        unused = set(map(name_key, settings.exclude)) - set(map(name_key, settings.roles))
        columns = {}
        for name in names:
            try:
                columns[name] = known.get(name_key(name)) or self._judge(self.cells[name])
            except UnclearError:
                if name_key(name) not in unused:
                    raise
                columns[name] = Column(kind="category")
        return columns

    def typed(self, columns: Mapping[str, Column], purpose: str = "the spec") -> pl.DataFrame:
        """Read the given columns, whatever their order and letter case in this file."""
        found = find_columns(columns, self.cells.drop(ROW).columns, purpose)
        closed = set(map(name_key, self.settings.blank_is_no))
        closed -= set(map(name_key, self.settings.target))
        table = [self.cells[ROW]]
        pairs = zip(found, columns.values(), strict=True)
        ready = self._sideways(dict(pairs)) if len(self.cells) == 1 else {}
        for (name, column), spelled in zip(columns.items(), found, strict=True):
            values = ready[spelled] if spelled in ready else self.read(self.cells[spelled], column)
            values = values.alias(name)
            if name_key(name) in closed and column.kind in ("number", "category"):
                values = values.fill_null(0 if column.kind == "number" else "no")
            table.append(values)
        return pl.DataFrame(table)

    def _sideways(self, columns: Mapping[str, Column]) -> dict[str, pl.Series]:
        """Read a lone row's like cells as one column, which spares a query for each.

        What does not fit its stored format is left out, for `read` to look into.
        """
        alike: dict[object, list[str]] = {}
        for name, column in columns.items():
            key = column.kind, column.format, *column.blanks, self.cells[name].dtype
            alike.setdefault(key, []).append(name)
        ready: dict[str, pl.Series] = {}
        for names in alike.values():
            cells, column = pl.concat([self.cells[name] for name in names]), columns[names[0]]
            if column.kind not in ("number", "date"):
                values = as_spelled(cells) if column.kind == "category" else self._text(cells)
            elif len(unread(cells, values := next(_readings(cells, column)))):
                continue
            values = _without_blanks(values, column)
            ready |= {name: values.slice(at, 1) for at, name in enumerate(names)}
        return ready

    def read(self, cells: pl.Series, column: Column) -> pl.Series:
        """Read one column in its stored format, or the other one if only that fits the file."""
        if column.kind not in ("number", "date"):
            return as_words(cells) if column.kind == "category" else self._text(cells)
        tries = _readings(cells, column)
        values = next(tries)
        if len(strays := unread(cells, values)):
            other = next((values for values in tries if unread(cells, values).is_empty()), None)
            if other is None and column.kind == "date" and not column.format:
                other = self._dates_in_new_format(cells)
            if other is None:
                raise StrayCellError(cells, self.cells[ROW], strays, column.kind)
            values = other
        return _without_blanks(values, column)

    def _text(self, cells: pl.Series) -> pl.Series:
        if self.settings.output == "tags":  # each cell is a word, even NA or ?
            return cells.cast(pl.String).str.strip_chars().replace("", None)
        return as_text(cells)

    def _dates_in_new_format(self, cells: pl.Series) -> pl.Series | None:
        column = self._as_date(cells)
        return as_dates(cells, column.format) if column else None

    def _judge(self, cells: pl.Series) -> Column:
        if re.search(r"(?i)^day$|^date\b|^date_|(?<!to)[\W_]date$", cells.name):
            days = cells.cast(pl.Float64, strict=False)
            if 0 < days.count() == as_text(cells).count() and days.is_between(25_569, 60_000).all():
                return Column(kind="date", format="serial")
        if self._is_plain_number(cells):
            return Column(kind="number")
        present = as_text(cells.drop_nulls().gather_every(max(1, cells.count() // PROBE)))
        present = present.drop_nulls()
        if present.is_empty() and (present := as_text(cells).drop_nulls()).is_empty():
            return Column(kind="empty")
        if present.str.contains(r"^(19|20)\d\d[01]\d[0-3]\d$").all():
            dates = as_dates(cells, "digits")
            if dates.count() == as_text(cells).count():
                return Column(kind="date", format="digits")
        if _most(present.str.contains(DATE_SHAPE)) and (column := self._as_date(cells)):
            return column
        if _most(present.str.contains(r"^\W*(USD|EUR|GBP)?\W*\d|(?i)^(none|unknown|missing|-)$")):
            codes = cells.cast(pl.String).str.contains(r"^\s*(0\d+|\d{16,})\s*$").any()
            if not codes and (column := self._as_number(cells)):
                return column
        if present.n_unique() > 20 and _most(present.str.contains(r"^-?\d[\d.,]* [\pL°/%]{1,8}$")):
            cause = f'{cells.name} holds numbers with a unit, as in "{present[0]}".'
            fix = "Move the unit to the header or, if these are codes,"
            raise UnclearError(f"{cause} {fix}", "categories", [cells.name])
        words = present.str.count_matches(r"\S+").cast(pl.Float64).mean()
        long = isinstance(words, float) and words >= 4
        varied = long and 3 * (texts := as_text(cells)).n_unique() > texts.count()
        return Column(kind="text" if varied else "category")

    def _is_plain_number(self, cells: pl.Series) -> bool:
        """Spot the common case quickly, which matters when there are thousands of columns."""
        numbers = cells.cast(pl.Float64, strict=False)
        if numbers.null_count() > cells.null_count() or not numbers.is_finite().any():
            return False
        if cells.dtype != pl.String:
            return cells.dtype.is_float() or numbers.abs().lt(1e7).all()
        return self._decimal != "comma" and not cells.str.contains(r"^0\d|^\d{8}").any()

    def _as_number(self, cells: pl.Series) -> Column | None:
        point, comma = Column(kind="number"), Column(kind="number", format="decimal_comma")
        values = as_numbers(cells)
        strays = unread(cells, values)
        marked = cells.dtype == pl.String and cells.str.contains(",", literal=True).any()
        if not len(strays) and not marked:
            if not values.count():
                return None
            return comma if self._decimal == "comma" and _fits(cells, True) else point
        other = unread(cells, as_numbers(cells, decimal_comma=True))
        if not len(strays) and not len(other):
            if self._decimal is None and self.separator != ",":
                example = cells.filter(cells.str.contains(",", literal=True))[0]
                cause = f'In {cells.name}, the comma in "{example}" could mark decimals or not.'
                raise UnclearError(cause, "decimal", ["point", "comma"])
            return comma if self._decimal == "comma" else point
        if not len(strays) or not len(other):
            return comma if len(strays) else point
        strays = min(strays, other, key=len)
        measured = values.n_unique() > 20 and len(strays) < 0.5 * cells.count()
        if measured or len(strays) <= min(max(2, cells.count() / 50), cells.count() / 11):
            raise StrayCellError(cells, self.cells[ROW], strays, "number")
        return None

    @cached_property
    def _decimal(self) -> str | None:
        """The decimal mark: as answered, or as cells such as 1,5 or 1.25 show it."""
        text = self.cells.head(2_000).select(pl.col(pl.String))
        if self.settings.decimal or not text.width:
            return self.settings.decimal
        cells = pl.concat(text.get_columns())
        shown = {
            name: cells.str.contains(rf"^\s*-?(\d+{mark}(\d\d?|\d{{4,}})|0{mark}\d+)\s*$").sum()
            for name, mark in (("point", r"\."), ("comma", ","))
        }
        return max(shown, key=shown.__getitem__) if any(shown.values()) else None

    def _as_date(self, cells: pl.Series) -> Column | None:
        if unread(cells, as_dates(cells)).is_empty():
            return Column(kind="date")
        strays = {o: unread(cells, as_dates(cells, o)) for o in ("day_first", "month_first")}
        fitting = [order for order, at in strays.items() if at.is_empty()]
        if len(fitting) == 2 and not self.settings.date_order:
            example = cells[unread(cells, as_dates(cells))[0]]
            cause = f'In {cells.name}, "{example}" could start with the day or the month.'
            raise UnclearError(cause, "date_order", fitting)
        if fitting:
            stated = self.settings.date_order
            return Column(kind="date", format=stated if stated in fitting else fitting[0])
        fewest = min(strays.values(), key=len)
        if len(fewest) < 0.5 * cells.count():
            raise StrayCellError(cells, self.cells[ROW], fewest, "date")
        return None


def _readings(cells: pl.Series, column: Column) -> Iterator[pl.Series]:
    """Numbers or dates in their stored format, then in each other one."""
    if column.kind == "number":
        comma = column.format == "decimal_comma"
        return (as_numbers(cells, mark) for mark in (comma, not comma))
    orders = [column.format, *(o for o in ("day_first", "month_first") if column.format)]
    return (as_dates(cells, order) for order in orders)


def _without_blanks(values: pl.Series, column: Column) -> pl.Series:
    if not column.blanks or column.kind not in ("number", "date"):
        return values
    return values.set(values.is_in(column.blanks).fill_null(False), None)


def _most(matches: pl.Series) -> bool:
    return matches.sum() >= 0.75 * len(matches)


def _fits(cells: pl.Series, decimal_comma: bool) -> bool:
    return unread(cells, as_numbers(cells, decimal_comma)).is_empty()


def as_times(values: pl.Series) -> pl.Series:
    """Put a time column on a number line: days for dates, and numbers and periods in order."""
    if values.dtype == pl.Datetime:
        return values.dt.epoch("s") / 86_400
    if values.dtype == pl.String and (periods := as_periods(values)) is not None:
        return periods
    if not values.dtype.is_numeric():
        raise InputError(
            f"{values.name} cannot order the rows in time: it holds neither dates nor numbers. "
            "Write dates as 2024-01-31 or periods as 2024Q1, or name another column as `time`."
        )
    return values.cast(pl.Float64)


def as_sides(values: pl.Series) -> pl.Series:
    """Read a column that gives the split: train, validation, test, or other."""
    return as_keys(values.cast(pl.String)).replace_strict(SIDES, default="other")


def as_codes(table: pl.DataFrame, names: list[str]) -> pl.Series:
    """Number the distinct values of some columns from 0, the same way on every run."""
    keys = [as_keys(table[n]) if table[n].dtype == pl.String else table[n] for n in names]
    return pl.DataFrame(keys).select(pl.struct(pl.all()).rank("dense") - 1).to_series()

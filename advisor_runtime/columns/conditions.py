"""Conditions on rows as people write them, such as `glucose > 140 and note contains insulin`."""

import operator
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.settings import Column, name_key
from advisor_runtime.utils.errors import InputError, did_you_mean

from .cells import as_dates, as_keys, as_numbers
from .lists import as_items

COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
SPELLINGS = {
    "=": "is",
    "==": "is",
    "!=": "is not",
    "is in": "is",
    "is not in": "is not",
    "in": "is",
}
WORDS = "is not blank|is blank|is not in|is in|is not|is|in|contains|starts with|matches"
TEST = re.compile(rf"\s*([<>=!]=|[<>=])\s*|\s+({WORDS})(?:\s+|$)", re.I)
QUOTED = r""""[^"]*"|'[^']*'(?!\w)"""
HOW = (
    "Write COLUMN, then one of > >= < <= is, is not, contains, starts with, matches, is blank or "
    'is not blank, then a value or a [list, of values]. Join conditions with "and".'
)


@dataclass(frozen=True)
class Condition:
    """A test of one column. With several values, any will do. A blank cell fails every test."""

    column: str
    test: str
    values: tuple[str, ...] = ()
    cased: bool = False  # as the column is
    separator: str | None = None  # in a column of lists, `is` tests each item

    def __str__(self) -> str:
        values = f"[{', '.join(self.values)}]" if len(self.values) > 1 else "".join(self.values)
        return f"{self.column} {self.test} {values}".strip()

    @property
    def numbers(self) -> pl.Series:
        """The values as numbers; a column of 0 and 1 answers to no and yes."""
        words = as_keys(pl.Series(self.values, dtype=pl.String))
        return as_numbers(words.replace({"yes": "1", "no": "0"}))

    def holds(self, cells: pl.Series) -> pl.Series:
        """Test each cell. Letter case matters only where it tells the column's values apart."""
        if self.test.endswith("blank"):
            return cells.is_null() if self.test == "is blank" else cells.is_not_null()
        values = pl.Series(self.values, dtype=pl.String)
        if self.test in ("contains", "starts with", "matches"):
            text = cells.cast(pl.String).str.normalize("NFKC")
            return text.str.contains(f"(?i){'|'.join(map(self._pattern, self.values))}")
        if self.separator and self.test in ("is", "is not"):
            lists, wanted = as_items(cells, self.separator), as_keys(values, self.cased)
            items = lists.explode(empty_as_null=False, keep_nulls=False).unique()
            hits = items.filter(as_keys(items, self.cased).is_in(wanted.implode()))
            found = lists.list.eval(pl.element().is_in(hits.implode())).list.any()
            return found if self.test == "is" else ~found
        if cells.dtype == pl.String:
            cells, values = as_keys(cells, self.cased), as_keys(values, self.cased)
        elif cells.dtype == pl.Datetime:
            values = as_dates(values)
        else:
            cells, values = cells.cast(pl.Float64), self.numbers
        if self.test in COMPARISONS:
            passed: pl.Series = COMPARISONS[self.test](cells, values[0])
            return passed
        found = cells.is_in(values.implode())
        return found if self.test == "is" else ~found

    def _pattern(self, value: str) -> str:
        if self.test == "matches":
            return f"(?:{value})"
        return "^" * (self.test == "starts with") + str(pl.escape_regex(value))


def holds(conditions: Sequence[Condition], table: pl.DataFrame) -> NDArray[np.bool_]:
    """Which rows meet every condition."""
    met = np.ones(len(table), dtype=bool)
    for condition in conditions:
        met &= condition.holds(table[condition.column]).fill_null(False).to_numpy()
    return met


def parse_conditions(raw: object, where: str, columns: Mapping[str, Column]) -> list[Condition]:
    """Parse text, or a list of texts that must all hold. `where` starts any error message."""
    texts = raw if isinstance(raw, list) else [raw]
    if not texts or not all(isinstance(text, str) for text in texts):
        raise InputError(f"{where}: a condition must be text. {HOW}")
    # A column's own name may hold "and" or "is", so names are quoted before anything is split.
    awkward = [name for name in columns if TEST.search(name) or " and " in name.casefold()]
    clauses = []
    for text in map(str, texts):
        for name in sorted(awkward, key=len, reverse=True):
            text = re.sub(rf"""(?i)(?<!["']){re.escape(name)}(?!["'])""", r'"\g<0>"', text)
        clauses += _split(text, r"\s+and\s+")
    return [_parse(clause, where, columns) for clause in clauses]


def _split(text: str, separator: str) -> list[str]:
    cuts = [m for m in re.finditer(rf"{QUOTED}|\[[^\]]*\]|({separator})", text, re.I) if m[1]]
    starts, ends = [0, *(m.end() for m in cuts)], [*(m.start() for m in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(QUOTED, text) else text


def _parse(clause: str, where: str, columns: Mapping[str, Column]) -> Condition:
    quoted = re.match(QUOTED, clause)
    found = TEST.search(clause, quoted.end() if quoted else 0)
    if not found:
        raise InputError(f'{where}: "{clause}" is not a condition. {HOW}')
    written, rest = _unquoted(clause[: found.start()]), clause[found.end() :]
    name = {name_key(name): name for name in columns}.get(name_key(written))
    if name is None:
        hint = did_you_mean(written, columns) or " Check its spelling."
        raise InputError(f'{where}: there is no column "{written}" to use.{hint}')
    test = (found[1] or found[2]).lower()
    test = SPELLINGS.get(test, test)
    is_list = rest.startswith("[") and rest.endswith("]") and test != "matches"
    values = tuple(filter(None, map(_unquoted, _split(rest[1:-1], ",") if is_list else [rest])))
    condition = Condition(name, test, values, columns[name].cased, columns[name].separator)
    if problem := _problem(condition, columns[name].kind):
        raise InputError(f'{where}: in "{clause}", {problem}')
    return condition


def _problem(condition: Condition, kind: str) -> str:
    test, values = condition.test, pl.Series(condition.values, dtype=pl.String)
    if test.endswith("blank") == bool(len(values)) or (test in COMPARISONS and len(values) > 1):
        return f"the value does not suit the test. {HOW}"
    if test in COMPARISONS and kind not in ("number", "date"):
        return f'{condition.column} does not hold numbers. Use "is" or "contains".'
    if test in (*COMPARISONS, "is", "is not") and kind in ("number", "date"):
        read = condition.numbers if kind == "number" else as_dates(values)
        if read.null_count():
            return (
                f"the value is not a {kind}, such as {'1.5' if kind == 'number' else '2024-01-31'}."
            )
    if test == "matches":
        try:
            condition.holds(pl.Series(["a"]))
        except pl.exceptions.PolarsError:
            return 'the pattern is not a valid regular expression. For plain text, use "contains".'
    return ""

"""Columns that say who a row is rather than what it is like. Their values are never printed."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from ..decisions import Finding
from .view import View, hints, is_timestamp, is_whole, is_year, numbers

KEY_WORDS = r"ids?|uuid|guid|key|mrn|serial|rownames?|unnamed|index|[a-z]{3,}(?<![aiouplbr])id"
PATTERNS = {
    "email addresses": r"[\w.+-]+@[\w-]+\.[\w.]+",
    "social security numbers": r"\b\d{3}-\d\d-\d{4}\b",
    "phone numbers": r"\+\d[\d ().-]{8,16}\d|(\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}\b",
    "IP addresses": r"\b(\d{1,3}\.){3}\d{1,3}\b",
    "card or account numbers": r"\b[3-6]\d{3}([ -]?\d{4}){3}\b|\b[A-Z]{2}\d\d( ?[A-Z\d]{4}){3,7}",
    "street addresses": r"(?i)\b\d+ [\w ]+ (street|st|road|rd|avenue|ave|lane|drive|way)\b",
}
# Values alone cannot tell these from other words and numbers, so the name must agree.
NAMED = {
    "people's names": (
        "name|surname|(first|last|full)name|patient|customer|person",
        r"^\p{Lu}[\p{L}'.-]+,?( \p{L}[\p{L}'.-]*){0,4}$",
    ),
    "phone numbers": ("phone|mobile|tel|telephone", r"^[\d ().+-]{7,18}$"),
    "national identity numbers": ("ssn|nhs|passport", r"\d{6}"),
}
INDIRECT = {
    "dates of birth": "dob|birth|birthdate|born",
    "postcodes": "zip|zipcode|postcode|postal",
}


def personal_data(view: View) -> Iterator[Finding]:
    """Find contact details, names and other things that point to a person."""
    for name, column in view.survey.columns.items():
        if name in view.settings.target or column.kind == "empty":
            continue
        if column.kind == "number" and not hints(name, _HINTS):
            continue
        cells = view.table[name].drop_nulls().head(1_000).cast(pl.String)
        direct = None if column.kind == "date" else _direct(name, cells, column.kind == "text")
        indirect = next((what for what, words in INDIRECT.items() if hints(name, words)), None)
        if indirect == "dates of birth" and column.kind != "date":
            indirect = None
        if what := direct or indirect:
            whole = bool(direct) and (column.kind != "text" or _is_address(cells))
            view.set_aside([name] * whole)
            yield Finding(
                id="personal_data",
                columns=[name],
                evidence=f"{name} appears to hold {what}.",
                consequence="A model can memorise these, and its outputs can expose people.",
                unsafe=[name] * whole,
            )


_HINTS = "|".join([*(words for words, _ in NAMED.values()), *INDIRECT.values()])


def _is_address(cells: pl.Series) -> bool:
    return cells.str.contains(PATTERNS["street addresses"]).sum() > len(cells) / 2


def _direct(name: str, cells: pl.Series, prose: bool) -> str | None:
    for what, pattern in PATTERNS.items():
        if cells.str.contains(pattern).sum() > (0.01 if prose else 0.3) * len(cells):
            return what
    varied = cells.n_unique() > max(10, 0.05 * len(cells))
    for what, (words, pattern) in NAMED.items():
        if varied and hints(name, words) and cells.str.contains(pattern).sum() > 0.7 * len(cells):
            return what
    return None


def identifiers(view: View) -> Iterator[Finding]:
    """Find row numbers and other labels that are different in nearly every row."""
    for name in view.inputs("number", "category"):
        values = view.survey.by_value.get(name, view.table)[name].drop_nulls()
        if (
            name in view.settings.categories
            or len(values) < 15
            or values.n_unique() < 0.9 * len(values)
        ):
            continue
        if values.dtype == pl.String or _is_serial(name, values, view.survey.rows):
            view.set_aside([name])
            saved = hints(name, "unnamed|rownames")
            yield Finding(
                id="identifier",
                columns=[name],
                evidence=f"{name} is different in nearly every row"
                + (": it looks like a saved row number." if saved else ", like an identifier."),
                consequence="It says nothing about new rows, but its order can give away answers.",
                unsafe=[name],
            )


def _is_serial(name: str, column: pl.Series, rows: int) -> bool:
    values = numbers(column)
    if not is_whole(values) or is_year(values):
        return False
    if hints(name, KEY_WORDS + "|no|number|code"):
        return True
    if column.n_unique() < 0.99 * len(values) or (
        is_timestamp(values) and np.ptp(values) > 100 * rows
    ):
        return False
    quartiles = np.quantile(values, [0, 0.25, 0.5, 0.75, 1])
    even = np.ptp(np.diff(quartiles)) < 0.12 * np.ptp(values)
    return bool(np.ptp(values) < 1.5 * rows or (even and values.max() >= 1e5 and len(values) > 100))

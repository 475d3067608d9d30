"""Labels that show their own order in time, such as 2011Q3, Q32011 and week 7."""

import re
from collections.abc import Sequence

import polars as pl

from .cells import as_keys

YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)"
SHAPES = [
    re.compile(rf"(?P<word>[a-z]*)\W*(?P<part>\d\d??)\W*(?P<kind>[a-z]*)\W*{YEAR}"),
    re.compile(rf"(?P<word>[a-z]*)\W*{YEAR}\W*(?P<kind>[a-z]*)\W*(?P<part>\d\d?)"),
    re.compile(r"(?P<word>[a-z ]*?) ?(?P<part>\d+) ?(?P<kind>[a-z]*)(?P<year>)"),
]


def places_of(labels: Sequence[str], dated: bool = False) -> dict[str, int]:
    """Number labels in lower case, if all have one shape and the same words, and a year if `dated`.

    >>> places_of(["q12012", "q42011"]), places_of(["week 10", "week 9"])
    ({'q12012': 201201, 'q42011': 201104}, {'week 10': 10, 'week 9': 9})
    >>> places_of(["day 9", "week 1"]), places_of(["week 9"], dated=True)
    ({}, {})
    """
    for shape in SHAPES[:2] if dated else SHAPES:
        found = [match for label in labels if (match := shape.fullmatch(label.replace("_", " ")))]
        if len(found) == len(labels) and len({(m["word"], m["kind"]) for m in found}) == 1:
            places = [100 * int(match["year"] or 0) + int(match["part"]) for match in found]
            return dict(zip(labels, places, strict=True))
    return {}


def as_periods(cells: pl.Series, dated: bool = False) -> pl.Series | None:
    """Put a column of such labels on a number line; None for any other words."""
    if not places_of(as_keys(cells.drop_nulls().head(5)).drop_nulls().to_list(), dated):
        return None  # without a look at every value, of which there may be many
    keys = as_keys(cells)
    places = places_of(keys.drop_nulls().unique().to_list(), dated)
    return keys.replace_strict(places, default=None, return_dtype=pl.Float64) if places else None

"""Cells that hold several values: a set of codes, or a vector of numbers."""

import polars as pl

from advisor_runtime.settings import Column

from .cells import as_text

MAX_SIZE = 10_000
BRACKETED = r"(?s)^\s*[\[{](.*)[\]}]\s*$"
SEPARATORS = (";", "|", ",", " ")
_ITEM = pl.element().str.strip_chars(" \t\r\n'\"")


def as_items(cells: pl.Series, separator: str) -> pl.Series:
    """Split each cell into a list. One in brackets, as programs write them, has commas.

    >>> as_items(pl.Series(["a; b,c;", "['c', 'd']", None]), ";").to_list()
    [['a', 'b,c'], ['c', 'd'], None]
    """
    text = cells.cast(pl.String)
    inside = text.str.extract(BRACKETED).str.replace_all(r",|'\s+'", separator)
    return inside.fill_null(text).str.split(separator).list.eval(_ITEM.filter(_ITEM != ""))


def values_of(cells: pl.Series, column: Column) -> pl.Series:
    """The categories in a column: its cells, or all the items that they list."""
    if not column.separator:
        return cells
    return as_items(cells, column.separator).explode(empty_as_null=False).drop_nulls()


def _entries(cells: pl.Series) -> pl.Series:
    return cells.cast(pl.String).str.extract_all(r"[^\s,;|\[\](){}]+")


def as_vectors(cells: pl.Series, column: Column) -> pl.Series:
    """Read lists of numbers. One of the wrong length, or with a word in it, becomes null."""
    size, entries = column.size or 1, _entries(as_text(cells))
    numbers = entries.cast(pl.List(pl.Float64), strict=False)
    fits = entries.list.len() == size
    if column.format == "ragged":
        fits = entries.list.len() > 0
        numbers = numbers.list.gather(list(range(size)), null_on_oob=True)
    word = r"(?i)[a-df-z]"
    fits &= ~cells.cast(pl.String).str.replace_all("(?i)nan|null|none", "").str.contains(word)
    kept = pl.select(pl.when(fits).then(numbers)).to_series()
    finite = kept.list.eval(pl.when(pl.element().is_finite()).then(pl.element()))
    return finite.list.to_array(size).alias(cells.name)


def as_vector_column(present: pl.Series) -> Column | None:
    """Recognise vectors: numbers that are measurements, where codes would keep coming back."""
    entries = _entries(present)
    sizes, flat = entries.list.len(), entries.explode(empty_as_null=False).drop_nulls()
    numbers = flat.cast(pl.Float64, strict=False).drop_nulls()
    if not len(numbers) or len(numbers) < 0.98 * len(flat):
        return None
    size = int(sizes.mode().sort()[-1])
    even = (sizes == size).mean() >= 0.9  # type: ignore[operator]
    bracketed = present.str.contains(r"^\s*[\[({]").mean() >= 0.9  # type: ignore[operator]
    measured = (numbers % 1 != 0).any() and (
        (numbers < 0).any() or numbers.n_unique() > len(numbers) / 2
    )
    if even and 2 <= size <= MAX_SIZE and (bracketed or measured):
        return Column(kind="vector", size=size)
    if bracketed and measured:
        return Column(kind="vector", format="ragged", size=min(max(sizes), MAX_SIZE))
    return None


def list_separator(cells: pl.Series) -> str | None:
    """Recognise sets of codes: short items, of which cells hold now more and now fewer."""
    for separator in SEPARATORS:
        if cells.str.contains(separator, literal=True).sum() < max(3, 0.05 * len(cells)):
            continue
        lists = as_items(cells, separator)
        items = lists.explode(empty_as_null=False).drop_nulls()
        words = items.str.count_matches(r"\S+").sum() / max(len(items), 1)
        if separator == " ":
            short = items.str.contains(r"\d").sum() > 0.9 * len(items)
        else:
            short = words <= (2 if separator == "," else 4) or cells.str.contains(BRACKETED).all()
        # In "Austin, TX" each part keeps its place. In a set, an item may come first or later.
        first = lists.list.first().drop_nulls().unique()
        later = lists.list.slice(1).explode(empty_as_null=False).drop_nulls()
        moves = later.is_in(first.implode()).sum() > 0.2 * len(later)
        if short and moves and len(items) >= 2 * items.n_unique():
            return separator
    return None

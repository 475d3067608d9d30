"""Reading tags such as B-city and I-city as spans, the way that the CoNLL shared tasks do."""

import polars as pl

OUTSIDE = "O"
MARKED = r"^([BIESLUM])(?:[-_](.+))?$"
OPENS, CLOSES = ["B", "S", "U"], ["E", "L", "S", "U"]


def marks_spans(tags: pl.Series) -> bool:
    """Whether tags follow BIO, BIOES or a like scheme, or most words are outside any span.

    >>> marks_spans(pl.Series(["O", "B-city"])), marks_spans(pl.Series(["NOUN", "S", "E"]))
    (True, False)
    """
    inside = tags.filter(tags != OUTSIDE)
    return 2 * len(inside) < len(tags) or (has_marks(tags) and inside.str.contains("^[BI]").any())


def has_marks(tags: pl.Series) -> bool:
    """Whether tags say where in its span a word stands. A few stray ones do not change that."""
    inside = tags.filter(tags != OUTSIDE)
    return inside.str.contains(MARKED).sum() > 0.9 * len(inside)


def mark_and_type(tags: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    """The two halves of B-city. A bare city is read as I-city, and O has no type."""
    inside = pl.when(tags != OUTSIDE)
    mark, kind = (tags.str.extract(MARKED, half) for half in (1, 2))
    kind = pl.when(mark.is_null()).then(tags).otherwise(kind.fill_null("span"))
    return inside.then(mark.fill_null("I")).otherwise(pl.lit(OUTSIDE)), inside.then(kind)


def spans_of(words: pl.DataFrame, column: str) -> pl.DataFrame:
    """Each span's sentence, first and last word, type and text. An I with no B also opens one."""
    mark, kind = mark_and_type(pl.col(column))
    words = words.with_row_index("at").with_columns(mark=mark, type=kind)
    mark = pl.col("mark")
    changes = pl.struct("sentence", "type").rle_id().diff().fill_null(1) != 0
    opens = changes | mark.is_in(OPENS) | mark.shift().is_in(CLOSES).fill_null(False)
    inside = words.with_columns(span=opens.cum_sum()).drop_nulls("type")
    spans = inside.group_by("span", maintain_order=True).agg(
        pl.col("sentence", "type").first(),
        first=pl.col("at").first(),
        last=pl.col("at").last(),
        text=pl.col("word").str.join(" "),
    )
    return spans.drop("span")

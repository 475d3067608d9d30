"""Reading tags such as B-city and I-city as spans, the way that the CoNLL shared tasks do."""

import polars as pl

OUTSIDE = "O"
MARKED = r"^([BIESLUM])(?:[-_](.+))?$"
OPENS, CLOSES = ["B", "S", "U"], ["E", "L", "S", "U"]


def marks_spans(tags: pl.Series) -> bool:
    """Whether tags follow BIO, BIOES or a like scheme. A few stray ones do not change that.

    >>> marks_spans(pl.Series(["O", "B-city"])), marks_spans(pl.Series(["NOUN", "S", "E"]))
    (True, False)
    """
    tags = tags.filter(tags != OUTSIDE)
    if tags.str.contains(r"^[BIESLUM]$").all():
        return "B" in tags and tags.n_unique() > 1
    return tags.str.contains(r"^[BIESLUM][-_].").sum() > 0.9 * len(tags)


def mark_and_type(tags: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    """The two halves of B-city. Outside a span, the mark is O and the type is null."""
    mark = tags.str.extract(MARKED, 1)
    return mark.fill_null(OUTSIDE), pl.when(mark.is_not_null()).then(
        tags.str.extract(MARKED, 2).fill_null("span")
    )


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

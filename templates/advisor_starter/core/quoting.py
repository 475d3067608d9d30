"""Which words of some texts a report may quote."""

import polars as pl

from .privacy import PERSONAL

WORD = r"\w+"


def quotable(texts: pl.Series) -> set[str] | None:
    """None if no text holds contact details. Otherwise the words that are surely no part of any.

    Where there are such details there are names too, and a name is never written in lower case.
    """
    if not texts.str.contains(PERSONAL).any():
        return None
    words = texts.str.replace_all(PERSONAL, " ").str.extract_all(WORD).explode(empty_as_null=False)
    words = words.drop_nulls().unique()
    return set(words.filter((words == words.str.to_lowercase()) & ~words.str.contains(r"\d")))

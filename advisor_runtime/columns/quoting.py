"""Which words of some texts a report may quote."""

import polars as pl

from .privacy import PERSONAL

WORD = r"\w+"
# Too loose to set a column aside by, but reason enough not to quote it freely.
DETAILS = rf"{PERSONAL}|\d{{3}}[ .-]?\d{{4}}|\b(Dr|Mr|Mrs|Ms|Miss|Prof)\.? \w+"


def quotable(texts: pl.Series) -> set[str] | None:
    """None if no text points to a person. Otherwise the words that surely do not.

    Where there are contact details there are names too, and a name is never written in lower case.
    """
    if not texts.str.contains(DETAILS).any():
        return None
    words = texts.str.replace_all(DETAILS, " ").str.extract_all(WORD).explode(empty_as_null=False)
    words = words.drop_nulls().unique()
    return set(words.filter((words == words.str.to_lowercase()) & ~words.str.contains(r"\d")))

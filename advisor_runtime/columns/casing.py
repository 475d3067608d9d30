"""Whether letter case tells a column's values apart, as in AA and Aa, or is only untidy."""

import numpy as np
import polars as pl

from advisor_runtime.utils.errors import UnclearError

from .cells import as_keys, as_spelled

SHORT = r"^\pL{1,3}$"
GENOTYPE = r"^(\pL[ /]?){2,12}$"
INITIALS = {"yes", "no", "m", "f", "t", "x"}
SURE = 4  # standard errors


def is_cased(cells: pl.Series, outcome: pl.Series | None, is_target: bool) -> bool:
    """Slips of case touch all values alike and mean nothing; real distinctions do neither."""
    words = as_spelled(cells)
    counts = words.drop_nulls().alias("word").value_counts(name="rows")
    counts = counts.with_columns(
        lower=pl.col("word").str.to_lowercase(), key=as_keys(counts["word"])
    )
    twins = counts.filter(pl.len().over("lower") > 1, ~pl.col("key").is_in(INITIALS))
    if twins.is_empty():
        return False
    word = pl.col("word")
    styles = [word.str.to_lowercase(), word.str.to_uppercase(), word.str.to_titlecase()]
    mixed = pl.all_horizontal(word != style for style in styles) & ~word.str.contains(" ")
    if twins.select((mixed.sum().over("lower") > 1).any()).item():
        return True  # as in AaBb and AABb, or the ids aB3x and Ab3X
    common = twins.filter(
        pl.col("rows") >= 3, pl.col("rows") >= 0.03 * pl.sum("rows").over("lower")
    )
    common = common.filter(pl.len().over("lower") > 1).sort("lower", "rows", "word")
    if any(_is_paired(lower) for lower in common.filter(word.str.contains(GENOTYPE))["lower"]):
        return True
    if (short := common.filter(word.str.contains(SHORT))).is_empty():
        return False
    if is_target:
        first, second = short["word"][:2]
        raise UnclearError(
            f"{cells.name} holds both {first} and {second}, which could be one class or two.",
            "case_matters",
            [cells.name, "none"],
        )
    pairs = short.group_by("lower").agg(word.tail(2))["word"]
    return outcome is not None and any(_differ(words, outcome, *pair) for pair in pairs)


def _is_paired(lower: str) -> bool:
    letters = lower.replace("/", "").replace(" ", "")
    return letters[::2] == letters[1::2]


def _differ(words: pl.Series, outcome: pl.Series, first: str, second: str) -> bool:
    numbers = outcome.cast(pl.Float64, strict=False)
    if numbers.count() > outcome.count() / 2:
        signals = [numbers.rank()]
    else:
        keys = as_keys(outcome).alias("key")
        usual = keys.drop_nulls().value_counts(name="rows").sort("rows", "key").tail(5)["key"]
        signals = [(keys == key).cast(pl.Float64) for key in usual]
    for signal in signals:
        a, b = (signal.filter(words == word).drop_nulls().to_numpy() for word in (first, second))
        if len(a) and len(b):
            error = np.concatenate([a, b]).std() * np.sqrt(1 / len(a) + 1 / len(b))
            if abs(a.mean() - b.mean()) > SURE * error > 0:
                return True
    return False

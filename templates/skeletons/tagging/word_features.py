"""What the CRF is told about each word."""

import polars as pl

from advisor_runtime.tasks.sequence_tagging.tagger import neighbour


def word_features() -> dict[str, pl.Expr]:
    """Expressions over `word`, by name. Each value of each becomes an indicator with a weight."""
    lower = pl.col("word").str.to_lowercase()
    shape = (  # McDonald2 becomes AaAa9
        pl.col("word")
        .str.replace_all(r"\p{Lu}+", "A")
        .str.replace_all(r"[\p{Ll}\p{Lo}]+", "a")
        .str.replace_all(r"\d+", "9")
        .str.head(6)
    )
    return {
        "bias": pl.lit(""),
        **{f"word{step:+}": neighbour(lower, step) for step in (-2, -1, 0, 1, 2)},
        **{f"shape{step:+}": neighbour(shape, step) for step in (-1, 0, 1)},
        **{f"ending{step:+}": neighbour(lower.str.tail(3), step) for step in (-1, 1)},
        **{f"first{size}": lower.str.head(size) for size in (1, 2, 3)},
        **{f"last{size}": lower.str.tail(size) for size in (1, 2, 3, 4)},
        # "city": lower.is_in(["paris", "lagos", "lima"]),
    }

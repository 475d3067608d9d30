"""Labelling functions of your own, for what a line in rules.yaml cannot say.

Each takes the table of inputs, and gives a polars expression or series with a class for each row,
or null where it has no opinion. Use only the row's own cells. Add yours to `FUNCTIONS`:

    def shouts(table: pl.DataFrame) -> pl.Expr:
        capitals = pl.col("text").str.count_matches("[A-Z]")
        return pl.when(capitals > 20).then(pl.lit("spam"))

    FUNCTIONS: list[Function] = [shouts]
"""

from collections.abc import Callable

import polars as pl

Function = Callable[[pl.DataFrame], pl.Expr | pl.Series]

FUNCTIONS: list[Function] = []

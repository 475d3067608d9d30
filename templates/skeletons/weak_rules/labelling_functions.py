"""Labelling functions, for what a line in rules.yaml cannot say.

Each takes the table of features, and gives a polars expression or series with a class for each
row, or null to abstain. Use only the row's own cells:

    import polars as pl

    def shouts(rows: pl.DataFrame) -> pl.Expr:
        capitals = pl.col("text").str.count_matches("[A-Z]")
        return pl.when(capitals > 20).then(pl.lit("spam"))
"""

from advisor_runtime.supervision.weak_supervision.sources import LabellingFunction

LABELLING_FUNCTIONS: list[LabellingFunction] = []

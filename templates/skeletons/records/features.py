"""Your own features. They are computed the same way in training and wherever the model is used."""

import polars as pl

from advisor_runtime.records.history import Records
from advisor_runtime.records.windows import (
    EVER,
    age,
    count,
    highest,
    last,
    lowest,
    mean,
    recency,
    share,
    total,
    trend,
)


def history(rows: pl.DataFrame, records: Records) -> pl.DataFrame:
    """Summarise what was known of each row's entity before its moment.

    Each aggregate lists its windows, and any function of a `Window` can be one. You can also work
    on `records.tables` yourself; the check `point-in-time` fails if that reads a later record.
    """
    short = records.setup.step
    medium, long = 3 * short, 12 * short
    return records.as_of(
        rows,
        records={count: [short, medium, long, EVER], recency: [EVER], age: [EVER]},
        numbers={
            last: [EVER],
            mean: [short, medium, long, EVER],
            total: [long],
            lowest: [long],
            highest: [long],
            trend: [long],
            count: [long],  # 0 if it was not measured
        },
        kinds={count: [EVER], share: [long]},
        max_kinds=40,  # the commonest values of each category, and tests of a long table
    )


def add_features(rows: pl.DataFrame) -> pl.DataFrame:
    """Add, change or drop columns, each from its own row alone.

    `rows` holds only allowed inputs: no target, and no column that was left out. Anything that is
    learned from many rows, such as a mean, belongs in a transformer, which is fitted in each fold.
    Keep a lookup file inside this package, so that the model carries it.
    """
    return rows.with_columns(
        # visits_per_year=pl.col("visits") / pl.col("age"),
    )

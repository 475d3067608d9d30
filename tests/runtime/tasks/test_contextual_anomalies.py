"""A value is odd or ordinary in its context: its hour and day, or the bursts of its column."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest

from helpers import Generated

ANSWERS = {"goal": "discover", "structure": "anomalies", "time": "at"}


def readings(rows, step, usual, start=0):
    rng = np.random.default_rng(start)
    at = pl.Series("at", [datetime(2024, 1, 1) + (start + n) * step for n in range(rows)])
    table = at.to_frame().with_columns(load=usual)
    noise = rng.normal(1, 0.06, rows)
    return table.with_columns(pl.col("load") * noise, heat=rng.normal(20, 2, rows))


WEEKDAY, OPEN = pl.col("at").dt.weekday() <= 5, pl.col("at").dt.hour().is_between(8, 17)


@pytest.mark.parametrize(
    ("step", "rows", "busy"),
    [(timedelta(hours=1), 1_344, WEEKDAY & OPEN), (timedelta(days=1), 700, WEEKDAY)],
)
def test_a_busy_value_at_a_quiet_time_is_flagged_and_so_is_the_reverse(step, rows, busy):
    usual = pl.when(busy).then(100.0).otherwise(20.0)
    project = Generated.new(readings(rows, step, usual), **ANSWERS)
    project.train()
    later = readings(336, step, usual, rows)
    assert project.predict(later)["prediction"].mean() < 0.04
    swapped = project.predict(readings(336, step, 120 - usual, rows))
    assert swapped["prediction"].mean() > 0.95
    assert swapped["reason"].drop_nulls().str.contains("load").all()


def test_numbers_that_follow_no_cycle_are_scored_without_the_time():
    table = readings(1_000, timedelta(hours=1), pl.lit(50.0))
    project = Generated.new(table, **ANSWERS)
    project.train()
    assert project.predict(table.drop("at"))["score"].equals(project.predict(table)["score"])


def parcels(rows, seed):
    rng = np.random.default_rng(seed)
    size, miles, noise = rng.normal(size=(3, rows))
    refund = rng.exponential(30, rows) * (rng.random(rows) < 0.1)
    return pl.DataFrame({"size": size, "kilos": size + noise / 5, "miles": miles, "refund": refund})


def test_a_mostly_zero_column_gets_its_share_of_alerts_and_a_huge_value_is_still_one():
    project = Generated.new(parcels(3_000, 0), goal="discover", structure="anomalies")
    project.train()
    later = parcels(10_000, 1)
    flagged = later.filter(project.predict(later)["prediction"] == 1)
    assert 0 < (flagged["refund"] > 0).mean() < 0.5
    assert project.predict(later.with_columns(refund=2_000.0))["prediction"].mean() > 0.99


SPARSE = {
    "flag": lambda rng, rows: 1 * (rng.random(rows) < 0.02),
    "word": lambda rng, rows: np.where(rng.random(rows) < 0.02, "yes", "no"),
    "count": lambda rng, rows: rng.poisson(0.05, rows),
    "rare": lambda rng, rows: rng.exponential(30, rows) * (rng.random(rows) < 0.01),
    "signed": lambda rng, rows: rng.normal(0, 30, rows) * (rng.random(rows) < 0.05),
}


@pytest.mark.slow
@pytest.mark.parametrize("shape", SPARSE)
def test_no_shape_of_mostly_zero_column_hides_the_anomalies_in_others(shape):
    def table(rows, seed):
        refund = SPARSE[shape](np.random.default_rng(seed + 10), rows)
        return parcels(rows, seed).with_columns(refund=refund)

    project = Generated.new(table(3_000, 0), goal="discover", structure="anomalies")
    project.train()
    later = table(5_000, 1)
    flagged = later.filter(project.predict(later)["prediction"] == 1)
    assert len(flagged) / len(later) < 0.03
    assert (flagged["refund"] != later["refund"].mode()[0]).mean() < 0.5
    assert project.predict(later.with_columns(miles=7.0))["prediction"].mean() > 0.8

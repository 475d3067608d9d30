import numpy as np
import polars as pl
import pytest

from advisor_runtime.tasks.forecasting.intermittent import TSB, is_intermittent
from advisor_runtime.tasks.forecasting.missing_steps import infer_missing
from advisor_runtime.tasks.forecasting.panel import History
from helpers import Generated

slow = pytest.mark.slow


def long(values):
    item, step = np.divmod(np.arange(values.size), values.shape[1])
    day = np.datetime64("2024-01-01") + step
    return pl.DataFrame({"item": item, "day": day, "sold": values.ravel()})


def project(table, horizon=7):
    roles = {"target": "sold", "time": "day", "series": "item", "horizon": horizon}
    return Generated.new(table, output="future_values", **roles)


def history(values):
    return History(values.astype(float), np.full(len(values), values.shape[1] - 1))


@slow
def test_zeros_are_not_lifted_by_neighbours_that_took_off():
    values = np.random.default_rng(0).poisson(300, (8, 60))
    values[0] = 0
    for item in range(1, 5):
        values[item, : 10 * item] = 0
    made = project(table := long(values)).edit_setup(models=["boosted"])
    assert made.train()["facts"]["shipped"] == "boosted"
    assert made.predict(table).filter(item=0)["prediction_high"].max() < 0.5


@slow
def test_a_log_of_sales_is_forecast_at_its_true_rate_from_the_end_of_the_file():
    rates = np.linspace(0.05, 1, 12)
    values = np.random.default_rng(0).poisson(rates[:, None], (12, 200))
    table = long(values).filter(pl.col("sold") > 0)
    made = project(table, 14)
    assert made.train()["facts"]["shipped"] == "tsb"
    found = made.predict(table)
    assert set(found.filter(step=1)["day"]) == {"2024-07-19"}
    assert found["prediction"].sum() == pytest.approx(14 * rates.sum(), rel=0.12)
    alone = made.predict(table.filter(item=0))
    assert alone["prediction"].mean() < 0.2


@slow
def test_erratic_amounts_with_many_gaps_are_asked_about():
    rng = np.random.default_rng(0)
    amounts = rng.poisson(0.8, (3, 120)) * rng.uniform(5, 30, (3, 120))
    made = project(long(amounts).filter(pl.col("sold") > 0))
    assert "`missing_steps`" in made.run("train", code=2).said
    assert made.edit_setup(missing_steps="zero", models=["tsb"]).train()["headline"] == "rmsse"


@pytest.mark.parametrize(("rate", "lowest"), [(100, 1), (1, 0)])
def test_gaps_among_large_counts_or_beside_recorded_zeros_stay_unknown(rate, lowest):
    values = np.random.default_rng(0).poisson(rate, 500).clip(lowest).astype(float)
    assert infer_missing("y", values, np.zeros(500, dtype=int), np.array([200])) == "unknown"


@slow
def test_a_series_that_ends_early_is_forecast_from_the_end_of_the_file():
    weekly = 50 + 50 * (np.arange(84) % 7 == 5) + np.random.default_rng(0).normal(size=84)
    table = long(np.tile(weekly, (3, 1))).head(-10)
    made = project(table)
    made.train()
    found = made.predict(table).with_columns(width=pl.col("prediction_high") - pl.col("prediction"))
    whole, early = found.filter(item=0), found.filter(item=2)
    assert early["day"].to_list() == whole["day"].to_list()
    assert early["prediction"].to_numpy() == pytest.approx(whole["prediction"].to_numpy(), rel=0.1)


def test_tsb_forgets_an_item_that_stopped_selling():
    values = np.random.default_rng(0).poisson(0.6, (2, 300))
    values[1, 200:] = 0
    selling, stopped = TSB(1).predict(history(values), 1)[:, 0]
    assert selling == pytest.approx(0.6, abs=0.15)
    assert stopped < 0.05


def test_zeros_every_night_are_not_intermittent_demand():
    rng = np.random.default_rng(0)
    solar = rng.uniform(1, 2, 480) * (np.arange(480) % 24 > 11)
    values = np.array([solar, rng.poisson(0.7, 480), rng.poisson(9, 480)])
    assert is_intermittent(history(values), 24).tolist() == [False, True, False]

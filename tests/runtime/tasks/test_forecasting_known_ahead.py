"""Forecasts that are given prices, promotions and holidays, and `monitor` for forecasts."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.tasks.forecasting.backtest import Backtest
from advisor_runtime.tasks.forecasting.metrics import smape
from advisor_runtime.tasks.forecasting.origins import RollingOrigins
from advisor_runtime.tasks.forecasting.panel import read_panel
from helpers import Generated, write

pytestmark = pytest.mark.slow

START, DAYS, AHEAD = np.datetime64("2022-01-03"), 280, 14
KNOWN = "price,promo,holiday"


def sales(shops=3, days=DAYS + AHEAD):
    """`sold` is `expected` with 3% of noise. The last days hold each kind of holiday."""
    rng = np.random.default_rng(0)
    shop, day = np.divmod(np.arange(shops * days), days)
    holiday = np.select([day % 23 == 7, day % 31 == 8], ["Fair", "Feast"], "")
    price, promo = rng.uniform(2, 3, len(day)).round(2), rng.random(len(day)) < 0.2
    expected = 100 * (1 + shop) * (1 + 0.2 * (day % 7 == 5)) * (price / 2.5) ** -1.5
    expected *= (1 + 0.4 * promo) * np.select([holiday == "Fair", holiday == "Feast"], [2, 0.5], 1)
    columns = {"shop": shop + 1, "day": START + day, "price": price, "holiday": holiday}
    columns |= {"promo": np.where(promo, "yes", "no"), "expected": expected}
    return pl.DataFrame(columns | {"sold": expected * rng.normal(1, 0.03, len(day))})


def planned(table):
    """The last days have only what is known ahead."""
    return table.with_columns(pl.when(pl.col("day") < START + DAYS).then("sold"))


def project(table, models=("past_only", "theta"), **answers):
    roles = {"target": "sold", "time": "day", "series": "shop", "known_ahead": KNOWN}
    made = Generated.new(table, output="future_values", **roles | answers)
    return made.edit_setup(models=list(models))


def misses(made, given, truth):
    found = made.predict(given).with_columns(pl.col("day").str.to_date())
    both = found.join(truth, ["shop", "day"])
    assert len(both) == len(found) == AHEAD * truth["shop"].n_unique()
    return (both["prediction"] / both["expected"] - 1).abs()


@pytest.mark.parametrize("shops", [1, 3])
def test_numbers_flags_and_words_move_the_forecast_and_other_columns_do_not(shops):
    table = sales(shops)
    made = project(planned(table), models=[])
    results = made.train()
    assert results["facts"]["horizon"] == AHEAD  # as far as the training file's blank rows reach
    assert results["features"] == KNOWN.split(",")
    assert results["metrics"]["known_ahead_gain"]["low"] > 5
    assert "Not used: expected." in made.report
    given = planned(table).drop("expected").sample(fraction=1, shuffle=True, seed=0)
    assert misses(made, given, table).max() < 0.08


def test_an_effect_is_an_amount_where_values_cross_zero():
    table = sales(1).with_columns(expected=40 * (pl.col("promo") == "yes") - 20)
    table = table.with_columns(sold=pl.col("expected") + pl.col("sold") % 1 - 0.5)
    made = project(planned(table))
    made.train()
    assert misses(made, planned(table), table).max() < 0.03


def test_missing_future_values_are_named():
    table = planned(sales())
    made, last = project(table), (pl.col("day") == pl.col("day").max()) & (pl.col("shop") == 2)
    made.train()

    def said(rows, code=2):
        return made.run("predict", write("in.csv", rows), "-o", "out.csv", code=code).said

    assert "future values of price, promo and holiday" in said(table.drop_nulls("sold"))
    blank = said(table.with_columns(pl.when(~last).then("price")))
    assert "price is blank for 1 of the 42 steps to forecast: shop 2 at 2022-10-23" in blank
    only_ahead = table.with_columns(pl.when(pl.col("sold").is_null()).then("price"))
    assert "price is blank in most rows of the history" in said(only_ahead)
    assert 'no column "promo"' in said(table.drop("promo"))
    assert "an earlier row has given" in said(pl.concat([table, table.filter(last)]))
    assert "usual values are assumed, for 1 of the 42" in said(table.filter(~last), code=0)
    opening = table.filter(last).with_columns(shop=pl.lit(9, pl.Int64))
    assert "has no history" in said(pl.concat([table, opening]), code=0)


def test_a_backtest_sees_no_later_target_and_no_input_beyond_its_horizon():
    made = project(sales(), models=[], horizon=7).project()
    data, settings = made.load(made.data_path)
    candidates = made.own("models:candidates")((7,), 7, known_ahead=True)
    origins = RollingOrigins(read_panel(data.table, settings), 3, 3)
    history = origins.history

    def first(**changes):
        origins.history = replace(history, **changes)
        return Backtest(origins, candidates, smape, "blend").scored[0]

    def with_price(change):
        arrays = history.known.arrays | {"price": history.known.at("price") + change}
        return replace(history.known, arrays=arrays)

    before = first()
    ahead = before.back - np.arange(history.values.shape[1])[::-1]
    after = first(values=history.values * np.where(ahead > 0, 7, 1), known=with_price(ahead > 7))
    assert np.array(before.interval) == pytest.approx(np.array(after.interval))
    for name in [CHOSEN, "theta", "boosted"]:
        assert before.forecasts[name] == pytest.approx(after.forecasts[name])
    dearer = first(known=with_price(ahead > 0))
    assert (dearer.forecasts["theta"] < before.forecasts["theta"]).all()


def test_a_log_whose_gaps_would_give_its_zeros_away_is_refused():
    log = sales().sample(fraction=0.7, seed=0)
    made = project(log, missing_steps="zero", known_ahead="price")
    assert "give the zeros away" in made.run("train", code=2).said


def test_the_target_cannot_be_known_ahead():
    made = project(sales()).edit_setup(known_ahead=["sold"])
    assert "`known_ahead` names sold" in made.run("train", code=2).said


def test_a_project_with_no_data_trains_on_a_sample_with_effects():
    made = Generated.new(labels="all", output="future_values", known_ahead="promo")
    assert made.edit_setup(models=["past_only", "theta"]).train()["facts"]["shipped"] == "theta"
    assert made.results["metrics"]["known_ahead_gain"]["low"] > 0


@pytest.mark.parametrize("known_ahead", [KNOWN, "none"])
def test_monitor_is_quiet_until_the_errors_grow(known_ahead):
    table, is_new = sales(days=DAYS + 28), pl.col("day") >= START + DAYS
    made = project(table.filter(~is_new), ["theta"], horizon=7, known_ahead=known_ahead)
    made.train()

    def monitor(rows, code=0):
        return made.run("monitor", write("new.csv", rows), "--json", code=code).json

    assert monitor(table.filter(~is_new))["live"] is None
    live = monitor(table)["live"]
    assert live["rows"] == 3 * 28
    assert live["score"]["value"] == pytest.approx(live["reported"]["value"], rel=0.3)
    assert monitor(table.filter(is_new))["live"] == live  # the training file gives the history
    swing = pl.when(is_new).then(3.0 ** (pl.col("day").dt.day() % 2)).otherwise(1)
    assert monitor(table.with_columns(pl.col("sold") * swing), code=1)["retrain"]
    made.project().data_path.unlink()
    said = made.run("monitor", write("new.csv", table.filter(is_new)), code=2).said
    assert "whole history" in said

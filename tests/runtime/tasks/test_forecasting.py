from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from advisor_runtime.columns.cells import as_dates
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.tasks.forecasting.backtest import Backtest
from advisor_runtime.tasks.forecasting.calendar import read_clock
from advisor_runtime.tasks.forecasting.intervals import Intervals
from advisor_runtime.tasks.forecasting.metrics import smape
from advisor_runtime.tasks.forecasting.origins import RollingOrigins
from advisor_runtime.tasks.forecasting.panel import History, read_panel
from advisor_runtime.tasks.forecasting.seasonality import find_season
from advisor_runtime.utils.errors import InputError
from helpers import Generated, write

pytestmark = pytest.mark.slow


def truth(shop, step):
    return (1 + shop) * (100 + step + 20 * np.sin(2 * np.pi * step / 12))


def sales(shops=3, length=60):
    shop, step = np.divmod(np.arange(shops * length), length)
    noise = np.random.default_rng(0).normal(1, 0.02, len(step))
    month = (np.datetime64("2018-01") + step).astype("datetime64[D]")
    return pl.DataFrame({"Shop": shop + 1, "month": month, "sold": truth(shop, step) * noise})


def project(table, models=("theta",), **answers):
    roles = {"target": "sold", "time": "month", "horizon": 6}
    roles |= {"series": "shop"} if "Shop" in table.columns else {}
    made = Generated.new(table, output="future_values", **roles | answers)
    return made.edit_setup(models=list(models))


def statuses(results):
    return {check["id"]: check["status"] for check in results["checks"]}


def test_a_forecast_has_a_row_for_each_series_and_step_and_is_near_the_truth():
    table = sales().sample(fraction=1, shuffle=True, seed=0).with_columns(price=pl.col("sold") * 2)
    made = project(table, models=["theta", "damped", "boosted", "blend"])
    results = made.train()
    assert (results["headline"], results["features"]) == ("smape", [])
    assert set(statuses(results).values()) == {"pass"}
    found = made.predict(table.drop("price"))
    assert found.columns[:4] == ["Shop", "month", "step", "prediction"]
    assert found["Shop"].to_list() == [1] * 6 + [2] * 6 + [3] * 6
    assert found["month"].to_list()[:6] == [f"2023-0{month}-01" for month in range(1, 7)]
    expected = truth(found["Shop"].to_numpy() - 1, 59 + found["step"].to_numpy())
    assert found["prediction"].to_numpy() == pytest.approx(expected, rel=0.06)
    inside = pl.Series(expected).is_between(found["prediction_low"], found["prediction_high"])
    assert inside.mean() > 0.8
    earlier = made.predict(table.filter(pl.col("month").dt.year() < 2022, pl.col("Shop") == 2))
    assert earlier["month"][0] == "2022-01-01"
    assert "the input" in made.run("predict", "in.csv", "-o", "in.csv", code=2).said
    yearly = write("yearly.csv", table.filter(pl.col("month").dt.month() == 1))
    assert "trained on monthly" in made.run("predict", yearly, "-o", "out.csv", code=2).said


def test_columns_that_the_forecast_cannot_use_are_named():
    made = project(sales().with_columns(price=pl.int_range(180) % 7), keep="price")
    assert [unmet["need"] for unmet in made.spec["diagnosis"]["not_handled"]] == ["not_known_ahead"]
    assert "Only the past of `sold` is used" in (made.root / "README.md").read_text("utf-8")
    made.train()
    assert "Not used: price." in made.report


def test_nothing_after_an_origin_changes_its_forecast_or_its_interval():
    made = project(sales(shops=20), models=[]).project()
    data, settings = made.load(made.data_path)
    panel, candidates = read_panel(data.table, settings), made.own("models:candidates")((12,), 6)
    values = panel.history.values
    ends = np.array([59] * 17 + [55, 70, 70])

    def backtest(values):
        origins = RollingOrigins(replace(panel, history=History(values, ends)))
        return Backtest(origins, candidates, smape, "blend").scored[0]

    first = backtest(values)
    later = ends[:, None] - np.arange(60)[::-1] > 59 - first.back
    second = backtest(np.where(later, values * 7, values))
    assert not np.allclose(first.truth, second.truth, equal_nan=True)
    assert np.array(first.interval) == pytest.approx(np.array(second.interval))
    for name in [CHOSEN, "theta", "damped", "boosted"]:
        assert first.forecasts[name] == pytest.approx(second.forecasts[name])


def test_a_random_walk_is_not_beaten_and_its_intervals_hold():
    walks = 500 + np.random.default_rng(0).normal(size=(60, 50)).cumsum(axis=1)
    table = sales(60, 50).with_columns(sold=walks.ravel(), month=pl.int_range(3_000) % 50)
    results = project(table).train()
    assert results["facts"]["season"] == 1
    assert statuses(results) == {"beats-repeating": "fail", "interval-coverage": "pass"}
    assert results["metrics"]["interval_coverage"]["value"] == pytest.approx(0.9, abs=0.04)


def test_narrow_intervals_fail_their_check(monkeypatch):
    around = Intervals.around
    narrow = lambda self, *given: around(replace(self, reach=self.reach / 4), *given)  # noqa: E731
    monkeypatch.setattr(Intervals, "around", narrow)
    assert statuses(project(sales()).train())["interval-coverage"] == "fail"


def test_a_repeated_date_in_the_101st_series_is_named():
    table = sales(shops=101, length=20)
    said = project(pl.concat([table, table.tail(1)])).run("train", code=2).said
    assert "Shop 101 has two values for month 2019-08-01, in rows 2021 and 2022" in said


@pytest.mark.parametrize(("label", "following"), [("{q}-{y}", "1-2025"), ("{y}-0{q}", "2025-01")])
def test_quarters_typed_as_numbers_ask_for_the_frequency(label, following):
    labels = [label.format(q=q, y=y) for y in range(2015, 2025) for q in range(1, 5)]
    table = sales(1, 40).drop("Shop").with_columns(month=pl.Series(labels))
    made = project(table)
    assert "Set `frequency` to one of: quarterly" in made.run("train", code=2).said
    assert made.edit_setup(frequency="quarterly").train()["facts"]["season"] == 4
    assert made.predict(table)["month"][0] == following


def test_a_series_shorter_than_the_horizon_is_named_with_its_rows():
    said = project(sales(1, 5).drop("Shop")).run("train", code=2).said
    assert "`horizon` of 6" in said
    assert "sold (5 values, rows 2 to 6)" in said


def test_one_short_series_is_named_and_still_forecast():
    table = sales().filter((pl.col("Shop") < 3) | (pl.col("month") >= pl.date(2022, 12, 1)))
    made = project(table, models=["blend"])
    assert "Shop 3 (1 value, row 122)" in made.run("train").said
    assert made.predict(table)["prediction_high"].is_finite().sum() == 18


def test_gaps_are_named_and_are_zero_only_if_said():
    table = sales().filter((pl.col("Shop") != 2) | (pl.int_range(180) % 7 > 0))
    made = project(table)
    said = made.run("train").said
    assert "8 steps have no sold, in gaps that start with Shop 2 at 2018-04-01" in said
    assert "Ending before the others: Shop 2" in said
    assert made.results["metrics"]["smape"]["value"] < 5
    assert made.edit_setup(missing_steps="zero").train()["headline"] == "rmsse"
    assert made.predict(table)["prediction_low"].min() >= 0


@pytest.mark.parametrize(
    ("times", "name", "following"),
    [
        (["2023-11-30", "2023-12-31", "2024-01-31"], "monthly", "2024-02-29"),
        (["2023-04-01", "2023-07-01", "2023-10-01"], "quarterly", "2024-01-01"),
        (["2024-01-07", "2024-01-14", "2024-01-28"], "weekly", "2024-02-04"),
        (["2024-01-01 21:00", "2024-01-01 22:00"], "hourly", "2024-01-01 23:00:00"),
        (
            [f"2024-01-{d:02}" for d in range(1, 20) if d % 7 in range(1, 6)],
            "weekdays",
            "2024-01-22",
        ),
        (["Q3 2015", "Q4 2015"], "quarterly", "Q1 2016"),
        (["2015M09", "2015M10"], "monthly", "2015M11"),
        (["2020-W52", "2020-W53"], "weekly", "2021-W01"),
        (["d_8", "d_9"], "steps", "d_10"),
        ([201511, 201512], "monthly", "201601"),
        ([10, 20, 40], "steps", 50),
        ([1949.5, 1949.75], "steps", 1950),
    ],
)
def test_times_are_continued_as_they_are_written(times, name, following):
    cells = pl.Series("when", times)
    cells = as_dates(cells) if str(times[0]).count("-") == 2 else cells
    clock = read_clock(cells, np.zeros(len(times), dtype=int), None)
    assert clock.name == name
    assert clock.after(np.array([len(times) - 1]), np.array([1]))[0] == following


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (pl.Series("when", ["spring", "summer"]), 'when holds "spring"'),
        (as_dates(pl.Series("when", ["2024-01-01", "2024-01-04", "2024-01-09"])), "`frequency`"),
    ],
)
def test_times_that_have_no_even_steps_are_refused(cells, message):
    with pytest.raises(InputError, match=message):
        read_clock(cells, np.zeros(len(cells), dtype=int), None)


@pytest.mark.parametrize("season", [1, 4, 7, 12, 24])
def test_a_season_is_found_from_the_values(season):
    rng, steps = np.random.default_rng(season), np.arange(150)
    values = steps / 5 + 3 * np.sin(2 * np.pi * steps / season) + rng.normal(size=(1, 150))
    assert find_season(History(values, np.array([149]))) == season


@pytest.mark.parametrize("seed", range(4))
def test_a_short_noisy_trend_is_given_no_season(seed):
    values = 2 * np.arange(40) + 50 + np.random.default_rng(seed).normal(size=40)
    table = pl.DataFrame({"n": range(1, 41), "sold": values.round(2)})
    made = Generated.new(table, output="future_values", target="sold", time="n", horizon=3)
    assert made.train()["facts"]["season"] == 1


def test_a_spreadsheets_hours_are_evenly_spaced():
    times = as_dates(pl.Series("date", (45_000 + np.arange(72) / 24).round(8)), "serial")
    clock = read_clock(times, np.zeros(72, dtype=int), None)
    assert clock.name == "hourly"
    assert set(np.diff(clock.steps)) == {1}


DRIFT = """
from advisor_runtime.tasks.forecasting.models import Forecaster

class Drift(Forecaster):
    def predict(self, history, horizon):
        return history.filled[:, -1:] + np.arange(1, horizon + 1)
"""


def test_an_owners_forecaster_is_compared_but_ships_only_if_it_earns_it_or_is_named():
    table = sales()
    made = project(table, models=[])
    made.add("models.py", "candidates", 'Candidate("drift", Drift())', DRIFT)
    made.add("train.py", "METRICS", 'Metric.from_sklearn("neg_mean_absolute_error")')
    results = made.train()
    assert results["facts"]["shipped"] == "blend"
    ours, theirs = (results["baselines"]["drift"][n] for n in ("mae", "neg_mean_absolute_error"))
    assert ours["value"] == pytest.approx(-theirs["value"])
    assert ours["low"] == pytest.approx(-theirs["high"], rel=0.03)  # a scorer gets fewer resamples
    made.edit_setup(models=["drift"]).train()
    made.edit("models.py", "+ np.arange", "- np.arange")
    assert made.predict(table)["prediction"][0] == pytest.approx(table["sold"][59] + 1)


def test_a_lag_that_looks_ahead_is_refused():
    made = project(sales(), models=["boosted"]).edit("models.py", "range(6)", "range(-1, 6)")
    said = made.run("train", code=2).said
    assert "A lag of -1 lies after the origin" in said
    assert "models.py, line" in said

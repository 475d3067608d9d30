from datetime import date, datetime

import numpy as np
import polars as pl
import pytest

from advisor_runtime.columns.cells import as_dates
from advisor_runtime.tasks.forecasting.calendar import read_clock
from helpers import Generated, advisor, write

slow = pytest.mark.slow
AT = pl.col("at")


def times(start, end, every, zone=None):
    at = pl.datetime_range(start, end, every, time_zone=zone, eager=True)
    return pl.DataFrame({"at": at})


def with_values(table, peak):
    """About 50, and about 100 where `peak` holds."""
    noise = pl.Series(np.random.default_rng(0).normal(50, 1, len(table)))
    return table.with_columns(y=noise + 50 * peak)


def trained(table, **answers):
    answers = {"target": "y", "time": "at"} | answers
    made = Generated.new(table, output="future_values", **answers).edit_setup(models=["theta"])
    made.train()
    return made


def peaks(found):
    return found.filter(pl.col("prediction") > 85)["at"].to_list()


def following(at, count=3):
    clock = read_clock(at.cast(pl.Datetime("us")), np.zeros(len(at), dtype=int), None)
    return clock.after(np.full(count, len(at) - 1), np.arange(1, count + 1)).to_list()


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-07-06T00:30:00+02:00", "2024-07-06 00:30:00.000-0500", "2024-07-06 00:30+09"),
        *("2024-07-06T00:30:00Z", "2024-07-06 00:30:00 UTC", "2024-07-06 00:30:00 +05:30"),
    ],
)
def test_an_offset_does_not_move_the_local_time(cell):
    assert as_dates(pl.Series([cell]))[0] == datetime(2024, 7, 6, 0, 30)


@slow
def test_zoned_days_keep_their_weekday():
    days = times(date(2023, 1, 2), date(2023, 6, 4), "1d", "Pacific/Auckland")
    with_values(days, AT.dt.weekday() == 3).write_parquet("days.parquet")
    answers = {"output": "future_values", "target": "y", "time": "at", "horizon": 7}
    advisor("new", "project", "--data", "days.parquet", **answers)
    made = Generated("project").edit_setup(models=["theta"])
    made.train()
    made.run("predict", "days.parquet", "-o", "out.csv")
    assert peaks(pl.read_csv("out.csv")) == ["2023-06-07"]


@slow
@pytest.mark.parametrize(
    ("start", "end", "peak"),
    [
        (date(2023, 10, 20), date(2023, 11, 12), "2023-11-12 18:00:00"),
        (date(2023, 2, 25), date(2023, 3, 19), "2023-03-19 18:00:00"),
    ],
)
def test_the_hour_of_a_peak_survives_a_clock_change(start, end, peak):
    hours = times(start, end, "1h", "America/Chicago").select(AT.dt.replace_time_zone(None))
    table = with_values(hours, AT.dt.hour() == 18)
    assert peaks(trained(table, horizon=24).predict(table)) == [peak]


@slow
def test_an_hour_repeated_on_another_night_is_still_refused():
    table = with_values(times(date(2023, 10, 1), date(2023, 10, 20), "1h"), AT.dt.hour() == 18)
    table = pl.concat([table, table.filter(pl.datetime(2023, 10, 11, 2) == AT)])
    made = Generated.new(table, output="future_values", target="y", time="at")
    assert "two values for at 2023-10-11 02:00:00" in made.run("train", code=2).said


def test_a_logger_on_utc_is_even_in_local_time():
    utc = times(date(2024, 3, 1), date(2024, 4, 10), "6h", "UTC")["at"]
    local = utc.dt.convert_time_zone("Europe/Paris").dt.replace_time_zone(None)
    assert following(local, 2) == ["2024-04-10 08:00:00", "2024-04-10 14:00:00"]


@slow
def test_opening_hours_are_learned_and_a_late_evening_does_not_change_them():
    slots = times(date(2024, 1, 1), date(2024, 3, 3), "30m")
    usual = AT.dt.weekday().is_between(2, 6) & AT.dt.hour().is_in([10, 11, 14])
    late = pl.datetime(2024, 2, 1, 19) == AT
    table = with_values(slots.filter(usual | late), AT.dt.time() == pl.time(14))
    made = trained(table, horizon=7)
    assert made.results["facts"]["season"] == 6
    assert "lies outside the usual days and hours" in made.report
    hours = ["10:00", "10:30", "11:00", "11:30", "14:00", "14:30"]
    expected = [*(f"2024-03-05 {hour}:00" for hour in hours), "2024-03-06 10:00:00"]
    found = made.predict(table)
    assert (found["at"].to_list(), peaks(found)) == (expected, ["2024-03-05 14:00:00"])
    assert made.predict(table.tail(12))["at"].to_list() == expected
    always = write("always.csv", with_values(slots, late))
    assert "train again" in made.run("predict", always, "-o", "out.csv", code=2).said


@pytest.mark.parametrize(
    ("open_days", "expected"),
    [
        ([7, 1, 2, 3, 4], ["2024-03-03", "2024-03-04", "2024-03-05"]),
        ([1, 2, 3, 4, 5, 6], ["2024-03-02", "2024-03-04", "2024-03-05"]),
        ([1, 4], ["2024-03-04", "2024-03-07", "2024-03-11"]),
    ],
)
def test_any_working_week_is_continued(open_days, expected):
    days = times(date(2024, 1, 1), date(2024, 3, 1), "1d").filter(AT.dt.weekday().is_in(open_days))
    assert following(days["at"]) == expected


def test_opening_hours_show_in_under_two_weeks():
    hours = times(date(2024, 1, 1), date(2024, 1, 13), "1h")
    at = hours.filter(AT.dt.weekday() < 6, AT.dt.hour().is_between(9, 16))["at"]
    assert following(at, 1) == ["2024-01-15 09:00:00"]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("days", [5, 15, 30])
def test_scattered_gaps_are_no_closing_hours(days, seed):
    at = times(date(2024, 1, 1), date(2024, 1, 1 + days), "1h")["at"]
    at = at.sample(fraction=0.7, seed=seed).sort()
    assert read_clock(at, np.zeros(len(at), dtype=int), None).name == "hourly"


@slow
def test_a_shop_gets_no_forecast_for_the_day_on_which_only_others_open():
    days = with_values(times(date(2024, 1, 1), date(2024, 3, 31), "1d"), AT.dt.weekday() == 6)
    mall, village = days, days.filter(AT.dt.weekday() < 7)
    table = pl.concat([mall.with_columns(shop=pl.lit("a")), village.with_columns(shop=pl.lit("b"))])
    found = trained(table, series="shop", horizon=7).predict(table)
    assert found.filter(shop="b")["at"].to_list() == [f"2024-04-0{day}" for day in range(1, 7)]
    assert (len(found), peaks(found)) == (13, ["2024-04-06"] * 2)


MONTHS = np.arange("2019-01", "2023-09", dtype="datetime64[M]").astype("datetime64[D]")


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        (np.busday_offset(MONTHS, 0, "forward"), ["2023-09-01", "2023-10-02", "2023-11-01"]),
        (np.busday_offset(MONTHS + 14, 0, "backward"), ["2023-09-15", "2023-10-13", "2023-11-15"]),
        (np.busday_offset(MONTHS, 1, "forward", "Tue"), ["2023-09-12", "2023-10-10", "2023-11-14"]),
        (MONTHS + 14, ["2023-09-15", "2023-10-15", "2023-11-15"]),
    ],
)
def test_months_are_continued_on_the_same_kind_of_day(days, expected):
    assert following(pl.Series(days)) == expected


@slow
def test_last_working_days_are_continued_though_holidays_moved_some():
    holidays = ["2019-12-31", "2020-12-31", "2021-05-31", "2021-12-31"]
    days = pl.DataFrame({"at": np.busday_offset(MONTHS - 1, 0, "backward", holidays=holidays)})
    table = with_values(days, AT.dt.month() == 12)
    found = trained(table, horizon=3).predict(table)
    assert found["at"].to_list() == ["2023-08-31", "2023-09-29", "2023-10-31"]


@slow
@pytest.mark.parametrize(
    ("every", "clock"),
    [
        ("30m", AT.dt.to_string("%H:%M")),
        ("6h", AT.dt.to_string("%H:%M")),
        ("1h", AT.dt.to_string("%I:%M %p")),
        ("1h", AT.dt.hour()),
    ],
)
def test_a_date_and_a_time_in_two_columns_are_one_time(every, clock):
    table = times(date(2024, 2, 1), date(2024, 2, 15), every).head(-1)
    table = with_values(table, AT.dt.time() == pl.time(12)).with_columns(AT.dt.date(), when=clock)
    made = trained(table, horizon=len(table) // 14)
    assert peaks(made.predict(table)) == ["2024-02-15 12:00:00"]
    assert "Not used" not in made.report


@slow
def test_numbers_that_may_be_shops_are_hours_only_if_named():
    table = times(date(2024, 2, 1), date(2024, 2, 22), "1h").filter(AT.dt.hour().is_between(8, 12))
    table = with_values(table, AT.dt.hour() == 9).with_columns(AT.dt.date(), n=AT.dt.hour())
    made = Generated.new(table, output="future_values", target="y", time="at", horizon=5)
    assert "`time_of_day`" in made.run("train", code=2).said
    made.edit_setup(time_of_day="n", models=["theta"]).train()
    assert peaks(made.predict(table)) == ["2024-02-22 09:00:00"]
    made.checks(code=(0, 1))


@slow
def test_each_target_of_a_wide_table_is_a_series():
    table = with_values(pl.DataFrame({"at": MONTHS}), AT.dt.month() == 10)
    late = pl.when(AT.dt.year() > 2019).then(pl.col("y") * 10)
    table = table.select("at", tea="y", coffee=late)
    made = trained(table, target="tea,coffee", horizon=2)
    found = made.predict(table)
    assert found["series"].to_list() == ["coffee", "coffee", "tea", "tea"]
    assert found["prediction"].to_list() == pytest.approx([500, 1000, 50, 100], rel=0.06)
    made.checks(code=(0, 1))

"""Shapes that real follow-up data has, each of which gives a wrong number if read naively."""

import re

import numpy as np
import polars as pl
import pytest
from statsmodels.duration.hazard_regression import PHReg

from helpers import Generated, write

pytestmark = pytest.mark.slow


def project(table, models=("cox",), **answers):
    answers = {"output": "time_to_event", "target": "months", "event": "status"} | answers
    made = Generated.new(table, **answers)
    return made.edit_setup(models=list(models), split=made.spec["setup"]["split"] | {"folds": 3})


def value(results, name):
    return results["metrics"][name]["value"]


def calibration(results):
    return next(check["status"] for check in results["checks"] if check["id"] == "calibration")


def holds(results, name, truth):
    return results["metrics"][name]["low"] < truth < results["metrics"][name]["high"]


def is_calibrated(results):
    right = holds(results, "observed_to_expected", 1) and holds(results, "calibration_slope", 1)
    return right and calibration(results) == "pass"


def ratio(made, name):
    found = re.search(rf"<td>{name}</td><td>[^<]*</td><td.*?>(\S+) \((\S+) to (\S+)\)", made.report)
    return [float(number) for number in found.groups()]


def cases(rows=500, seed=0, effect=0.8):
    rng = np.random.default_rng(seed)
    load = rng.normal(size=rows).round(2)
    ends, seen = rng.exponential(30 * np.exp(-effect * load)), rng.uniform(10, 70, rows)
    months, status = np.minimum(ends, seen).round(2) + 0.01, (ends <= seen).astype(int)
    return pl.DataFrame({"load": load, "months": months, "status": status})


def true_risk(table, months):
    return 1 - np.exp(-months / 30 * np.exp(0.8 * table["load"].to_numpy()))


def test_a_cdisc_flag_marks_the_censored_cases():
    table = cases()
    reason = (1 - pl.col("status")) * (1 + pl.int_range(pl.len()) % 2)
    made = project(table.with_columns(PFS_CNSR=reason).drop("status"), event="PFS_CNSR")
    facts = made.train()["facts"]
    assert (facts["events"], facts["competing_events"]) == (table["status"].sum(), 0)
    made.edit_setup(data=None).train()  # on made-up rows


@pytest.mark.parametrize("name", ["censor", "is_cens", "cens", "rightCensored", "lost"])
def test_a_flag_that_may_mark_censoring_is_asked_about(name):
    table = cases().with_columns((1 - pl.col("status")).alias(name)).drop("status")
    assert "Set `event_is`" in project(table, event=name).run("train", code=2).said


def test_cens_is_the_event_where_the_longest_cases_bear_that_out():
    table = cases()
    results = project(table.rename({"status": "cens"}), event="cens").train()
    assert results["facts"]["events"] == table["status"].sum()


def test_a_flag_that_is_set_for_all_at_the_studys_end_is_asked_about():
    over = pl.col("months") > 25
    table = cases().with_columns(
        status=(over | (pl.col("status") == 0)).cast(int), months=pl.col("months").clip(0, 25)
    )
    assert "censored when the study ended" in project(table).run("train", code=2).said


def loans(words, rows=1_500):
    """Loans default, or are paid off three times as fast."""
    rng = np.random.default_rng(4)
    load = rng.normal(size=rows).round(2)
    rate = 0.01 * np.exp(0.7 * load)
    ends = [rng.uniform(10, 120, rows), rng.exponential(1 / rate), rng.exponential(1 / 0.03, rows)]
    status = pl.Series(words).gather(np.argmin(ends, axis=0))
    table = pl.DataFrame({"load": load, "months": np.min(ends, axis=0).round(1), "status": status})
    return table, rate / (rate + 0.03) * (1 - np.exp(-60 * (rate + 0.03)))


@pytest.mark.parametrize("words", [["current", "default", "paid off"], ["0", "1", "2"]])
def test_competing_events_give_the_cumulative_incidence(words):
    table, truth = loans(words)
    made = project(table, ["cox", "trees", "periods"], event_is=words[1], horizon=60)
    results = made.train()
    assert value(results, "event_rate") == pytest.approx(truth.mean(), abs=0.03)
    assert is_calibrated(results)
    assert np.abs(made.predict(table)["score"].to_numpy() - truth).mean() < 0.03


def test_risks_that_are_too_extreme_and_too_high_show_in_the_slope_and_the_ratio():
    later = cases(2_000, seed=1, effect=0.4).with_columns(pl.col("months") * 1.5)
    table = pl.concat([cases(2_000), later]).with_columns(part=np.repeat(["train", "test"], 2_000))
    made = project(table, split="part", horizon=20)
    results = made.train()
    truth = 1 - np.exp(-20 / 45 * np.exp(0.4 * later["load"].to_numpy()))
    expected = true_risk(later, 20).mean()
    assert value(results, "observed_to_expected") == pytest.approx(
        truth.mean() / expected, abs=0.05
    )
    assert value(results, "calibration_slope") == pytest.approx(0.45, abs=0.1)
    assert not holds(results, "observed_to_expected", 1)
    assert not holds(results, "calibration_slope", 1)
    assert "The calibration slope is 0." in made.report


def test_which_value_is_censoring_is_asked_where_no_word_tells():
    table, truth = loans(["c", "d", "p"])
    made = project(table, event_is="d", horizon=60)
    assert "Set `censored_is` to one of: c or p" in made.run("train", code=2).said
    competing = value(made.edit_setup(censored_is=["c"]).train(), "event_rate")
    censored = value(made.edit_setup(censored_is=["c", "p"]).train(), "event_rate")
    assert competing == pytest.approx(truth.mean(), abs=0.03)
    assert censored > competing + 0.15


def joined_late(effect, rows=2_500):
    """Only those that last until they are bought second-hand are in the file."""
    table = cases(rows, effect=effect)
    bought = pl.Series(np.random.default_rng(5).uniform(-5, 40, rows).clip(0).round(1))
    return table.with_columns(bought=bought).filter(pl.col("bought") < pl.col("months"))


def test_late_entry_is_asked_about_and_noise_then_scores_as_noise():
    table = joined_late(effect=0)
    assert "Set `entry` to one of: bought or none" in project(table).run("train", code=2).said
    results = project(table, folder="answered", entry="Bought").train()
    assert value(results, "concordance") == pytest.approx(0.5, abs=0.04)
    assert results["features"] == ["load"]
    project(table, folder="overruled", entry="none").train()


def test_late_entry_gives_the_risk_of_all_cases_and_not_of_the_survivors():
    table = joined_late(effect=0.8)
    made = project(table, ["cox", "trees"], entry="bought", horizon=20)
    assert is_calibrated(made.train())
    scored = made.predict(table.select("load"))["score"].to_numpy()
    assert np.abs(scored - true_risk(table, 20)).mean() < 0.04
    assert made.checks(code=(0, 1))["fit-isolated"]["status"] == "pass"
    made.edit_setup(data=None).train()  # on made-up rows


def test_right_risks_pass_where_late_entrants_are_far_healthier_than_the_rest():
    results = project(joined_late(2, rows=8_000), entry="bought", horizon=20).train()
    assert is_calibrated(results)


def test_an_entry_after_the_end_is_named_with_its_row():
    table = joined_late(effect=0)
    table[3, "bought"] = 500.0
    assert "after months in row 5" in project(table, entry="bought").run("train", code=2).said


def intervals(table):
    """Each case, cut every 8 months."""
    starts = pl.int_ranges(0, pl.col("months").ceil().cast(int), 8)
    rows = table.with_row_index("patient_id").with_columns(start=starts, total="months")
    return rows.explode("start", empty_as_null=False).with_columns(
        months=pl.min_horizontal("total", pl.col("start") + 8),
        ever="status",
        status=pl.col("status") * (pl.col("total") <= pl.col("start") + 8),
    )


@pytest.mark.parametrize(
    "columns",
    [
        ["start", "months", "status"],
        ["months", "status"],
        [
            pl.col("start").alias("visit"),
            pl.col("total").alias("months"),
            pl.col("ever").alias("status"),
        ],
    ],
    ids=["start/stop", "a time for each visit", "one outcome on every visit"],
)
def test_the_rows_of_one_case_count_as_one(columns):
    table = cases()
    rows = intervals(table).select("patient_id", "load", *columns)
    plain = project(table, folder="plain", horizon=24).train()
    made = project(rows.sample(fraction=1, shuffle=True, seed=0), horizon=24)
    results = made.train()
    assert (results["facts"]["cases"], results["facts"]["events"]) == (500, table["status"].sum())
    assert value(results, "event_rate") == pytest.approx(value(plain, "event_rate"))
    assert value(results, "concordance") == pytest.approx(value(plain, "concordance"), abs=0.015)
    assert is_calibrated(results)
    assert np.abs(made.predict(rows)["score"].to_numpy() - true_risk(rows, 24)).mean() < 0.04
    assert made.checks(code=(0, 1))["fit-isolated"]["status"] == "pass"
    new = intervals(cases(seed=1)).select("patient_id", "load", *columns)
    said = made.run("monitor", write("new.csv", new), code=(0, 1)).said
    assert re.search(r"[Cc]oncordance\D*0\.[67]", said)


def test_monitor_reads_the_start_that_train_found_whatever_its_name():
    def rows(seed):
        table = intervals(cases(seed=seed))
        return table.select("patient_id", "load", "months", "status", t0="start")

    made = project(rows(0), horizon=24)
    made.train()
    new = write("new.csv", rows(1))
    said = made.run("monitor", new, code=(0, 1)).said
    made.edit_setup(entry=["t0"]).train()
    assert re.search(r"concordance is 0\.[67]", said)
    assert said == made.run("monitor", new, code=(0, 1)).said


def test_a_treatment_that_starts_later_gets_no_credit_for_the_wait():
    rows = intervals(cases(900)).with_columns(
        treated=(pl.col("start") >= 8 * (1 + pl.col("patient_id") % 4)).cast(int)
    )
    made = project(rows.drop("total", "ever"), entry="start")
    made.train()
    _, low, high = ratio(made, "treated")
    assert 0.6 < low < 1 < high < 1.6


def test_stretches_that_do_not_count_from_the_start_are_refused():
    rows = intervals(cases()).with_columns(pl.col("months") - pl.col("start"))
    made = project(rows.select("patient_id", "load", "months", "status"))
    assert "does not count from that case's start" in made.run("train", code=2).said


def test_an_event_that_is_marked_at_every_visit_is_refused():
    rows = intervals(cases()).select("patient_id", "load", "months", status="ever")
    assert "Mark the event only in the row" in project(rows).run("train", code=2).said


def test_the_cases_of_one_group_stay_apart():
    table = cases().with_columns(patient_id=pl.int_range(pl.len()) // 2)
    assert project(table, group="patient_id").train()["facts"]["cases"] == 500


def test_a_category_is_set_against_its_commonest_level():
    plan = np.random.default_rng(1).choice(["basic", "plus", "pro"], 900, p=[0.5, 0.25, 0.25])
    months = np.random.default_rng(2).exponential(np.where(plan == "pro", 10, 20)).round(2)
    outcome = {"months": months.clip(0, 30), "status": 1 * (months < 30)}
    made = project(cases(900).with_columns(plan=plan, **outcome))
    x = np.column_stack([plan == "plus", plan == "pro", cases(900)["load"]])
    theirs = PHReg(outcome["months"], x, outcome["status"]).fit()
    results = made.train()
    assert "against basic" in made.report
    for at, level in enumerate(["plus", "pro"]):
        expected = np.exp([theirs.params[at], *theirs.conf_int()[at]])
        assert ratio(made, f"plan = {level}") == pytest.approx(expected, rel=0.02)
    assert "changes over time" not in " ".join(results["verdict"])


def test_curves_that_cross_are_found_and_followed():
    rng = np.random.default_rng(6)
    surgery = rng.integers(2, size=1_500)
    shape = np.where(surgery, 0.6, 1.8)
    ends, seen = 30 * rng.weibull(shape), rng.uniform(20, 90, 1_500)
    table = cases(1_500).with_columns(
        surgery=surgery, months=np.minimum(ends, seen).round(2), status=1 * (ends <= seen)
    )
    made = project(table, ["cox", "periods"], horizon=10)
    results = made.train()
    assert "The effect of surgery changes over time" in " ".join(results["verdict"])
    assert (results["facts"]["shipped"], calibration(results)) == ("periods", "pass")
    truth = 1 - np.exp(-((10 / 30) ** shape))
    assert np.abs(made.predict(table)["score"].to_numpy() - truth).mean() < 0.04
    assert made.checks(code=(0, 1))["reload-parity"]["status"] == "pass"
    assert calibration(made.edit_setup(models=["cox"]).train()) == "fail"

"""Shapes of real studies on which a textbook interval claims an effect that is not there."""

import numpy as np
import polars as pl
import pytest

import reference_estimators as reference
from effects import (
    NUDGED,
    PANEL,
    REASONS,
    TRIAL,
    WHO,
    cluster_trial,
    covers,
    failed,
    new,
    patients,
    rare_events,
    run,
    said,
    school_lotteries,
    shops,
)

UNADJUSTED = TRIAL | {"adjust_for": "none"}
AS_WORDS = pl.format("school {}", "x").alias("x")


def interval(result):
    effect = result.metrics["effect"]
    return effect.value, effect.low, effect.high


def width(result):
    return result.metrics["effect"].high - result.metrics["effect"].low


def test_lins_estimator_agrees_with_statsmodels():
    table = patients(effect=lambda x: 2 + x)
    x, t = table["x"] - table["x"].mean(), table["t"]
    expected = reference.regression(table["y"], [t, x, t * x], cov_type="HC2")
    assert interval(run(table, TRIAL)) == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("ward", [pl.col("ward"), pl.col("ward").str.slice(1).cast(int) * 7])
def test_a_treatment_given_by_cluster_is_noticed(ward):
    table = cluster_trial(3)
    result = run(table.with_columns(ward), UNADJUSTED)
    _, low, high = reference.cluster_means(table)
    assert width(result) == pytest.approx(high - low, rel=0.2)
    assert "given by ward" in said(result)


def test_a_few_rows_in_the_wrong_arm_do_not_hide_the_clusters():
    flipped = pl.when(pl.int_range(pl.len()) < 4).then(1 - pl.col("t")).otherwise("t")
    assert "given by ward" in said(run(cluster_trial().with_columns(t=flipped), UNADJUSTED))


def test_the_widest_unit_that_was_assigned_whole_is_the_cluster():
    table = cluster_trial().with_columns(
        room=pl.format("{}-{}", "ward", pl.int_range(pl.len()) % 5)
    )
    assert "given by ward" in said(run(table, UNADJUSTED, group="room"))


def test_group_none_keeps_rows_apart():
    table = cluster_trial()
    _, low, high = reference.regression(table["y"], [table["t"]], cov_type="HC2")
    assert width(run(table, UNADJUSTED, group="none")) == pytest.approx(high - low, rel=0.01)


def test_a_dose_a_second_name_for_the_arm_and_a_site_are_no_clusters():
    row = pl.int_range(pl.len())
    table = patients().with_columns(dose=pl.col("t") * (1 + row % 3), arm=5 - pl.col("t"))
    table = table.with_columns(site=row % 10)
    _, low, high = reference.regression(table["y"], [table["t"]], cov_type="HC2")
    assert width(run(table, UNADJUSTED)) == pytest.approx(high - low, rel=0.01)


def with_events(treated, rows=120):
    table = rare_events(arms=(6_000, rows))
    place = pl.int_range(pl.len()) - 6_000
    return table.with_columns(y=pl.when(t=1).then((place < treated).cast(int)).otherwise("y"))


@pytest.mark.parametrize("events", [0, 1, 6, 60])
def test_few_events_get_newcombes_interval(events):
    table = with_events(events)
    assert interval(run(table, UNADJUSTED)) == pytest.approx(reference.newcombe(table), abs=0.002)


@pytest.mark.parametrize("design", [TRIAL, REASONS, NUDGED])
def test_no_events_in_a_small_arm_show_no_effect_in_any_design(design):
    noise = pl.Series(np.random.default_rng(1).normal(size=6_120))
    takes = pl.col("t") * (pl.int_range(pl.len()) % 5 > 0)
    assert covers(run(with_events(0).with_columns(x=noise, z="t", t=takes), design), 0)


def test_a_rare_trait_that_a_small_arm_lacks_is_no_broken_randomisation():
    table = with_events(0).with_columns(x="y", y=np.random.default_rng(1).normal(size=6_120))
    assert not failed(run(table, TRIAL))


@pytest.mark.parametrize("schools", [8, 40, 300])
@pytest.mark.parametrize("x", [pl.col("x"), AS_WORDS])
def test_an_instrument_is_compared_within_every_level_of_a_category(schools, x):
    table = school_lotteries(2, schools, 3_000 // schools)
    found = interval(run(table.with_columns(x), NUDGED))
    assert found == pytest.approx(reference.two_stage(table), abs=0.02)


def test_two_large_categories_are_both_absorbed():
    table = school_lotteries(schools=100).with_columns(AS_WORDS, week=pl.int_range(pl.len()) % 70)
    table = table.with_columns(pl.format("week of {}", "week").alias("week"), t="z")
    dummies = table.select("x", "week").to_dummies(drop_first=True).to_numpy().T
    expected = reference.regression(table["y"], [table["t"], *dummies], cov_type="HC2")
    assert interval(run(table, TRIAL, adjust_for="x,week")) == pytest.approx(expected, abs=0.002)


def test_lins_estimator_absorbs_strata_that_hold_both_arms():
    rng, x = np.random.default_rng(0), np.arange(4_000) // 50
    t = 1 * (np.arange(4_000) % 50 < 15 + x % 2 * 20)
    table = pl.DataFrame({"x": x, "t": t, "y": x % 7 + t * (x % 2) * 4 + rng.normal(size=4_000)})
    gap = pl.col("y").filter(t=1).mean() - pl.col("y").filter(t=0).mean()
    expected = table.group_by("x").agg(gap)["y"].mean()
    assert interval(run(table.with_columns(AS_WORDS), TRIAL))[0] == pytest.approx(expected)


@pytest.mark.parametrize("x", [pl.col("x"), AS_WORDS])
def test_a_confounder_with_hundreds_of_levels_is_adjusted_for(x):
    result = run(school_lotteries(1, 300, 10).with_columns(x, t="z"), REASONS)
    assert covers(result, 0)
    assert result.baselines["naive"]["effect"].low > result.metrics["effect"].high


def test_a_design_that_cannot_absorb_a_category_refuses_it_by_name():
    table = school_lotteries().with_columns(AS_WORDS, t="z")
    project = new(table, WHO, assignment="recorded_reasons")
    assert "x has 200 values" in project.run("train", code=2).said
    panel = shops(starts=(3, 99) * 70)[0]
    panel = panel.with_columns(x=pl.format("near {}", pl.int_range(pl.len()) // 20))
    project = new(panel, PANEL, adjust_for="x", folder="panel")
    assert "x has 70 values" in project.run("train", code=2).said


def test_a_code_that_who_benefits_would_take_for_an_amount_is_asked_about():
    project = new(school_lotteries(schools=20, each=60).with_columns(t="z"), WHO)
    assert "name it in `categories`" in project.run("train", code=2).said

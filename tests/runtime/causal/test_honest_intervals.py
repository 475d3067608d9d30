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
    again,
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
    states,
    towns,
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


@pytest.mark.slow
def test_who_benefits_absorbs_a_confounder_with_hundreds_of_levels():
    age = pl.Series("age", np.random.default_rng(9).normal(size=3_000))
    table = school_lotteries(1, 150).with_columns(AS_WORDS, age, t="z")
    table = table.with_columns(pl.col("y") + 2 * pl.col("t") * pl.col("age"))
    project = new(table, WHO, assignment="recorded_reasons", adjust_for="x,age")
    results = project.edit_setup(models=["linear"]).train()
    effect, naive = results["metrics"]["effect"], results["baselines"]["naive"]["effect"]
    assert abs(effect["value"]) < 3 * results["facts"]["standard_error"] < naive["low"] / 2
    mixed = table.filter(pl.col("t").mean().over("x") == 0.5)["x"][0]
    scored = project.predict(pl.DataFrame({"x": [mixed, mixed.upper(), "new"], "age": [-1, 1, 0]}))
    assert scored["prediction"].to_list() == pytest.approx([-2, 2, 0], abs=0.4)
    assert scored["overlap"].to_list() == ["yes", "yes", "no"]
    assert "fail" not in {check["status"] for check in project.checks().values()}


def imputed_by_dummies(table, *terms):
    """The mean gap of the treated from a regression on the untreated, with a column per level."""
    levels = [pl.concat_str(term, separator="|").alias("|".join(term)) for term in terms]
    x, y = table.select(levels).to_dummies().to_numpy(), table["y"].to_numpy()
    treated = table["t"].to_numpy() == 1
    return (y - x @ np.linalg.lstsq(x[~treated], y[~treated])[0])[treated].mean()


@pytest.mark.slow
@pytest.mark.parametrize("limit", [10, 1_000], ids=["by iteration", "by inversion"])
@pytest.mark.parametrize("x", [pl.col("x"), AS_WORDS])
def test_before_and_after_gives_every_level_of_a_category_its_own_trend(monkeypatch, limit, x):
    monkeypatch.setattr("advisor_runtime.causal.panel.MAX_INVERTED", limit)
    table = towns()
    result = run(table.with_columns(x), PANEL, adjust_for="x")
    assert interval(result)[0] == pytest.approx(imputed_by_dummies(table, ["shop"], ["x", "when"]))
    assert covers(result, 0)
    assert not covers(run(table, PANEL, folder="unadjusted"), 0)


@pytest.mark.slow
def test_before_and_after_absorbs_a_category_that_changes_within_a_unit():
    table, rng = shops(starts=(4, 99) * 60)[0], np.random.default_rng(0)
    x = np.where(table["t"], rng.integers(40, 80, 1_200), rng.integers(80, size=1_200))
    table = table.with_columns(x=x, y=table["y"] + x / 10)
    found = interval(run(table.with_columns(AS_WORDS), PANEL, adjust_for="x"))[0]
    assert found == pytest.approx(imputed_by_dummies(table, ["shop"], ["when"], ["x"]))


@pytest.mark.slow
@pytest.mark.parametrize("count", [8, 70])
def test_a_level_that_was_treated_whole_has_no_comparison_and_is_left_out(count):
    table = towns(count=count)
    alone = table.filter(t=1).select("shop").head(1).join(table, on="shop")
    alone = alone.with_columns(shop=pl.lit("new"), x=-1, y=pl.col("y") + 50 * pl.col("when"))
    both = pl.concat([table, alone.select(table.columns)], how="vertical_relaxed")
    result = run(both.with_columns(AS_WORDS), PANEL, adjust_for="x")
    assert interval(result)[0] == pytest.approx(imputed_by_dummies(table, ["shop"], ["x", "when"]))
    assert "none like it" in said(result)


@pytest.mark.slow
@pytest.mark.parametrize("treated", [1, 12])
def test_units_that_start_together_count_as_one(treated):
    table = states(treated=treated)
    result = run(table, PANEL)
    by_state = run(table.drop("shop"), PANEL, group="state", folder="by_state")
    assert interval(result) == pytest.approx(interval(by_state))
    assert "given by state" in said(result)
    assert width(run(table, PANEL, exclude="state", folder="apart")) < width(result) / 1.5


@pytest.mark.slow
def test_a_dose_and_a_year_of_starting_are_no_clusters_of_units():
    table = shops(starts=(3, 5, 7, 99) * 20)[0]
    ever = pl.col("t").max().over("shop")
    table = table.with_columns(
        dose=ever * (1 + pl.col("shop").str.slice(1).cast(int) % 8),
        since=pl.col("when").filter(t=1).min().over("shop"),
    )
    assert "given by" not in said(run(table, PANEL))


@pytest.mark.slow
def test_one_early_unit_that_carries_the_estimate_does_not_narrow_the_interval():
    starts = (1,) + (9,) * 11 + (99,) * 12
    project, runs = new(shops()[0], PANEL), [shops(seed, starts) for seed in range(40)]
    assert sum(covers(again(project, table), truth) for table, truth in runs) >= 35


def test_a_code_that_who_benefits_would_take_for_an_amount_is_asked_about():
    project = new(school_lotteries(schools=20, each=60).with_columns(t="z"), WHO)
    assert "name it in `categories`" in project.run("train", code=2).said

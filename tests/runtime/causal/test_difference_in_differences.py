"""Units followed over time, and the order of their periods."""

import numpy as np
import polars as pl
import pytest

from advisor_runtime.causal.periods import place_in_time
from advisor_runtime.utils.errors import InputError
from effects import (
    PANEL,
    again,
    covers,
    failed,
    near,
    new,
    run,
    said,
    shops,
)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("starts", [(3, 5, 7, 99) * 10, (2, 5, 99) * 3, (5,) + (99,) * 15])
def test_staggered_growing_effects_are_covered_in_most_seeds_even_with_one_unit(starts):
    project = new(shops()[0], PANEL)
    runs = [shops(seed, starts) for seed in range(20)]
    assert sum(covers(again(project, table), truth) for table, truth in runs) >= 16


def test_fixed_effects_are_shown_to_be_wrong_when_all_start_in_the_end():
    table, _ = shops(starts=(2, 5, 8) * 15)
    result = run(table.sample(fraction=0.9, shuffle=True, seed=0), PANEL)
    assert near(result, 3)  # over the periods in which some shop is still untreated
    assert result.baselines["two_way_fixed_effects"]["effect"].value < 2.5
    assert "no other was still untreated" in said(result)


def test_an_earlier_trend_is_caught_unless_a_named_column_explains_it():
    table, truth = shops(drift=0.5)
    assert failed(run(table, PANEL)) == {"parallel-before"}
    size = np.random.default_rng(0).normal(np.tile([1, 1, 1, 0], 10)).repeat(10)
    table = shops()[0].with_columns(size=size)
    table = table.with_columns(y=pl.col("y") + pl.col("size") * (pl.col("when") - 2010))
    result = run(table, PANEL, folder="adjusted", adjust_for="size")
    assert near(result, truth)
    assert not failed(result)


def test_a_treatment_that_marks_whole_units_needs_its_start():
    table, _ = shops(starts=(4, 99) * 12)
    expected = run(table, PANEL, folder="plain").metrics["effect"]
    step = pl.col("when") - 2010
    table = table.with_columns(
        pl.col("t").max().over("shop"), when=pl.format("Q{}{}", step % 4 + 1, 2010 + step // 4)
    )
    project = new(table, PANEL)
    assert "`treatment_start` to one of: Q22010, Q32010" in project.run("train", code=2).said
    assert again(project.edit_setup(treatment_start="q12011"), table).metrics["effect"] == expected


def test_with_two_periods_the_start_is_the_second():
    table = shops(starts=(5, 99) * 20)[0].filter(pl.col("when").is_in([2014, 2015]))
    assert near(run(table.with_columns(pl.col("t").max().over("shop")), PANEL), 1)


def test_one_unit_against_one_gets_no_interval():
    results = new(shops(starts=(5, 99))[0], PANEL).train()
    assert results["headline"] is None
    assert "too few units" in results["reason"]


@pytest.mark.parametrize(
    "labels",
    [
        ["Q42010", "Q12011"],
        ["2010Q4", "2011 q1"],
        ["4Q2010", "1Q2011"],
        ["12-2014", "1-2015"],
        ["2020-W9", "2020-W10"],
        ["week_9", "Week 10"],
        ["FY1999", "FY2000"],
        ["pre", "post"],
    ],
)
def test_periods_are_put_in_order(labels):
    first, second = place_in_time(pl.Series("when", labels))
    assert first < second


def test_periods_with_no_evident_order_must_be_listed():
    cells = pl.Series("when", ["spring", "autumn"])
    with pytest.raises(InputError, match=r"autumn and spring in when.*`period_order`"):
        place_in_time(cells)
    assert list(place_in_time(cells, ["Spring", "autumn"])) == [0, 1]


def test_the_plan_picks_the_periods_that_are_compared():
    table, _ = shops()
    project = new(table, PANEL).edit(
        "study.py", "treated  # & (panel.since < 4)", "treated & (panel.since < 1)  #"
    )
    assert near(again(project, table), 1)

"""Under a time split, the reported score is for the shipped model in the period that follows."""

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from advisor_runtime.metrics.projection import project
from helpers import Generated

EDGES, NOISE = np.linspace(0.6, 1, 6), np.full(5, 0.01**2)


def projected(scores, ages=(0.04,) * 5, prior=0.35):
    return project(np.array(scores), NOISE, EDGES, np.array(ages), 0.2, [prior] * 4)


def test_with_no_change_allowed_the_projection_is_the_mean_with_its_standard_error():
    found = projected([0.70, 0.71, 0.69, 0.72, 0.68], prior=1e-12)
    reach = 1.96 * 0.01 / np.sqrt(5)
    assert (found.value, found.low, found.high) == pytest.approx(
        (0.7, 0.7 - reach, 0.7 + reach), abs=1e-4
    )


def test_a_trend_is_continued_and_a_zigzag_only_widens_the_interval():
    falling = projected([0.9, 0.85, 0.8, 0.75, 0.7])
    assert falling.moving > 0.99
    assert falling.low < 0.7 - 0.05 * 1.75 < falling.high < 0.75
    zigzag, flat = projected([0.7, 0.8, 0.7, 0.8, 0.7]), projected([0.74] * 5)
    assert zigzag.value == pytest.approx(0.74, abs=0.02)
    assert zigzag.high - zigzag.low > 3 * (flat.high - flat.low)


def test_one_model_that_fades_may_be_restored_by_the_refit():
    scores = [0.9, 0.85, 0.8, 0.75, 0.7]
    assert projected(scores, ages=EDGES[:-1] - 0.56).high > 0.8 > projected(scores).high


def visits(rows, start, end, fading):
    rng = np.random.default_rng(start)
    day, x = rng.integers(start, end, rows), rng.normal(size=(2, rows))
    z = (1.5 - fading * day / 1_000) * x[0] + rng.logistic(size=rows)
    days = np.datetime64("2020-01-01") + day
    return pl.DataFrame({"day": days, "a": x[0], "b": x[1], "y": (z > 0).astype(int)})


@pytest.mark.slow
@pytest.mark.parametrize("fading", [0, 1.2])
def test_the_interval_holds_what_the_shipped_model_then_scores(fading):
    made = Generated.new(visits(15_000, 0, 1_000, fading), target="y", time="day")
    results = made.edit_setup(models=["linear"]).train()
    later = visits(10_000, 1_000, 1_200, fading)
    true = roc_auc_score(later["y"], made.predict(later.drop("y"))["score"])
    auc, pooled = results["metrics"]["roc_auc"], results["facts"]["headline_on_test_rows"]
    assert auc["low"] < true < auc["high"]
    assert "Does it hold over time?" in made.report
    if fading:
        assert abs(auc["value"] - true) < (pooled - true) / 2
        assert "Period by period" in made.report
    else:
        assert auc["value"] == pooled
        assert auc["high"] - auc["low"] < 0.04

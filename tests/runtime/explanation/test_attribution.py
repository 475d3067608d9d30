"""Attribution and slice finding, against values that are known."""

import lightgbm
import numpy as np
import polars as pl
import pytest
from scipy.special import softmax
from sklearn.tree import DecisionTreeRegressor

from advisor_runtime.explanation import tree_paths
from advisor_runtime.explanation.attribution import IDENTITY, SOFTMAX, Attribution
from advisor_runtime.explanation.background import Background
from advisor_runtime.explanation.error_slices import find_slices
from advisor_runtime.explanation.models import Against
from advisor_runtime.explanation.reasons import Contributions


@pytest.mark.parametrize("width", [0, 100])
def test_a_path_credits_each_split_with_the_change_in_mean(width, monkeypatch):
    monkeypatch.setattr(tree_paths, "DENSE_WIDTH", width)
    x, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0.0, 2, 10, 16])
    parts = tree_paths.of_forest([DecisionTreeRegressor().fit(x, y)], np.array([1, 0]), 2)
    assert parts(x)[:, :, 0].tolist() == [[-1, -6], [1, -6], [-3, 6], [3, 6]]


def test_on_stumps_the_paths_are_lightgbms_own_shapley_values():
    x = np.random.default_rng(0).normal(size=(300, 3))
    params = {"num_leaves": 2, "lambda_l2": 5, "verbosity": -1, "num_threads": 1}
    booster = lightgbm.train(params, lightgbm.Dataset(x, x[:, 0] + x[:, 1] ** 2), 30)
    parts = tree_paths.of_lightgbm(booster, np.arange(3), 3)(x)[:, :, 0]
    assert parts == pytest.approx(booster.predict(x, pred_contrib=True)[:, :3])


def test_parts_add_up_on_both_sides_of_a_softmax():
    rng = np.random.default_rng(0)
    found = Attribution(rng.normal(size=(20, 4, 3)), rng.normal(size=3), SOFTMAX)
    assert found.on(IDENTITY).total == pytest.approx(softmax(found.total, axis=1))
    assert found.on(IDENTITY).on(SOFTMAX).total == pytest.approx(
        SOFTMAX.of(found.on(IDENTITY).total)
    )


def test_a_black_box_shares_an_interaction_equally():
    class Box:
        def predict(self, table):
            return (table["a"] * table["c"] + 5 * table["b"] + 1).to_numpy()

    zeros = pl.DataFrame({name: [0.0] for name in "abcd"})
    found = Against(Background(zeros, zeros)).attributor(Box())(zeros + 2)
    assert (found.parts.ravel().tolist(), found.base.tolist()) == ([2, 10, 2, 0], [1])


def test_reasons_go_by_size_and_leave_out_what_adds_nothing():
    rows = pl.DataFrame({"age": [71.0, None], "ward": ["A", "B"]})
    found = Contributions(np.array([[0.2, -1234.5], [0.5, 0]]), np.zeros(2), "score")
    assert pl.DataFrame(found.reasons(rows)).rows() == [
        ("ward = A (-1234)", "age = 71 (+0.2)", None),
        ("age is blank (+0.5)", None, None),
    ]


def slices(seed, effect=0.0, each=1):
    """Squared errors, which are shared by the rows of a unit, as are the columns."""
    rng, unit = np.random.default_rng(seed), np.arange(2_000) // each
    table = pl.DataFrame(rng.normal(size=(2_000, 6))[unit])
    planted = ((table["column_0"] > 0) & (table["column_1"] <= 0)).to_numpy()
    losses = rng.normal(size=2_000)[unit] ** 2 * (1 + effect * planted)
    return find_slices(table, losses, [unit], np.ones(2_000))


def test_a_planted_slice_is_found_with_its_ratio():
    first = slices(0, effect=3)[0]
    assert {(c.column, c.test) for c in first.conditions} == {
        ("column_0", "is over"),
        ("column_1", "is at most"),
    }
    assert first.ratio.low < 4 < first.ratio.high


@pytest.mark.parametrize("each", [1, 10])
def test_chance_seldom_makes_a_slice(each):
    assert sum(bool(slices(seed, each=each)) for seed in range(30)) <= 2

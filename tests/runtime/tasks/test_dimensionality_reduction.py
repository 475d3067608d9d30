"""Reduction recovers a planted number of components, and says when there is nothing to keep."""

import numpy as np
import polars as pl
import pytest
from sklearn.decomposition import PCA

from advisor_runtime.tasks.dimensionality_reduction.components import (
    Columns,
    Decomposition,
    PrincipalComponents,
)
from helpers import Generated

pytestmark = pytest.mark.slow


def project(table, **answers):
    return Generated.new(pl.DataFrame(table), labels="none", structure="compression", **answers)


def fit(table, **answers):
    made = project(table, **answers).project()
    return made.train(*made.load(made.data_path))


def low_rank(rank, rows=300, columns=16):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, rank)) @ rng.normal(size=(rank, columns))
    return (x + 0.5 * rng.normal(size=x.shape)) * 10.0 ** rng.integers(-2, 3, columns)


@pytest.mark.parametrize(("rank", "rows", "columns"), [(1, 300, 8), (4, 300, 16), (3, 40, 100)])
def test_the_planted_number_of_components_is_found(rank, rows, columns):
    result = fit(low_rank(rank, rows, columns))
    assert result.facts["components"] == rank
    assert result.checks[0].status == "pass"


def test_shares_and_scores_are_those_of_the_correlation_matrix():
    x = low_rank(3)
    made = project(x)
    results = made.train()
    variances = np.linalg.eigvalsh(np.corrcoef(x.T))[::-1]
    assert results["facts"]["variance_shares"] == pytest.approx(variances[:10] / 16, abs=1e-4)
    scores = made.predict(pl.DataFrame(x)).select("^component_.*$").to_numpy()
    assert np.cov(scores.T, bias=True) == pytest.approx(np.diag(variances[:3]), abs=1e-6)


def test_unrelated_columns_fail_the_check_although_a_category_has_related_levels():
    rng = np.random.default_rng(0)
    words = {name: rng.choice(["yes", "no"], 400) for name in "abc"}
    result = fit(pl.DataFrame(rng.normal(size=(400, 3))).with_columns(**words))
    assert result.checks[0].status == "fail"
    assert "too little in common" in result.verdict[0]


def test_hidden_cells_are_rebuilt_as_least_squares_would():
    made = project(low_rank(2, columns=8)).project()
    data, _ = made.load(made.data_path)
    columns, x = Columns.fit(data, "onehot", 0)
    fitted = PrincipalComponents.fit(columns, x, 5, 0)
    kept, expected = fitted.loadings[:2], 0
    for at in range(8):
        scores = np.linalg.lstsq(np.delete(kept, at, 1).T, np.delete(x, at, 1).T)[0]
        expected += (x[:, at] - kept[:, at] @ scores) ** 2
    assert fitted.errors(data.table)[0, :, 2] == pytest.approx(expected, abs=0.05)
    whitened = Decomposition.fit(columns, x, PCA(2, whiten=True))
    assert whitened.errors(data.table) == pytest.approx(fitted.errors(data.table)[:, :, 2])
    assert whitened.shares == pytest.approx(fitted.shares[:2])


def test_text_components_are_named_by_their_words():
    rng = np.random.default_rng(0)
    themes = ["goal match team coach league", "oven flour butter sugar bake"]
    texts = [" ".join(rng.choice(themes[at % 2].split(), 9)) for at in range(80)]
    result = fit({"note": texts}, data_kind="text", components=1)
    first = result.sections[0].blocks[1].rows[0]
    sides = [
        [any(f'"{w}"' in side for w in theme.split()) for theme in themes] for side in first[2:]
    ]
    assert sorted(sides) == [[False, True], [True, False]]


def test_a_target_only_colours_the_map():
    x = low_rank(2, 100, 5)
    made = project(pl.DataFrame(x).with_columns(grade=x[:, 0] + 1)).edit_setup(target=["grade"])
    assert "grade" not in made.train()["features"]
    assert "highest quarter" in made.report


@pytest.mark.parametrize(
    ("columns", "answers", "said"),
    [(1, {}, "One column cannot be reduced"), (3, {"components": 5}, "give at most 3")],
)
def test_what_cannot_be_done_is_named(columns, answers, said):
    assert said in project(low_rank(1, 50, columns), **answers).run("train", code=2).said


def test_an_owners_decomposition_ships_if_it_is_better_or_alone():
    x, imports = low_rank(3), "from sklearn.random_projection import GaussianRandomProjection"
    made = project(x)
    made.add("models.py", "candidates", 'Candidate("random", GaussianRandomProjection(k))', imports)
    made.add("models.py", "candidates", 'Candidate("white", PCA(k, whiten=True))')
    assert made.edit_setup(models=["random", "white"]).train()["facts"]["shipped"] == "white"
    scores = made.predict(pl.DataFrame(x)).select("^component_.*$").to_numpy()
    assert np.cov(scores.T) == pytest.approx(np.eye(3), abs=1e-6)
    loaded = made.edit_setup(models=["random"]).project()
    assert loaded.train(*loaded.load(loaded.data_path)).facts["shipped"] == "random"


@pytest.mark.slow
def test_one_huge_value_does_not_part_a_column_from_its_pattern():
    rng = np.random.default_rng(0)
    hidden = rng.normal(size=600)
    x = hidden[:, None] + rng.normal(0, 0.4, (600, 6))
    x[[5, 300], [0, 1]] = 1e5
    table = pl.DataFrame(x, list("abcdef"))
    made = Generated.new(table, goal="discover", structure="compression")
    assert made.train()["facts"]["variance_shares"][0] > 0.8
    assert abs(np.corrcoef(made.predict(table)["component_1"], hidden)[0, 1]) > 0.95

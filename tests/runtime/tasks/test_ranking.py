import numpy as np
import polars as pl
import pytest
from sklearn.base import BaseEstimator
from sklearn.metrics import ndcg_score
from sklearn.pipeline import make_pipeline

from advisor_runtime.tasks.ranking.lists import as_matrix
from advisor_runtime.tasks.ranking.metrics import ndcg
from advisor_runtime.tasks.ranking.objective import NDCGLoss
from helpers import Generated


def searches(lists=40, size=8, effect=1.0):
    """Sorted best first within each list, as exports often are."""
    rng = np.random.default_rng(0)
    match, rows = rng.normal(size=lists * size), np.arange(lists * size)
    grade = np.digitize(effect * match + rng.normal(0, 0.5, len(rows)), [0, 0.6, 1.2])
    columns = {"Search": rows % lists, "match": match.round(2), "age": rng.random(len(rows))}
    return pl.DataFrame(columns | {"grade": grade}).sort("grade", descending=True)


def project(table, **answers):
    made = Generated.new(table, output="ranking", target="grade", query="search", **answers)
    return made.edit_setup(split=made.spec["setup"]["split"] | {"folds": 2})


def statuses(results):
    return {check["id"]: check["status"] for check in results["checks"]}


def test_ndcg_matches_scikit_learn_with_ties_and_skips_lists_with_nothing_to_order():
    rng = np.random.default_rng(0)
    gain, scores = rng.integers(4, size=(2, 20, 15)).astype(float)
    gain[0], gain[1] = 0, 2
    part, whole = ndcg(np.arange(300) // 15, gain.ravel(), scores.ravel(), 10).sum(axis=0)
    assert whole == pytest.approx(18)
    assert part / whole == pytest.approx(ndcg_score(gain[2:], scores[2:], k=10))


def test_an_estimator_that_takes_groups_is_given_the_sizes_of_the_lists():
    class Grouped(BaseEstimator):
        def fit(self, x, y, group=None):
            self.given_ = y.tolist(), group.tolist()

    y = as_matrix(np.array([0.0, 2, 1, 0, 1, 3]), np.array([0, 0, 4, 4, 4, 7]))
    fitted = NDCGLoss(10).fit(make_pipeline(Grouped()), np.zeros((6, 1)), y)
    assert fitted[-1].given_ == ([0, 2, 1, 0, 1, 3], [2, 3, 1])


def test_lists_stay_whole_and_scores_order_new_rows():
    table = searches()
    made = project(table)
    results = made.train()
    assert results["features"] == ["match", "age"]
    assert set(results["baselines"]) == {"guess", "linear", "pointwise", "lambdarank"}
    assert statuses(results)["beats-baseline"] == "pass"
    assert "no row or Search is on both sides" in results["checks"][0]["evidence"]
    scored = made.predict(table.drop("Search"))
    assert np.corrcoef(scored["score"], table["grade"])[0, 1] > 0.7
    assert (scored["prediction"] - table["grade"]).abs().mean() < 0.6


def test_the_order_of_the_file_earns_nothing():
    results = project(searches(effect=0)).train()
    assert statuses(results)["beats-baseline"] == "fail"
    assert results["baselines"]["guess"]["ndcg"]["value"] < 0.8


def test_amounts_of_any_size_are_a_relevance():
    table = searches().with_columns(pl.col("grade") * pl.col("age").shuffle(0) * 900)
    assert project(table).train()["baselines"]["lambdarank"]["ndcg"]["value"] > 0.8


@pytest.mark.parametrize(
    ("owner", "tested_on"), [(pl.col("Search") // 2, "who"), (pl.int_range(320) % 50, "Search")]
)
def test_a_group_is_used_only_if_no_list_cuts_across_it(owner, tested_on):
    results = project(searches().with_columns(who=owner), group="who").train()
    assert results["facts"]["tested_on"].endswith(tested_on)
    assert statuses(results)["split-disjoint"] == "pass"
    assert "who" not in results["features"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (pl.col("grade").replace(3, -1), "grade is negative in rows 2, 3"),
        (pl.int_range(320).alias("Search"), "grade differs within 0 of the 320 lists in Search"),
    ],
)
def test_what_cannot_be_ranked_is_named(change, message):
    assert message in project(searches().with_columns(change)).run("train", code=2).said


@pytest.mark.slow
def test_the_place_where_a_row_was_shown_is_no_input():
    rng, place = np.random.default_rng(0), np.tile(np.arange(1, 9), 60)
    table = pl.DataFrame(
        {
            "search": np.repeat(np.arange(60), 8),
            "position": place,
            "match": rng.normal(size=480),
            "grade": 1 * (rng.random(480) < 0.7 / place),
        }
    )
    made = project(table)
    assert statuses(made.train())["beats-baseline"] == "fail"
    assert len(made.predict(table.drop("position"))) == 480
    assert statuses(made.edit_setup(keep=["position"]).train())["beats-baseline"] == "pass"

import re

import numpy as np
import polars as pl
import pytest

from advisor_runtime.tasks.recommendation.interactions import Settings, _liked_from
from helpers import Generated, write


def choices(pull=4.0):
    """Four circles of people. Circle k leans to the films whose number leaves k over."""
    rng = np.random.default_rng(0)
    own = np.equal.outer(np.arange(120) % 4, np.arange(80) % 4)
    picks = np.argsort(-(pull * own + rng.gumbel(size=own.shape)), axis=1)[:, :10].ravel()
    columns = {"Person": np.arange(1_200) // 10, "film": picks, "at": rng.permutation(1_200)}
    return pl.DataFrame(columns)


def project(table, **answers):
    roles = {"user": "person", "item": "film", "time": "at"}
    return Generated.new(table, output="recommendation", **roles | answers)


def statuses(results):
    return {check["id"]: check["status"] for check in results["checks"]}


def suggestions(made, *asked):
    made.run("recommend", *(write("asked.csv", table) for table in asked), "-o", "top.csv")
    return pl.read_csv("top.csv", infer_schema_length=None)


def test_people_get_new_items_of_their_own_circle_and_newcomers_popular_ones():
    table = choices()
    made = project(table)
    assert statuses(made.train()) == {"split-disjoint": "pass", "beats-popular": "pass"}
    top = suggestions(made)
    assert len(top) == 1_200
    assert top.join(table, ["Person", "film"]).is_empty()
    assert (top["Person"] % 4 == top["film"] % 4).mean() > 0.8

    asked = pl.DataFrame({"PERSON": ["new", "fan", "fan", "fan"], "film": [None, 1, 5, 9]})
    top = suggestions(made, asked)
    assert top["Person"].to_list() == ["fan"] * 10 + ["new"] * 10
    assert (top["film"][:10] % 4 == 1).mean() > 0.8
    assert (top["film"][10:] % 4).n_unique() > 2

    best = suggestions(made).filter(Person=7, rank=1)["film"][0]
    rows = pl.DataFrame({"person": ["7", "7", "7", "new"], "film": [best, 0, 999, 0]})
    scored = made.predict(rows)
    assert scored["prediction"].to_list()[:3] == [1, 0, 0]
    assert scored["score"][0] > scored["score"][1]
    assert scored["score"].is_finite().all()


def test_choices_without_taste_do_not_beat_the_popular_items():
    results = project(choices(pull=0)).train()
    assert statuses(results)["beats-popular"] == "fail"


def test_likes_of_items_that_came_later_count_as_misses():
    table = choices().with_columns(pl.col("film") + 100 * (pl.col("at") >= 700) * pl.col("at"))
    assert project(table).train()["metrics"]["ndcg"]["value"] == 0


def test_a_low_rating_is_no_like():
    rng = np.random.default_rng(1)
    hated = pl.DataFrame({"Person": range(100), "film": 500, "at": rng.integers(1_200, size=100)})
    rated = choices().with_columns(stars=rng.integers(4, 6, 1_200))
    made = project(
        pl.concat([rated, hated.with_columns(stars=1)], how="vertical_relaxed"), target="stars"
    )
    assert "stars is 4 or more" in made.run("train").said
    assert 500 not in suggestions(made, pl.DataFrame({"person": ["new"]}))["film"]


@pytest.mark.parametrize(
    ("values", "lowest"), [([0, 0, 1], 1), ([1, 2, 3, 4, 4, 5], 4), ([1, 1, 1, 2, 6], 1)]
)
def test_ratings_are_told_from_amounts(values, lowest):
    assert _liked_from(pl.DataFrame({"y": values}), Settings(target="y")) == lowest


def test_items_that_are_bought_again_are_suggested_again():
    table = pl.concat([choices(pull=0)] * 3).with_columns(at=pl.int_range(3_600).shuffle(0))
    made = project(table)
    assert made.train()["facts"]["shipped"] == "own_history"
    assert (
        len(suggestions(made).join(table.unique(["Person", "film"]), ["Person", "film"])) == 1_200
    )


def test_a_metric_may_look_further_down_than_the_suggestions_go():
    made = project(choices()).add("evaluation.py", "metrics", "recall_at(80)")
    metrics = made.edit_setup(models=["popular"], top=2).train()["metrics"]
    assert metrics["recall"]["value"] < 0.1
    assert metrics["recall_at_80"]["value"] == pytest.approx(1)


def test_a_model_that_scores_no_items_is_named_with_its_line():
    imports = "from sklearn.linear_model import Ridge"
    made = project(choices()).add("models.py", "candidates", 'Candidate("mine", Ridge())', imports)
    assert re.search(r"models.py, line \d+: Ridge does not score", made.run("train", code=2).said)


def test_people_who_each_chose_once_are_refused():
    said = project(choices().with_columns(Person="at")).run("train", code=2).said
    assert "1,200 values of Person" in said

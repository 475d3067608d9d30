"""Nodes and edges: what travels along an edge, and what never does."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

from advisor_runtime.features.neighbourhoods import NEIGHBOURHOOD
from helpers import Generated, advisor, write


def clubs(size=200):
    """Two clubs. A member's own hint is weak, but most of their friends are in their club."""
    rng = np.random.default_rng(0)
    club = np.arange(size) % 2
    ids = np.array([f"m{n}" for n in rng.permutation(size)])
    nodes = {"id": ids, "hint": (0.7 * club + rng.normal(size=size)).round(2), "club": club}
    source = np.repeat(np.arange(size), 5)
    target = 2 * rng.integers(size // 2, size=len(source)) + (
        club[source] ^ (rng.random(len(source)) < 0.05)
    )
    return pl.DataFrame(nodes), pl.DataFrame({"from": ids[source], "to": ids[target]})


def project_of(nodes, edges, **answers):
    write("graph/edges.csv", edges)
    answers = {"target": "club", "network": "none"} | answers
    advisor("new", "project", "--data", write("graph/nodes.csv", nodes), **answers)
    return Generated("project")


def neighbourhoods(project, nodes):
    loaded = project.project().load(write("graph/nodes.csv", nodes))[0]
    return loaded.table[NEIGHBOURHOOD].to_numpy()


def test_neighbours_tell_what_a_node_alone_cannot_and_new_nodes_link_in():
    nodes, edges = clubs()
    project = project_of(nodes, edges)
    assert project.train()["metrics"]["roc_auc"]["value"] > 0.9  # the hint alone gives 0.69
    friends = [nodes.filter(club=club)["id"].head(8) for club in (0, 1)]
    new = pl.DataFrame({"from": ["a"] * 8 + ["b"] * 8, "to": pl.concat(friends)})
    write("edges.csv", pl.concat([edges, new]))
    scored = project.predict(pl.DataFrame({"id": ["a", "b"], "hint": [0.35, 0.35]}))
    assert scored["prediction"].to_list() == [0, 1]


def test_some_known_nodes_are_scored_as_they_are_among_all():
    nodes, edges = clubs()
    project = project_of(nodes, edges)
    project.train()
    everyone, few = project.predict(nodes), project.predict(nodes.tail(3))
    assert few["score"].to_list() == pytest.approx(everyone["score"].tail(3).to_list(), abs=1e-5)


def test_no_label_and_no_leak_reaches_a_neighbour():
    nodes, edges = clubs()
    nodes = nodes.with_columns(badge=pl.col("club") * 3)
    project = project_of(nodes, edges)
    flipped = nodes.with_columns(pl.col("club", "badge").shuffle(seed=0))
    assert np.array_equal(neighbourhoods(project, nodes), neighbourhoods(project, flipped))


def test_with_a_time_no_node_hears_from_a_later_one():
    nodes, edges = clubs()
    nodes = nodes.with_columns(year=2000 + pl.int_range(pl.len()) // 20)
    project = project_of(nodes, edges, time="year")
    late = pl.col("year") == 2009
    swapped = nodes.with_columns(
        hint=pl.when(late).then(pl.col("hint").reverse().over(late)).otherwise("hint")
    )
    before, after = (neighbourhoods(project, table) for table in (nodes, swapped))
    assert np.allclose(before[:180], after[:180], atol=1e-5)
    assert not np.allclose(before[180:], after[180:], atol=1e-5)


def test_a_given_split_is_used():
    nodes, edges = clubs()
    sides = pl.Series("fold", ["Train"] * 60 + ["val"] * 40 + ["TEST"] * 50 + ["unused"] * 50)
    project = project_of(nodes.with_columns(sides), edges).project()
    (trial,) = project.train(*project.load(project.data_path)).outer_folds
    assert (trial.train_rows.max(), trial.test_rows.min(), len(trial.test_rows)) == (101, 102, 50)


def test_an_unknown_node_a_repeated_node_and_absent_edges_are_named():
    nodes, edges = clubs()
    project = project_of(nodes, pl.concat([edges, pl.DataFrame({"from": "m1", "to": "ghost"})]))
    said = project.run("train", code=2).said
    assert "edges.csv" in said
    assert '"ghost" (row 1002)' in said
    write("graph/nodes.csv", pl.concat([nodes, nodes.head(1)]))
    assert "in rows 2 and 202" in project.run("train", code=2).said
    Path("graph/edges.csv").unlink()
    assert "no file called edges" in project.run("train", code=2).said


def test_edges_read_the_same_with_no_header_or_with_a_saved_index():
    nodes, edges = clubs()
    project = project_of(nodes, edges)
    expected = neighbourhoods(project, nodes)
    indexed = edges.rename({"from": "u", "to": "v"}).with_row_index("index")
    for text in (edges.write_csv(include_header=False), indexed.write_csv()):
        write("graph/edges.csv", text)
        assert np.array_equal(neighbourhoods(project, nodes), expected)


def test_numbered_classes_are_no_scale_and_traits_are_not_written_out():
    nodes, edges = clubs()
    project = project_of(nodes.with_columns(club=pl.col("club") + 2 * (pl.col("hint") > 0)), edges)
    assert project.spec["setup"]["output"] == "category"
    project.train()
    assert "(trait" not in project.report

"""Networks that learn from unlabelled rows gain only what they can show, and see no test row."""

import numpy as np
import polars as pl
import pytest
import torch

from advisor_runtime.columns.cells import ROW
from advisor_runtime.supervision.self_supervised import evaluation
from advisor_runtime.supervision.self_supervised.embedding import Embedder, Pretrainer
from advisor_runtime.supervision.semi_supervised import consistency
from helpers import Generated, advisor, write

pytestmark = pytest.mark.slow

EMBEDDINGS = {"goal": "discover", "structure": "embeddings"}
PLENTY = {"labels": "some", "output": "category", "rows": "1m"}


def tangled(rows=400, share=0.25):
    """Six columns that follow one hidden score, and a label that no straight line gives."""
    rng = np.random.default_rng(0)
    hidden = rng.normal(size=rows)
    table = pl.DataFrame(hidden[:, None] + rng.normal(0, 0.4, (rows, 6)), list("abcdef"))
    labels = pl.Series(np.where(np.abs(hidden) > 0.7, "yes", "no"))
    return table.with_columns(y=pl.when(pl.Series(rng.random(rows) < share)).then(labels))


def fit(made, **setup):
    project = made.edit_setup(**{"effort": 0.1} | setup).project()
    data, settings = project.load(project.data_path)
    return project.train(data, settings), data


def statuses(result):
    return {check.id: check.status for check in result.checks}


@pytest.fixture
def fits(monkeypatch):
    """Every pretraining that takes place."""
    found, real = [], Pretrainer._fit
    monkeypatch.setattr(Pretrainer, "_fit", lambda *a: found.append(real(*a)) or found[-1])
    return found


@pytest.mark.parametrize(
    ("answers", "network", "pretext"),
    [
        ({}, "mlp", "MaskedReconstruction"),
        ({"data_kind": "graph"}, "GraphNetwork", "MaskedReconstruction"),
        ({"data_kind": "image"}, "CNN", "Contrastive"),
        ({"data_kind": "signal"}, "TemporalCNN", "Contrastive"),
        ({"data_kind": "signal", "timing": "uneven"}, "Recurrent", "NextStep"),
        ({"data_kind": "signal", "timing": "uneven", "network": "cnn"}, "TemporalCNN", "NextStep"),
        ({"data_kind": "text"}, "column.backbone.body", "Contrastive"),
        ({"data_kind": "text", "pretrained": "no"}, "mlp", "MaskedReconstruction"),
    ],
)
def test_each_kind_of_data_gets_one_network_and_one_task(answers, network, pretext):
    package = Generated.new(**EMBEDDINGS, **answers).root / "project"
    assert f"body = partial({network}," in (package / "network.py").read_text(encoding="utf-8")
    assert f"return {pretext}(" in (package / "pretext.py").read_text(encoding="utf-8")


def test_only_the_route_that_predicts_wraps_a_task():
    alone, wrapping = (
        advisor("advise", "--json", **answers, data_kind="signal").json["setup"]
        for answers in (EMBEDDINGS, PLENTY)
    )
    assert (alone["task"], alone["label_method"]) == ("self_supervised", None)
    assert (wrapping["task"], wrapping["label_method"]) == ("classification", "self_supervised")


def test_embeddings_beat_raw_inputs_and_are_exported():
    made = Generated.new(tangled(), **EMBEDDINGS, target="y").edit_setup(effort=0.2)
    results = made.train()
    assert results["headline"] == "roc_auc"
    assert results["metrics"]["gain_over_raw"]["low"] > 0.1
    assert {check["status"] for check in results["checks"]} == {"pass"}
    assert set(results["baselines"]) == {"raw", "untrained", "combined"}
    exported = made.predict(tangled(30).drop("y"))
    assert exported.columns == [*"abcdef", *(f"embedding_{at}" for at in range(1, 129))]


def test_one_fit_without_the_labelled_rows_serves_every_fold(fits):
    fit(Generated.new(tangled(share=0.15), **EMBEDDINGS, target="y"))
    assert len(fits) == 1
    assert not fits[0].rows.table["y"].count()


@pytest.mark.parametrize("key", ["group", "time"])
def test_no_tested_subject_or_period_is_pretrained_on(key, fits):
    table = tangled().with_columns(place=pl.int_range(400) // 20)
    made = Generated.new(table, **EMBEDDINGS, target="y", **{key: "place"})
    result, data = fit(made, effort=0.02)
    assert len(fits) == len(result.outer_folds) + 1
    for found, fold in zip(fits, result.outer_folds, strict=False):
        tested = data.table.filter(pl.col(ROW).is_in(fold.test_rows.tolist()))["place"]
        seen = found.rows.table["place"]
        assert not set(seen) & set(tested)
        assert key == "group" or seen.max() < tested.min()


@pytest.mark.parametrize(("share", "why"), [(0, "No row has a label"), (0.02, "at least 20")])
def test_without_enough_labels_usefulness_is_not_claimed(share, why):
    result, _ = fit(Generated.new(tangled(share=share), **EMBEDDINGS, target="y"))
    assert result.headline is None
    assert "not measured" in result.verdict[0]
    assert why in result.verdict[0]
    assert statuses(result) == {
        "pretext-learned": "pass",
        "no-collapse": "pass",
        "beats-raw": "skip",
    }


def test_unrelated_columns_fail_the_pretext_check():
    noise = pl.DataFrame(np.random.default_rng(0).normal(size=(400, 6)), list("abcdef"))
    assert statuses(fit(Generated.new(noise, **EMBEDDINGS))[0])["pretext-learned"] == "fail"


def test_collapsed_embeddings_fail_their_checks(monkeypatch):
    real = Embedder.__call__
    monkeypatch.setattr(Embedder, "__call__", lambda *a: 0 * real(*a) + 1)
    table = tangled().with_columns(y=pl.when(pl.col("y").is_not_null()).then(pl.col("a") > 0.5))
    found = statuses(fit(Generated.new(table, **EMBEDDINGS, target="y"), effort=0.02)[0])
    assert found["no-collapse"] == found["beats-raw"] == "fail"
    inputs = np.random.default_rng(0).normal(size=(50, 9))
    assert evaluation.no_collapse(np.outer(inputs[:, 0], np.ones(9)), inputs).status == "fail"


def test_a_category_is_hidden_whole():
    table = pl.DataFrame({"kind": list("pqrs") * 25, "size": np.arange(100) % 7 + 0.5})
    project = Generated.new(table, **EMBEDDINGS).project()
    data, _ = project.load(project.data_path)
    design = project.own("network:design")(data)
    x = design.read(data.table)
    masked = project.own("pretext:pretext")(design, data, x)
    hidden = masked._squares(torch.tensor(x, dtype=torch.float32))[0]
    assert set(hidden[:, 1:].sum(dim=1).tolist()) == {0, 4}


def test_an_altered_copy_keeps_some_of_a_short_recording_or_text():
    crop, view = (
        Generated.new(None, kind, **EMBEDDINGS, data_kind=kind).project().own(f"pretext:{name}")
        for kind, name in [("signal", "crop"), ("text", "view")]
    )
    torch.manual_seed(0)
    windows = torch.zeros(200, 2, 32)
    windows[..., -4:] = 1
    assert set(crop(windows)[:, -1].sum(dim=1).tolist()) == {2, 3, 4}
    texts = view(torch.tensor([[1, 2, 3, 4, -1]] * 200))
    assert (texts[:, 0] == 1).all()
    assert ((texts >= 0).int().diff(dim=1) <= 0).all()


def test_the_next_steps_of_a_wave_are_predicted():
    result, _ = fit(Generated.new(**EMBEDDINGS, data_kind="signal", timing="uneven"))
    assert result.facts["pretext"] == "next_step"
    assert result.metrics["pretext_error_saved"].low > 0


def test_the_route_that_predicts_gives_predictions_and_embeddings():
    made = Generated.new(**PLENTY, data_kind="graph")
    made.add_feature("mine=pl.nth(0).cast(pl.String).str.len_chars()")
    results = made.train()
    assert {"linear", "raw", "untrained", "embeddings"} <= set(results["baselines"])
    assert "gain_over_raw" in results["metrics"]
    assert "mine" in results["features"]
    rows = made.project().sample().whole().drop(ROW)
    assert {"prediction", "score"} <= set(made.predict(rows).columns)
    made.run("embed", "in.csv", "-o", "embedded.csv")
    assert pl.read_csv("embedded.csv").shape == (len(rows), rows.width + 64)
    assert "is the input" in made.run("embed", write("a.csv", rows), "-o", "a.csv", code=2).err


def test_consistency_stands_beside_the_same_network_and_keeps_clear_of_its_tests(monkeypatch):
    calls, real = [], consistency.Consistency.penalty
    monkeypatch.setattr(consistency.Consistency, "penalty", lambda *a: calls.append(a) or real(*a))
    table = tangled(share=0.4).with_columns(person=pl.int_range(400) // 8)
    made = Generated.new(table, target="y", labels="some", network="mlp", group="person")
    split = {"group": ["person"], "validation": "holdout"}
    result, _ = fit(made, methods=[], models=["linear"], split=split)
    assert {"mlp", "consistency"} <= set(result.baselines)
    assert "labelled rows alone, and" in result.verdict[2]
    assert len(calls) == 2
    for *_, t, extra in calls:
        held_out = max(t.folds, key=lambda fold: len(fold.train)).test
        assert not set(extra.table["person"]) & set(t.data.table[held_out]["person"])


def test_only_sure_answers_become_labels():
    labels, sure = consistency.sure_labels(torch.tensor([0.02, 0.6, 0.95]), "binary", 0.9)
    assert labels[sure].tolist() == [0, 1]
    labels, sure = consistency.sure_labels(torch.tensor([[0, 1], [0.5, 0.5]]), "multiclass", 0.9)
    assert labels[sure].tolist() == [1]


@pytest.mark.parametrize(
    "answers", [{"labels": "some", "output": "number"}, {"structure": "anomalies"}]
)
def test_a_table_without_a_network_needs_no_torch(answers):
    assert "torch" not in (Generated.new(**answers).root / "pyproject.toml").read_text()

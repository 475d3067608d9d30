"""Unlabelled rows are learned from only where that clearly helps."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from advisor_runtime.supervision.semi_supervised import self_training
from advisor_runtime.supervision.semi_supervised.label_spreading import LabelSpreading
from imperfect import fitted, hidden, notes, quick, status, with_output
from tables import plain

pytestmark = pytest.mark.slow


def rings(rows=900):
    """Two rings, which no line separates and a few labels barely trace."""
    rng = np.random.default_rng(0)
    y, angle = rng.integers(2, size=rows), rng.uniform(0, 2 * np.pi, rows)
    radius = 1 + y + rng.normal(0, 0.1, rows)
    return pl.DataFrame({"a": radius * np.cos(angle), "b": radius * np.sin(angle), "y": y})


def test_spreading_ships_where_the_unlabelled_rows_show_the_shape():
    result = fitted(quick(hidden(rings(), 0.06), keep="a,b"))
    assert result.facts["shipped"] == "spreading"
    assert result.metrics["error_cut_percent"].low > 0
    assert "unlabelled rows helped" in result.verdict[1]
    assert roc_auc_score(rings()["y"], result.model.model.predict(rings())) > 0.99


def test_the_plain_model_ships_where_they_add_nothing_and_only_true_labels_are_scored():
    table = hidden(plain(600), 0.4)
    setup = {"pseudo_labels": ["all", "confident", "weighted"]}
    result = fitted(quick(table, setup=setup, second_view="B"))
    assert result.facts["shipped"] == "linear"
    assert result.facts["rows_tested"] == table["y"].count()
    assert result.baselines["plain"] == result.baselines["linear"]
    for name in ("self_training", "co_training", "spreading"):
        assert result.baselines[name]["roc_auc"].value > 0.75


@pytest.fixture
def cheating(monkeypatch):
    """Spreading looks perfect on the inner folds, and then predicts backwards."""

    def cheat(self, training, unlabelled):
        backwards = replace(training.fitted("plain").model, adjust=lambda p: 1 - p)
        return training.calibrated(backwards, training.inner_y.clip(0.1, 0.9))

    monkeypatch.setattr(LabelSpreading, "fit_with", cheat)


def test_a_method_that_only_seems_to_win_fails_the_check(cheating):
    result = fitted(quick(hidden(plain(), 0.5), setup={"methods": ["spreading"]}))
    assert status(result, "no-worse-than-plain") == "fail"
    assert "do not confirm" in result.verdict[1]


def test_no_guess_is_made_for_a_group_that_an_inner_fold_tests(monkeypatch):
    pools, overlaps = self_training._pools, []

    def watched(t, extra):
        found, who = pools(t, extra), pl.concat([t.data.table["k"], extra.table["k"]])
        for fold, pool in zip(t.folds, found[:-1], strict=True):
            assert len(pool.unlabelled)
            overlaps.append({*who.gather(fold.test)} & {*who.gather(pool.unlabelled)})
        return found

    monkeypatch.setattr(self_training, "_pools", watched)
    fitted(quick(hidden(plain().with_columns(k=pl.int_range(300) // 4), 0.5), group="k"))
    assert overlaps
    assert not any(overlaps)


def test_unlabelled_rows_of_another_kind_are_named_and_not_learned_from(cheating):
    table = plain(500).with_columns(y=pl.when(pl.col("c") < 0.2).then("y"))
    project = quick(table, setup={"methods": ["spreading"]})
    result = fitted(project)
    assert result.facts["shipped"] == "linear"
    assert "set trust_unlike_rows" in result.verdict[1]
    assert "differ from the labelled ones, most in c" in " ".join(result.verdict)
    assert fitted(project.edit_setup(trust_unlike_rows=True)).facts["shipped"] == "spreading"


@pytest.mark.parametrize("output", ["count", "ordered", "category"])
def test_other_kinds_of_target_can_use_unlabelled_rows(output):
    result = fitted(quick(hidden(with_output(plain(), output), 0.4), output=output))
    assert status(result, "beats-baseline") == status(result, "no-worse-than-plain") == "pass"
    assert "spreading" in result.baselines
    assert ("self_training" in result.baselines) == (output != "count")


def test_a_second_view_must_leave_a_first():
    project = quick(hidden(plain(), 0.5), second_view="a,b,c,colour")
    assert "leave the rest for the first view" in project.run("train", code=2).said


def test_text_works_too():
    project = quick(hidden(notes(), 0.3))
    assert project.spec["diagnosis"]["approach"] == "semi_supervised"
    result = fitted(project)
    assert status(result, "beats-baseline") == "pass"
    assert len(result.baselines) >= 5

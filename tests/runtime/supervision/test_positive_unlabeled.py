"""Learning and scoring when only some yeses are marked, against the hidden truth."""

import numpy as np
import polars as pl
import pytest
from scipy.optimize import check_grad
from sklearn.metrics import roc_auc_score

from advisor_runtime.metrics.classification import accuracy, brier, log_loss
from advisor_runtime.model_selection.objective import Calibrated
from advisor_runtime.supervision.positive_unlabeled import estimators, losses
from advisor_runtime.supervision.positive_unlabeled.metrics import corrected
from helpers import write
from imperfect import fitted, notes, quick, status
from tables import plain

pytestmark = pytest.mark.slow


def marked(table, share=0.4, unmarked=None):
    found = pl.Series(np.random.default_rng(2).random(len(table)) < share) & (table["y"] == 1)
    return table.with_columns(y=pl.when(found).then(1).otherwise(unmarked))


def test_with_a_prevalence_risks_and_the_corrected_auc_match_the_hidden_truth():
    table, fresh = plain(3_000), plain(3_000, seed=1)
    project = quick(marked(table), prevalence=table["y"].mean())
    results, out = project.train(), project.predict(fresh)
    true_auc = roc_auc_score(fresh["y"], out["score"])
    assert out["score"].mean() == pytest.approx(fresh["y"].mean(), rel=0.1)
    assert results["metrics"]["roc_auc"]["value"] == pytest.approx(true_auc, abs=0.04)
    assert set(out["score_is"]) == {"risk"}
    errors = {name: found["brier"]["value"] for name, found in results["baselines"].items()}
    for name in ("elkan_noto", "nnpu", "reliable_negatives", "bagging"):
        assert errors[name] < errors["blank_as_no"] - 0.05
    assert not {"sensitivity", "specificity"} & set(results["metrics"])
    assert "ensitivity" not in project.report


def test_without_one_the_score_is_a_rank_and_a_zero_is_the_same_as_a_blank():
    setup = {"methods": ["elkan_noto"]}
    blanks = fitted(quick(marked(plain(600)), setup=setup))
    zeros = quick(marked(plain(600), unmarked=0), setup=setup, labels="positives_only", folder="z")
    results, out = zeros.train(), zeros.predict(plain(600))
    assert results["metrics"]["roc_auc"]["value"] == blanks.metrics["roc_auc"].value
    assert list(results["metrics"]) == ["roc_auc"]
    assert "`score` is a rank" in results["verdict"][1]
    assert set(out["score_is"]) == {"rank"}
    assert set(out["action"]) == {"review", "dont_act"}
    assert out["score"].quantile(0.25) == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize(
    ("prevalence", "why"), [(0.05, "so it was not used"), (0.9, "would not stand out")]
)
def test_an_impossible_prevalence_fails_its_check(prevalence, why):
    result = fitted(quick(marked(plain(600)), setup={"methods": ["nnpu"]}, prevalence=prevalence))
    check = next(check for check in result.checks if check.id == "prevalence-plausible")
    assert check.status == "fail"
    assert why in check.evidence


def test_a_method_that_ranks_worse_than_blank_as_no_fails_the_check(monkeypatch):
    def backwards(_, training, style):
        model, out_of_fold = estimators.ElkanNoto().fit_scores(training, style)
        return Calibrated(model, lambda scores: 1 - scores), out_of_fold

    monkeypatch.setattr(estimators.NonNegativePU, "fit_scores", backwards)
    result = fitted(quick(marked(plain(600)), setup={"methods": ["nnpu"]}))
    assert result.facts["shipped"] == "nnpu"
    assert status(result, "no-worse-than-plain") == "fail"


def test_marked_by_separates_a_sites_keenness_from_its_risk():
    table = plain(2_000).rename({"colour": "clinic"})
    uneven = marked(table, np.where(table["clinic"] == "red", 0.9, 0.15))
    answers = {"prevalence": table["y"].mean(), "setup": {"methods": ["elkan_noto"]}}
    aucs = {}
    for name, extra in {"naive": {"marked_by": "none"}, "told": {"marked_by": "Clinic"}}.items():
        result = fitted(quick(uneven, folder=name, **answers, **extra))
        aucs[name] = roc_auc_score(table["y"], result.model.model.predict(table))
    assert result.facts["shipped"] == "propensity"
    assert aucs["told"] > aucs["naive"] + 0.05
    assert result.metrics["roc_auc"].value == pytest.approx(aucs["told"], abs=0.05)
    asked = quick(uneven, **answers).run("train", code=2)
    assert "`marked_by` to one of: clinic or none" in asked.said


@pytest.fixture
def reviewed():
    """Only obvious yeses are marked, and 300 of the other rows have been checked."""
    table = plain(1_500)
    obvious = marked(table, np.where(table["a"] > 57, 0.9, 0.02))
    project = quick(obvious, setup={"methods": ["elkan_noto"]})
    project.run("review", "--rows", 300)
    path = project.root / "data/review.csv"
    sheet = pl.read_csv(path)
    rows = sheet["row_in_data"] - 2
    assert obvious["y"].gather(rows).is_null().all()
    sheet = sheet.with_columns(
        verified_answer=pl.Series(["No", "YES"]).gather(table["y"].gather(rows))
    )
    write(path, sheet)
    return project.edit_setup(verified=str(path)), table, sheet, path


def test_a_verified_sample_is_the_judge_where_the_marks_flatter(reviewed):
    project, table, sheet, path = reviewed
    result = fitted(project.add_feature('gap=pl.col("b") - pl.col("c")'))  # not in the sheet
    risks = result.model.model.predict(table.with_columns(gap=pl.col("b") - pl.col("c")))
    metrics, true_auc = result.metrics, roc_auc_score(table["y"], risks)
    assert metrics["roc_auc"].low < true_auc < metrics["roc_auc"].high < 0.9
    assert metrics["prevalence"].low < table["y"].mean() < metrics["prevalence"].high
    assert {"sensitivity", "specificity"} <= set(metrics)
    assert status(fitted(project.edit_setup(prevalence=0.25)), "prevalence-plausible") == "fail"
    assert "may hold answers" in project.run("review", code=2).said
    assert pl.read_csv(path).equals(sheet)


def test_verified_answers_follow_their_rows(reviewed):
    project, _, sheet, _ = reviewed
    data, at = pl.read_csv("data.csv", infer_schema_length=None), sheet["row_in_data"] - 2

    def prevalence(table):
        write("data.csv", table)
        said = project.run("train").said
        return project.results["metrics"]["prevalence"]["value"], said

    before, _ = prevalence(data)
    mended, said = prevalence(data.with_columns(data["b"].clone().scatter(at[0], 5.4321)))
    assert mended == pytest.approx(before, abs=0.005)
    assert "review.csv" not in said
    moved, said = prevalence(pl.concat([data[: at.max()], data[at.max() + 1 :]]).reverse())
    assert moved == pytest.approx(before, abs=0.015)
    assert f"review.csv, row {at.arg_max() + 2}:" in said


def test_a_faulty_review_file_is_refused_with_its_row(reviewed):
    project, _, sheet, path = reviewed
    faults = {
        "row 5: verified_answer must be": sheet.with_columns(
            sheet["verified_answer"].clone().scatter(3, "maybe")
        ),
        "row 302: this row_in_data is there twice": pl.concat([sheet, sheet.head(1)]),
        "changed or reordered": sheet.with_columns(pl.col("a", "b") + 500),
    }
    for message, faulty in faults.items():
        write(path, faulty)
        assert message in project.run("train", code=2).said


@pytest.mark.parametrize("metric", [brier, log_loss, accuracy], ids=lambda metric: metric.name)
def test_a_corrected_metric_recovers_its_value_on_the_hidden_truth(metric):
    rng = np.random.default_rng(0)
    risks = rng.random(50_000)
    y = 1.0 * (rng.random(len(risks)) < risks)
    marks = y * (rng.random(len(y)) < 0.4)
    given = 1.0 * (risks > 0.5) if metric.on_decisions else risks
    assert corrected(metric)(marks / 0.4, given) == pytest.approx(metric(y, given), abs=0.015)
    assert abs(metric(marks, given) - metric(y, given)) > 0.05


def test_elkan_noto_is_only_as_readable_as_its_base():
    project = quick(
        marked(plain(600)), setup={"methods": ["elkan_noto", "nnpu"]}, explainable="yes"
    )
    assert fitted(project).facts["shipped"] == "elkan_noto"
    result = fitted(project.edit("train.py", 'base="blank_as_no"', 'base="trees"'))
    assert result.facts["shipped"] == "nnpu"
    assert "The model, written out" in [section.title for section in result.sections]


def test_too_few_marks_are_refused():
    assert "at least 10 marked" in quick(marked(plain(), 0.02)).run("train", code=2).said


def test_the_hand_written_gradients_are_right(monkeypatch):
    rng, errors = np.random.default_rng(0), []

    def least(cost, start, penalties):
        at = start + rng.normal(size=len(start))
        errors.append(check_grad(lambda w: cost(w)[0], lambda w: cost(w)[1], at))
        return start

    monkeypatch.setattr(losses, "_minimised", least)
    x, marks = rng.normal(size=(40, 3)), 1.0 * (rng.random(40) < 0.2)
    losses.fit_non_negative(x, marks, 0.4, 1)
    losses.fit_propensity(x[:, :2], x[:, 2:], marks, 0.4, 1)
    assert max(errors) < 1e-3


def test_text_works_too():
    project = quick(marked(notes()))
    assert project.spec["diagnosis"]["approach"] == "positive_unlabeled"
    result = fitted(project)
    assert status(result, "beats-baseline") == "pass"
    assert len(result.baselines) >= 5

"""Semi-supervised and positive-unlabeled learning and domain adaptation, on planted truths."""

import contextlib
import pickle
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.optimize import check_grad
from sklearn.metrics import roc_auc_score

from advisor_starter.approaches import semi_supervised
from advisor_starter.approaches.positives import methods, risks
from advisor_starter.approaches.semi import pseudo_labels
from advisor_starter.core import checks
from helpers import Generated, write
from tables import plain


def quick(table, folds=2, setup=None, **answers):
    """A project with only a linear model on its plain ladder, and few folds."""
    project = Generated.new(table, target="y", **answers)
    split = project.spec["setup"]["split"] | {"folds": folds}
    return project.edit_setup(**{"models": ["linear"], "split": split} | (setup or {}))


def fitted(generated):
    """Train without drawing a report."""
    project = generated.project()
    data, settings = project.load(project.data_path)
    with contextlib.chdir(generated.root):
        return project.train(data, settings)


def status(result, name):
    return next(check.status for check in result.checks if check.id == name)


def hidden(table, share):
    shown = pl.Series(np.random.default_rng(1).random(len(table)) < share)
    return table.with_columns(y=pl.when(shown).then("y"))


def rings(rows=900):
    """Two rings, which no line separates and a few labels barely trace."""
    rng = np.random.default_rng(0)
    y, angle = rng.integers(2, size=rows), rng.uniform(0, 2 * np.pi, rows)
    radius = 1 + y + rng.normal(0, 0.1, rows)
    return pl.DataFrame({"a": radius * np.cos(angle), "b": radius * np.sin(angle), "y": y})


def notes(rows=300):
    rng = np.random.default_rng(0)
    y, words = rng.integers(2, size=rows), np.array([f"w{n}x" for n in range(24)])
    text = [" ".join(words[rng.integers(16, size=8) + 8 * side]) for side in y]
    return pl.DataFrame({"note": text, "y": y})


def with_output(table, output):
    level = (table["a"] - 50) / 10 + table["b"] - 5
    step = (level > -0.6).cast(int) + (level > 0.6).cast(int)
    y = {
        "number": 100 + 10 * level + 5 * table["c"].shuffle(0),
        "count": pl.Series(np.random.default_rng(0).poisson(np.exp(1 + level.to_numpy() / 2))),
        "ordered": pl.Series(["low", "medium", "high"]).gather(step),
        "category": pl.Series(["cat", "dog", "bird"]).gather(step),
        "categories": pl.Series(["x", "x;z", "z"]).gather(step),
    }
    return table.with_columns(y=y[output])


# Semi-supervised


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

    def cheat(entry, extra):
        backwards = replace(entry.plain.model, adjust=lambda chances: 1 - chances)
        return backwards, entry.training.inner_y.clip(0.1, 0.9)

    monkeypatch.setattr(semi_supervised, "spread", cheat)


def test_a_method_that_only_seems_to_win_fails_the_check(cheating):
    result = fitted(quick(hidden(plain(), 0.5), setup={"methods": ["spreading"]}))
    assert status(result, "no-worse-than-plain") == "fail"
    assert "do not confirm" in result.verdict[1]


def test_no_guess_is_made_for_a_group_that_an_inner_fold_tests(monkeypatch):
    lessons, overlaps = pseudo_labels._lessons, []

    def watched(t, extra):
        found, who = lessons(t, extra), pl.concat([t.data.table["k"], extra.table["k"]])
        for fold, lesson in zip(t.folds, found[:-1], strict=True):
            assert len(lesson.unlabelled)
            overlaps.append({*who.gather(fold.test)} & {*who.gather(lesson.unlabelled)})
        return found

    monkeypatch.setattr(pseudo_labels, "_lessons", watched)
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


# Positive-unlabeled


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
    brier = {name: found["brier"]["value"] for name, found in results["baselines"].items()}
    for name in methods.METHODS:
        assert brier[name] < brier["blank_as_no"] - 0.05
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
    def backwards(problem):
        model, inner = methods.fit_elkan_noto(problem)
        return methods.Calibrated(model, lambda chances: 1 - chances), inner

    monkeypatch.setitem(methods.METHODS, "nnpu", backwards)
    result = fitted(quick(marked(plain(600)), setup={"methods": ["nnpu"]}))
    assert result.facts["shipped"] == "nnpu"
    assert status(result, "no-worse-than-plain") == "fail"


def test_marked_by_separates_a_sites_keenness_from_its_risk():
    table = plain(2_000).rename({"colour": "clinic"})
    uneven = marked(table, np.where(table["clinic"] == "red", 0.9, 0.15))
    answers = {"prevalence": table["y"].mean(), "setup": {"methods": ["elkan_noto"]}}
    aucs = {}
    for name, extra in {"naive": {}, "told": {"marked_by": "Clinic"}}.items():
        result = fitted(quick(uneven, folder=name, **answers, **extra))
        aucs[name] = roc_auc_score(table["y"], result.model.model.predict(table))
    assert result.facts["shipped"] == "propensity"
    assert aucs["told"] > aucs["naive"] + 0.05
    assert result.metrics["roc_auc"].value == pytest.approx(aucs["told"], abs=0.05)
    warned = fitted(quick(uneven, site="clinic", **answers))
    assert "set marked_by: [clinic]" in " ".join(warned.verdict)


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
    result = fitted(project)
    metrics, true_auc = result.metrics, roc_auc_score(table["y"], result.model.model.predict(table))
    assert metrics["roc_auc"].low < true_auc < metrics["roc_auc"].high < 0.9
    assert metrics["prevalence"].low < table["y"].mean() < metrics["prevalence"].high
    assert {"sensitivity", "specificity"} <= set(metrics)
    assert status(fitted(project.edit_setup(prevalence=0.25)), "prevalence-plausible") == "fail"
    assert "may hold answers" in project.run("review", code=2).said
    assert pl.read_csv(path).equals(sheet)


def test_a_faulty_review_file_is_refused_with_its_row(reviewed):
    project, _, sheet, path = reviewed
    faults = {
        "row 5: verified_answer must be": sheet.with_columns(
            sheet["verified_answer"].clone().scatter(3, "maybe")
        ),
        "row 302: this row_in_data is there twice": pl.concat([sheet, sheet.head(1)]),
        "changed or reordered": sheet.with_columns(pl.col("row_in_data").reverse()),
    }
    for message, faulty in faults.items():
        write(path, faulty)
        assert message in project.run("train", code=2).said


def test_too_few_marks_are_refused():
    assert "at least 10 marked" in quick(marked(plain(), 0.02)).run("train", code=2).said


def test_the_hand_written_gradients_are_right(monkeypatch):
    rng, errors = np.random.default_rng(0), []

    def least(cost, start, penalties):
        at = start + rng.normal(size=len(start))
        errors.append(check_grad(lambda w: cost(w)[0], lambda w: cost(w)[1], at))
        return start

    monkeypatch.setattr(risks, "_least", least)
    x, marks = rng.normal(size=(40, 3)), 1.0 * (rng.random(40) < 0.2)
    risks.fit_non_negative(x, marks, 0.4, 1)
    risks.fit_marking(x[:, :2], x[:, 2:], marks, 0.4, 1)
    assert max(errors) < 1e-3


# Domain adaptation


def site(name, scale=1, shift=0, seed=0, rows=150):
    table = plain(rows, seed).with_columns(k=pl.lit(name), a=scale * pl.col("a") + shift)
    return table.drop("colour")


def adapting(source, there, **answers):
    destination = write("there.csv", there).resolve()
    return quick(source, new_population="yes", destination=destination, **answers)


def four_units():
    units = [(1, 0), (18, 0), (0.2, 40), (5, -300)]
    return pl.concat(site(f"s{n}", *unit, seed=n) for n, unit in enumerate(units))


def test_alignment_mends_other_units_without_a_label_from_the_new_place():
    there = site("new", 60, 2_000, seed=9, rows=400)
    project = adapting(four_units(), there.drop("y", "k").rename(str.upper), site="k")
    results, out = project.train(), project.predict(there)
    assert results["facts"]["shipped"] == "aligned"
    assert roc_auc_score(there["y"], out["score"]) > 0.8
    assert out["score"].mean() == pytest.approx(there["y"].mean(), abs=0.07)
    assert {c["id"]: c["status"] for c in results["checks"]}["destination-evidence"] == "fail"


def test_a_held_out_sites_labels_never_reach_the_model_that_is_adapted_to_it():
    source, there = four_units(), site("new", seed=9).drop("y")
    flipped = source.with_columns(y=pl.when(k="s0").then(1 - pl.col("y")).otherwise("y"))
    found = []
    for name, table in {"first": source, "second": flipped}.items():
        project = adapting(table, there, site="k", folder=name, setup={"methods": ["aligned"]})
        trial = next(t for t in fitted(project).trials if 2 in t.test_rows)
        found.append(trial.predict(source.head(50)))
    assert np.array_equal(*found)
    own = project.project()
    data, settings = own.load(own.data_path)
    first = own.train(data, settings)
    assert checks.fit_ignores_test_rows(own.train, data, settings, first).status == "pass"


def test_without_a_destination_the_plain_model_ships_and_the_rehearsal_is_shown():
    result = fitted(quick(four_units(), new_population="yes", site="k"))
    auc = {name: found["roc_auc"].value for name, found in result.baselines.items()}
    assert result.facts["shipped"] == "linear"
    assert result.metrics["roc_auc"].value == auc["plain"] < auc["aligned"] - 0.05
    assert status(result, "destination-evidence") == "skip"


def test_reweighting_fits_the_part_of_a_curve_where_the_new_place_lies():
    def rows(centre, spread):
        rng = np.random.default_rng(centre)
        a, b = rng.normal(centre, spread, 800), rng.normal(size=800)
        return pl.DataFrame({"a": a, "b": b, "y": a**2 + b + rng.normal(0, 0.5, 800)})

    there = rows(1, 0.6)
    project = adapting(rows(0, 1), there.drop("y"))
    results = project.train()
    assert results["facts"]["shipped"] == "reweighted"
    assert results["metrics"]["error_cut_percent"]["low"] > 0
    assert (project.predict(there)["prediction"] - there["y"]).std() < 0.8 * (
        there["y"] - there["b"]
    ).std()


def test_a_few_labels_recalibrate_and_give_the_score():
    there = site("new", shift=-15, seed=9, rows=400)
    given = hidden(there, 0.25)
    source = pl.concat([site("home", rows=400), there.head(30)])
    project = adapting(source, given, exclude="k", setup={"methods": ["recalibrated"]})
    results = project.train()
    assert results["facts"]["shipped"] == "recalibrated"
    assert results["facts"]["rows_tested"] == given["y"].count()
    assert results["facts"]["source_rows"] == 400  # copies of destination rows are set aside
    assert project.predict(there)["score"].mean() == pytest.approx(there["y"].mean(), abs=0.1)
    assert {c["id"]: c["status"] for c in results["checks"]}["destination-evidence"] == "pass"


@pytest.mark.parametrize("output", ["number", "count", "category", "categories"])
def test_other_kinds_of_target_can_be_adapted(output):
    there = with_output(plain(100, seed=1), output).with_columns(a=pl.col("a") + 20)
    result = fitted(adapting(with_output(plain(200), output), there, output=output))
    assert result.facts["tested_on"] == "the new place"
    assert result.metrics["error_cut_percent"].low > 0
    model = result.model.model
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(there), model.predict(there))


def test_a_faulty_destination_is_named():
    project = adapting(plain(), plain(seed=1).drop("b"))
    said = project.run("train", code=2).said
    assert "In the destination file" in said
    assert 'no column "b"' in said
    write("there.csv", plain())
    assert "not also from the destination" in project.run("train", code=2).said
    write("there.csv", hidden(plain(seed=1), 0.03))
    assert "at least 20 are needed" in fitted(project).verdict[1]


def test_the_sample_does_not_need_the_real_destination():
    project = Generated.new(labels="all", output="category", new_population="yes")
    assert project.edit_setup(destination="absent.csv", models=["linear"]).train()["sample_data"]


# All three


@pytest.mark.parametrize("approach", ["semi_supervised", "positive_unlabeled", "domain_adaptation"])
def test_text_works_too(approach):
    if approach == "domain_adaptation":
        project = adapting(notes()[:150], hidden(notes()[150:], 0.4))
    else:
        project = quick(hidden(notes(), 0.3) if approach == "semi_supervised" else marked(notes()))
    assert project.spec["diagnosis"]["approach"] == approach
    result = fitted(project)
    assert status(result, "beats-baseline") == "pass"
    assert len(result.baselines) >= 5

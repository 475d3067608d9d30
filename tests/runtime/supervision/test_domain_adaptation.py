"""Each way to adapt mends the shift that it is meant for."""

import pickle

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from advisor_runtime.project import method_checks
from advisor_runtime.supervision.domain_adaptation.unsupervised import SiteStandardisation
from helpers import Generated, write
from imperfect import fitted, hidden, notes, quick, status, with_output
from tables import plain

pytestmark = pytest.mark.slow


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
        fold = next(each for each in fitted(project).outer_folds if 2 in each.test_rows)
        found.append(fold.predict(source.head(50)))
    assert np.array_equal(*found)
    own = project.project()
    data, settings = own.load(own.data_path)
    first = own.train(data, settings)
    assert method_checks.fit_ignores_test_rows(own.train, data, settings, first).status == "pass"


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


def test_a_site_of_the_data_with_no_labels_is_the_new_place():
    there = site("new", 60, 2_000, seed=9, rows=400)
    table = pl.concat([four_units(), there.with_columns(y=pl.lit(None, pl.Int64))])
    result = fitted(quick(table, labels="all", new_population="yes", site="k"))
    assert result.facts["shipped"] == "aligned"
    assert result.facts["rows_tested"] == 600
    assert roc_auc_score(there["y"], result.model.model.predict(there)) > 0.8


def test_blanks_confined_to_a_new_site_are_no_case_for_semi_supervised_learning():
    table = pl.concat([site("home", rows=400), site("new", shift=5, seed=9)])
    confined = table.with_columns(y=pl.when(k="home").then("y"))
    project = quick(confined, new_population="yes")
    assert project.spec["diagnosis"]["approach"] == "domain_adaptation"
    assert "reweighted" in fitted(project).baselines
    scattered = quick(hidden(table, 0.7), new_population="yes", folder="scattered")
    assert scattered.spec["diagnosis"]["approach"] == "semi_supervised"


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


def test_the_owners_feature_model_and_tuning_reach_the_destination_file():
    def rows(seed):
        a, b = np.random.default_rng(seed).normal(size=(2, 200))
        return pl.DataFrame({"a": a, "b": b, "y": (a * b > 0.3 * np.sin(50 * a)).astype(int)})

    project = adapting(rows(0), rows(1), setup={"methods": ["pooled"]})
    project.add_feature('product=pl.col("a") * pl.col("b")')
    bayes = "from sklearn.naive_bayes import GaussianNB"
    project.add("models.py", "candidates", 'Candidate("bayes", GaussianNB())', bayes)
    project.edit("train.py", "local_share=0.5),", 'local_share=0.5), grid={"local_share": [1, 2]},')
    result = fitted(project.edit_setup(models=["linear", "bayes"]))
    assert result.facts["tested_on"] == "the new place"
    for name in ("linear", "bayes", "source_only", "pooled"):
        assert result.baselines[name]["roc_auc"].value > 0.8
    project.edit("train.py", '"local_share": [1, 2]', '"local_share": ["half"]')
    assert "train.py, line" in project.run("train", code=2).said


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


def test_text_works_too():
    project = adapting(notes()[:150], hidden(notes()[150:], 0.4))
    assert project.spec["diagnosis"]["approach"] == "domain_adaptation"
    result = fitted(project)
    assert status(result, "beats-baseline") == "pass"
    assert len(result.baselines) >= 5


def test_one_labelled_site_is_split_within_itself():
    there = site("new", shift=5, seed=9).with_columns(y=pl.lit(None, pl.Int64))
    table = pl.concat([site("home", rows=400), there])
    project = quick(table, new_population="yes", site="k")
    results = project.train()
    assert project.checks()["fit-isolated"]["status"] == "pass"
    assert results["facts"]["rows_tested"] == 400
    assert "all come from one k" in " ".join(results["verdict"])
    assert [c["status"] for c in results["checks"] if c["id"] == "split-disjoint"] == ["pass"]


@pytest.mark.parametrize(
    ("place", "answers", "tested_on"),
    [("machine", {}, "a later"), ("k", {"site": "k"}, "a later"), ("k", {"site": "k"}, "session")],
)
def test_recordings_from_one_place_keep_neighbouring_windows_apart(place, answers, tested_on):
    step = np.arange(6_400)
    y = step // 64 % 2
    x = np.sin(step * (0.4 + 0.4 * y)) + np.random.default_rng(0).normal(0, 0.3, len(step))
    table = pl.DataFrame({place: np.where(step < 4_800, "home", "new"), "x": x, "y": y})
    table = table.with_columns(y=pl.when(pl.col(place) == "home").then("y"))
    if tested_on == "session":
        table = table.with_columns(session=step // 400)
    project = quick(table, data_kind="signal", labels="all", new_population="yes", **answers)
    result = fitted(project)
    assert tested_on in result.facts["tested_on"]
    assert status(result, "split-disjoint") == status(result, "beats-baseline") == "pass"


def test_many_unlabelled_rows_are_adapted_to_once(monkeypatch):
    seen, adapt = [], SiteStandardisation.adapt
    monkeypatch.setattr(SiteStandardisation, "adapt", lambda *a: seen.append(a[3]) or adapt(*a))
    there = hidden(site("new", 60, 2_000, seed=9, rows=1_200), 0.1)
    project = adapting(site("home", rows=400), there, setup={"methods": ["aligned"]})
    assert fitted(project).facts["shipped"] == "aligned"
    assert [rows.table["y"].count() for rows in seen] == [0]

"""Traps that the data shows, and what an unattended run does about them."""

import numpy as np
import polars as pl
import pytest

from helpers import Generated, advisor, write
from tables import plain, trapped

SERIOUS = {"target_leak", "repeated_entities", "time_drift", "selective_labels", "positives_only"}


def findings(table, **answers):
    found = advisor("inspect", write("t.csv", table), "--json", **{"target": "y"} | answers).json
    return [
        (finding["id"], column)
        for finding in found["findings"]
        for column in finding["columns"] or [None]
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("trap", "finding", "columns"),
    [
        *(
            (f"leak_{how}", "target_leak", ["k"])
            for how in ("by_value", "by_word", "by_blank", "of_number", "with_echo", "in_a_note")
        ),
        *((trap, "target_leak", ["k", "k2"]) for trap in ("two_leaks", "sum", "product")),
        *(
            (f"entity_by_{how}", "repeated_entities", ["k"])
            for how in ("fingerprint", "word", "outcome")
        ),
        *(
            (f"drift_{how}", "time_drift", ["k"])
            for how in ("of_rate", "of_cause", "by_timestamp", "by_year")
        ),
        *((code, "sentinel_values", ["k"]) for code in ("zero", "minus_one", "nines")),
        ("sites", "site_shift", ["k"]),
        ("selective", "selective_labels", ["k"]),
        ("positives", "positives_only", ["y"]),
        ("missing_by_target", "informative_missing", ["k"]),
        ("sparse", "informative_missing", ["k"]),
        ("rare", "imbalance", ["y"]),
        ("copies", "duplicate_rows", [None]),
        ("copies", "identifier", ["k"]),
        ("emails", "personal_data", ["k"]),
    ],
)
def test_a_trap_is_found_from_values_alone(trap, finding, columns, seed):
    found = findings(trapped(trap, seed=seed))
    expected = {(finding, column) for column in columns}
    assert expected <= set(found)
    assert {pair for pair in found if pair[0] in SERIOUS} <= expected


@pytest.mark.parametrize("seed", range(10))
def test_a_clean_table_raises_nothing(seed):
    assert findings(trapped("none", 2_200, seed)) == []


def test_too_many_columns_for_the_rows():
    wide = plain(60).hstack(pl.DataFrame(np.random.default_rng(0).normal(size=(60, 200))))
    assert findings(wide) == [("too_few_rows", None)]


def test_strong_honest_measurements_are_no_leak():
    rng = np.random.default_rng(0)
    kind, size = rng.integers(3, size=600), rng.normal(size=600)
    parts = {
        f"m{n}": (gap * kind + size + 0.5 * rng.normal(size=600)).round(1)
        for n, gap in enumerate([4, 3.5, 1.5, 0.5])
    }
    table = pl.DataFrame(parts | {"y": np.array(["p", "q", "r"])[kind]})
    assert "target_leak" not in dict(findings(table))


def test_a_category_that_matters_and_a_block_of_plain_rows_are_no_entity():
    rng = np.random.default_rng(0)
    job = rng.zipf(1.5, 3_000).clip(max=30)
    y = (rng.normal(size=31)[job] + rng.logistic(size=3_000) > 0).astype(int)
    table = plain(3_000).with_columns(job=pl.Series([f"job {n}" for n in job]), y=y)
    table = pl.concat([table, table.head(1).sample(2_000, with_replacement=True)])
    assert not {name for name, _ in findings(table)} & SERIOUS


def test_personal_values_are_never_printed_or_stored():
    table = trapped("emails", 300)
    assert "example.org" not in advisor("inspect", write("t.csv", table), target="y").said
    assert "example.org" not in str(Generated.new(table, target="y").spec)


def setup(trap, **answers):
    return advisor(
        "advise", "--json", "--data", write("t.csv", trapped(trap)), target="y", **answers
    ).json["setup"]


def test_the_safe_choice_is_taken_and_can_be_overruled():
    assert setup("entity_by_word")["split"]["group"] == ["k"]
    assert setup("entity_by_word", group="none")["split"]["group"] == "none"
    assert setup("drift_of_cause")["split"]["time"] == "k"
    assert setup("drift_of_cause", time="none")["split"]["time"] == "none"
    assert setup("leak_by_value")["left_out"] == {"k": "suspected leak"}
    assert setup("leak_by_value", keep="K")["left_out"] == {}
    assert setup("selective")["left_out"] == {"k": "shows who was labelled"}
    assert setup("nines")["columns"]["k"]["blanks"] == [999]
    assert "blanks" not in setup("nines", keep="k")["columns"]["k"]
    assert setup("positives")["approach"] == "positive_unlabeled"


def test_a_guess_from_the_data_is_an_assumption_that_strict_refuses():
    data = write("t.csv", trapped("entity_by_word"))
    assert "group: k" in advisor("advise", "--strict", "--data", data, target="y", code=2).err


def quick(table, models=("linear",), **answers):
    return Generated.new(table, target="y", **answers).edit_setup(models=list(models))


def test_the_report_shows_what_a_leak_would_have_claimed():
    project = quick(trapped("leak_by_value", 600))
    results = project.train()
    assert results["metrics"]["roc_auc"]["value"] < 0.9
    assert results["baselines"]["naive"]["roc_auc"]["value"] > 0.97
    assert "Left out: k (suspected leak). With it, AUC would be 0.9" in " ".join(results["verdict"])
    assert "What the care was worth" in project.report


def test_under_drift_the_rung_that_favours_recent_rows_ships():
    results = quick(trapped("drift_by_timestamp"), ["linear", "recent"]).train()
    assert results["facts"]["shipped"] == "recent"
    assert (
        results["baselines"]["recent"]["roc_auc"]["value"]
        > results["baselines"]["linear"]["roc_auc"]["value"] + 0.1
    )


@pytest.mark.parametrize(("label", "parts"), [("{0}Q{1}", 4), ("Q{1} {0}", 4), ("{0}-W{1}", 52)])
def test_drift_over_labelled_periods_is_found_and_tested_forward(label, parts):
    table = trapped("drift_by_timestamp")
    steps = (table["k"].rank("ordinal").to_numpy() - 1) * 3 * parts // len(table)
    labels = [label.format(2021 + step // parts, step % parts + 1) for step in steps]
    project = quick(table.with_columns(k=pl.Series(labels)))
    assert project.spec["setup"]["split"]["time"] == "k"
    assert "group" not in project.spec["setup"]["split"]
    assert "a later k" in project.train()["facts"]["tested_on"]
    own = project.project()
    assert own.train(*own.load(None)).headline == "roc_auc"  # the sample has periods too


def test_with_blank_labels_the_verdict_says_for_whom_the_score_holds():
    table = trapped("selective", 600)
    results = quick(table).train()
    assert results["facts"]["rows_used"] == table["y"].count()
    assert "k" not in results["features"]
    assert "The score holds for rows like" in " ".join(results["verdict"])


@pytest.mark.parametrize("column", ["c", "new"])
def test_a_leak_that_arrives_later_stops_training_and_keeps_the_last_model(column):
    project = quick(plain(600))
    project.train()
    before = {
        name: (project.root / name).read_bytes()
        for name in ("spec.yaml", "models/model.pkl", "reports/results.json")
    }
    write("data.csv", plain(600).with_columns(trapped("leak_by_value", 600)["k"].alias(column)))
    said = project.run("train", code=1).err
    assert f"exclude: [{column}]" in said
    assert f"known_in_time: [{column}]" in said
    assert before == {name: (project.root / name).read_bytes() for name in before}
    assert column not in project.edit_setup(exclude=[column]).train()["features"]
    assert column in project.edit_setup(exclude=[], keep=[column]).train()["features"]


def test_repeats_in_a_file_that_the_spec_never_saw_stop_training():
    project = Generated.new(labels="all", output="category", target="y")
    assert (
        "group: [k]"
        in project.run("train", "--data", write("d.csv", trapped("entity_by_word")), code=1).err
    )
    project.edit_setup(split={"group": "none"}, models=["linear"]).run("train", "--data", "d.csv")


def test_a_sentinel_that_arrives_later_is_read_as_blank():
    project = quick(plain(600))
    write(
        "data.csv",
        plain(600).with_columns(a=pl.when(pl.int_range(600) % 5 > 0).then("a").otherwise(-999)),
    )
    assert project.train()["metrics"]["roc_auc"]["value"] > 0.78


def test_a_sentinel_in_a_numeric_target_is_no_label():
    y = (
        pl.when(pl.int_range(300) % 10 > 0)
        .then(pl.col("a") + 9 * pl.col("c").shuffle(0))
        .otherwise(-999)
    )
    table = plain().with_columns(y=y)
    asked = advisor("new", "project", "--data", write("data.csv", table), target="y", code=2)
    assert "`missing_codes`" in asked.err
    results = quick(table, missing_codes="y").train()
    assert results["facts"]["rows_used"] == 270
    assert results["metrics"]["rmse"]["value"] < 12


def test_a_stated_group_does_not_hide_the_entity_that_repeats():
    table = plain(100).with_columns(pl.col("y").shuffle(1), pid=pl.int_range(100))
    table = pl.concat([table] * 5).with_columns(
        c=pl.int_range(500).shuffle(0) / 7, visit=pl.int_range(500)
    )
    assert quick(table, ["trees"], group="visit").train()["metrics"]["roc_auc"]["value"] < 0.65


def test_a_label_delay_uses_the_only_date():
    assert setup("none", label_delay=90)["split"]["time"] == "k"


def test_a_leak_is_found_when_only_yeses_are_marked():
    table = trapped("leak_by_value").with_columns(y=pl.when(pl.col("y") == 1).then(1))
    assert {("target_leak", "k"), ("positives_only", "y")} <= set(findings(table))


def finding_ids(table):
    findings = advisor("inspect", write("t.csv", table), "--json").json["findings"]
    return [(finding["id"], *finding["columns"]) for finding in findings]


@pytest.mark.parametrize("name", ["patient_id", "driverId"])
def test_a_repeating_id_is_an_entity_by_its_name_alone(name):
    table = pl.DataFrame({name: np.arange(600) % 120, "x": np.random.default_rng(0).random(600)})
    assert ("repeated_entities", name) in finding_ids(table)


def test_copies_of_a_text_are_found_under_different_ids():
    texts = [f"this is message number {at % 280} of the day" for at in range(300)]
    assert ("duplicate_rows",) in finding_ids(pl.DataFrame({"id": range(300), "text": texts}))


def test_names_that_all_end_alike_are_not_peoples():
    towns = [
        f"{start}{end}"
        for start in ("Ash", "Elm", "Oak", "Fir")
        for end in ("by", "ton", "ham", "ley")
    ]
    table = plain(160).with_columns(
        name=pl.Series([f"{town} General Hospital" for town in towns] * 10)
    )
    assert ("personal_data", "name") not in finding_ids(table)
    people = pl.Series(
        [f"{first} {last}" for first, last in zip(towns, towns[::-1], strict=True)] * 10
    )
    assert ("personal_data", "name") in finding_ids(table.with_columns(name=people))


def test_seconds_beside_clock_times_raise_no_doubt_about_the_decimal_mark():
    cells = [f"1:{at % 50 + 10}.250" if at % 3 == 0 else f"{at % 50 + 1}.478" for at in range(300)]
    columns = advisor(
        "inspect", write("t.csv", plain().with_columns(gap=pl.Series(cells))), "--json"
    )
    assert {c["name"]: c["kind"] for c in columns.json["columns"]}["gap"] in ("number", "category")

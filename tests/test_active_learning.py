from pathlib import Path

import numpy as np
import polars as pl
import pytest

from helpers import Generated, snapshot, write


def pool(rows=600):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, rows)).round(3)
    return pl.DataFrame({"a": a, "b": b, "tag": rng.choice(["=1+1", "x\ny", "z"], rows)})


def oracle(output="two"):
    total = pl.col("a") + pl.col("b")
    rest = pl.when(total < -1).then(pl.lit("low")).otherwise(pl.lit("mid"))
    return {
        "two": pl.when(total > 1).then(pl.lit("high")).otherwise(pl.lit("low")),
        "several": pl.when(total > 1).then(pl.lit("high")).otherwise(rest),
        "number": (10 * total + pl.col("a") ** 2).round(1),
    }[output]


def project(monkeypatch, table, **answers):
    usual = {"labels": "none", "can_label": "yes", "output": "category", "target": "level"}
    made = Generated.new(table, **usual | answers)
    made.edit_setup(test_size=80, batch_size=15, models=["linear"], split={"folds": 2})
    monkeypatch.chdir(made.root)
    return made


def latest():
    return max(Path("labels").glob("batch-*.csv"))


def fill(label=None):
    sheet = pl.read_csv(latest()).with_columns(level=oracle() if label is None else label)
    write(latest(), sheet)
    return sheet


def exported(made):
    made.run("label", "--export", "all.csv")
    return pl.read_csv("all.csv", infer_schema_length=None).drop_nulls("level")


@pytest.mark.parametrize("output", ["two", "several", "number"])
def test_the_loop_runs_from_no_labels_to_a_curve(monkeypatch, output):
    answers = {"output": "number"} if output == "number" else {"outcomes": output}
    made = project(monkeypatch, pool(), **answers)
    assert "drawn at random as the test set" in made.run("label").said
    assert "'=1+1" in latest().read_text()
    sheets = []
    for _ in range(5):
        sheets.append(fill(oracle(output)))
        made.run("label")
    assert [len(sheet) for sheet in sheets] == [80, 15, 15, 15, 15]
    assert pl.concat(sheets)["label_id"].n_unique() == len(exported(made)) == 140

    results = made.train()
    assert (results["facts"]["rows_tested"], results["facts"]["rows_used"]) == (80, 140)
    assert "gain_over_random" in results["metrics"]
    assert {c["id"]: c["status"] for c in results["checks"]}["beats-baseline"] == "pass"
    if output == "two":
        checks = made.checks()
        for name in ("fit-isolated", "repeatable", "reload-parity", "no-worse-than-plain"):
            assert checks[name]["status"] == "pass"
        gaps = [(sheet["a"] + sheet["b"] - 1).abs().mean() for sheet in sheets]
        assert gaps[-1] < gaps[0] / 2


def test_before_any_label_there_is_no_score(monkeypatch):
    made = project(monkeypatch, pool().with_columns(level=None))
    results = made.train()
    assert results["headline"] is None
    assert "Run `label`" in results["reason"]


def test_test_labels_have_no_say_in_what_is_picked(monkeypatch, tmp_path):
    picks = []
    for folder, test_label in {"true": oracle(), "false": oracle().shuffle(0)}.items():
        monkeypatch.chdir(tmp_path)
        made = project(monkeypatch, pool(), folder=folder)
        for label in (test_label, oracle(), oracle()):
            made.run("label")
            sheet = fill(label)
        picks.append(sheet["label_id"].to_list())
    assert picks[0] == picks[1]


def test_a_bad_file_is_named_by_line_and_nothing_is_lost(monkeypatch):
    made = project(monkeypatch, pool())
    made.run("label")
    fill()
    made.run("label")
    sheet = fill()
    sheet[1, "level"], sheet[4, "label_id"] = "hihg", "r123"
    write(latest(), pl.concat([sheet, sheet[0].with_columns(level=pl.lit("skip"))]))
    before = snapshot("labels")
    said = made.run("label", code=2).said
    assert 'batch-002.csv, line 3: "hihg" is not a class. Did you mean "high"?' in said
    assert 'batch-002.csv, line 6: "r123" is not the label_id' in said
    assert "batch-002.csv, line 17: an earlier line gives" in said
    assert "label_id" in made.run("label", write("other.csv", pool()), code=2).said
    assert snapshot("labels") == before


def test_partial_work_corrections_and_skips_only_add_to_the_record(monkeypatch):
    made = project(monkeypatch, pool())
    made.run("label")
    sheet = fill(pl.when(pl.int_range(pl.len()) < 50).then(oracle()))
    assert "30 to label" in made.run("label").said
    before = snapshot("labels")

    flipped = {"high": "low", "low": "high"}[sheet[0, "level"]]
    fix = sheet[0].with_columns(level=pl.lit(flipped), tag=pl.lit("é")).write_csv(separator=";")
    assert "1 of them corrections" in made.run("label", write("fix.csv", fix.encode("cp1252"))).said
    assert "Saved" not in made.run("label").said  # the open batch does not undo the correction
    assert exported(made).filter(a=sheet[0, "a"], b=sheet[0, "b"])["level"].item() == flipped

    rest = sheet.tail(30).with_columns(level=pl.lit("Skip"))
    assert "15 to label" in made.run("label", write("rest.csv", rest)).said
    assert before.items() <= snapshot("labels").items()
    latest().unlink()
    made.run("label")
    assert latest().name == "batch-002.csv"


def test_labels_follow_their_rows_when_the_file_changes(monkeypatch):
    made = project(monkeypatch, pool())
    made.run("label")
    gone = fill()[0]
    made.run("label")
    changed = pool().reverse().with_columns(new=1).remove(a=gone["a"].item(), b=gone["b"].item())
    write("../data.csv", changed)
    labelled = exported(made)
    assert len(labelled) == 79
    assert labelled["level"].equals(labelled.select(oracle()).to_series())
    assert "1 saved labels match no row" in " ".join(made.train()["verdict"])

    write(min(Path("labels/saved").iterdir()), "{")
    assert "is damaged" in made.run("label", code=2).said


def test_labels_in_the_file_are_used_and_not_asked_for_again(monkeypatch):
    table = pool().with_columns(level=pl.when(pl.int_range(pl.len()) % 4 == 0).then(oracle()))
    made = project(monkeypatch, table, labels="some")
    assert made.train()["facts"]["rows_tested"] == 150
    made.run("label")
    asked = fill()
    assert 40 < len(asked) < 80
    made.run("label")
    results = made.train()
    assert results["facts"]["rows_tested"] == 80
    assert results["facts"]["rows_used"] == 150 + len(asked)

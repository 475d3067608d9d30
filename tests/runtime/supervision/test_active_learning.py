import hashlib
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from advisor_runtime.columns.privacy import alias
from helpers import Generated, snapshot, write
from released_projects import released

pytestmark = pytest.mark.slow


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


def test_the_query_strategy_is_the_owners_and_a_faulty_batch_is_never_recorded(monkeypatch):
    made = project(monkeypatch, pool())
    for _ in range(2):
        made.run("label")
        fill()
    largest = 'return np.argsort(-pool.unlabelled.table["a"].to_numpy())[:5]'
    made.edit("query_strategy.py", "labelled, unl", "return [0, 0]\n    labelled, unl")
    assert "query_strategy.py, line" in made.run("label", code=2).said
    assert (latest().name, len(exported(made))) == ("batch-002.csv", 95)
    made.edit("query_strategy.py", "return [0, 0]", largest).run("label")
    assert len(sheet := fill()) == 5
    assert sheet["a"].min() > pool()["a"].quantile(0.97)


def test_no_edit_of_the_features_parts_a_label_from_its_row(monkeypatch):
    made = project(monkeypatch, pool()).add_feature('total=pl.col("a") + pl.col("b")')
    made.run("label")
    assert fill().columns == ["label_id", "level", "a", "b", "tag"]
    made.run("label")
    before = exported(made)
    shutil.rmtree("labels/saved/rows")
    for path in Path("labels").glob("batch-*.csv"):
        path.unlink()
    made.edit("features.py", 'total=pl.col("a") + pl.col("b")', 'a=2 * pl.col("a"), c=pl.col("b")')
    made.edit("features.py", "rows.with_columns", 'rows.drop("tag").with_columns')
    assert len(before) == 80
    assert exported(made).equals(before)


def test_labels_from_the_released_version_open_whole():
    old = released("labelling")
    spec = Generated(old).spec
    made = Generated.new(**spec["answers"] | {"data": old / spec["setup"]["data"]})
    shutil.copytree(old / "labels/saved", made.root / "labels/saved")
    results = (
        made.edit_setup(test_size=80)
        .add_feature("mine=pl.nth(0).cast(pl.String).str.len_chars()")
        .train()
    )
    assert (results["facts"]["rows_tested"], results["facts"]["rows_used"]) == (80, 105)
    assert "unmatched_labels" not in results["facts"]


def test_a_class_that_the_spec_withholds_is_accepted_by_its_real_name(monkeypatch):
    ann, bo = "ann@example.com", "bo@example.com"
    made = project(monkeypatch, pool()).edit_setup(classes=[alias(ann), alias(bo)])
    assert "withheld-" not in made.run("label").said
    for wrong in ("cy@example.com", alias(ann)):
        fill(pl.lit(wrong))
        assert f'"{wrong}" is not a class' in made.run("label", code=2).said
    fill(pl.lit(ann))
    made.run("label")
    fill(pl.lit(bo.upper()))
    made.run("label")
    assert exported(made)["level"].value_counts(sort=True).rows() == [(ann, 80), (bo.upper(), 15)]


def tracked(monkeypatch, table, **answers):
    """A project in which 80 rows have labels, each of which is its row's place in `table`."""
    made = project(monkeypatch, table, output="number", **answers)
    made.run("label")
    sheet = fill(pl.int_range(pl.len()))
    made.run("label")
    made.run("label", "--export", "all.csv")
    order = pl.read_csv("all.csv", infer_schema_length=None)["level"]
    assert order.count() == len(sheet) == 80
    for path in Path("labels").glob("batch-*.csv"):  # as in a fresh clone
        path.unlink()
    return made, table.with_columns(truth=order)


def follows(made, table):
    """Whether, with this as the data, each row gets the label under `truth` and no other."""
    write("../data.csv", table.drop("truth"))
    made.run("label", "--export", "all.csv")
    found = pl.read_csv("all.csv", infer_schema_length=None)["level"]
    return found.cast(pl.Int64).to_list() == table["truth"].to_list()


def edited(table, label, **cells):
    here = pl.col("truth") == label
    return table.with_columns(
        pl.when(here).then(pl.lit(value)).otherwise(name).alias(name)
        for name, value in cells.items()
    )


def reviews(rows=300):
    words = np.random.default_rng(0).integers(500, size=(rows, 12))
    return pl.Series("note", [" ".join(f"w{n}" for n in row) for row in words])


def with_ids(table):
    return table.with_columns(customer_id=pl.int_range(pl.len()) + 7_000)


TABLES = {
    "usual": pool,
    "two columns": lambda: pool().select("a", "b"),
    "coarse": lambda: pool().with_columns(pl.col("b").round(), c=pl.col("a").shuffle(0).round()),
    "wide": lambda: pool().hstack(pl.DataFrame(np.random.default_rng(1).normal(size=(600, 60)))),
    "identified": lambda: with_ids(pool()),
}


@pytest.mark.parametrize("shape", TABLES)
def test_labels_follow_corrections_and_a_recoded_column(monkeypatch, shape):
    made, table = tracked(monkeypatch, TABLES[shape]())
    assert follows(made, table := edited(table, 3, a=9.5))
    assert follows(made, table := edited(table, 3, b=8.5))
    assert follows(made, table := table.with_columns(pl.col("a") * 100 + 1))
    more = TABLES[shape]().head(50).with_columns(pl.col("b") + 20, truth=None)
    more = more.with_columns(pl.col("^customer_id$") + 1_000)
    assert follows(made, table := pl.concat([table, more], how="vertical_relaxed").sort("b"))
    assert follows(made, edited(table, 3, a=None))


def test_a_label_follows_a_row_that_is_corrected_and_sorted_while_its_batch_is_out(monkeypatch):
    made = project(monkeypatch, table := pool(), output="number")
    made.run("label")
    first = fill(pl.int_range(pl.len()))[0]
    here = (pl.col("a") == first["a"].item()) & (pl.col("b") == first["b"].item())
    write(
        "../data.csv", table.with_columns(tag=pl.when(here).then(None).otherwise("tag")).sort("a")
    )
    made.run("label")
    assert exported(made).filter(here)["level"].item() == 0
    assert made.train()["facts"]["rows_tested"] == 80


def test_a_label_never_passes_to_a_twin_or_to_a_new_row_and_is_named(monkeypatch):
    twins = pl.concat([pool(300).with_columns(tag=pl.lit(tag)) for tag in "xy"])
    made, table = tracked(monkeypatch, twins)
    swapped = table.with_columns(pl.col("tag").replace({"x": "y", "y": "z"}))
    assert follows(made, swapped)
    first = swapped.drop_nulls("truth")[0]
    similar = first.with_columns(a=9.5, truth=None)
    table = pl.concat([swapped.remove(truth=first["truth"].item()), similar])
    assert follows(made, table)
    assert follows(made, table.reverse())
    results = made.train()
    (lost,) = results["facts"]["unmatched_labels"]
    assert lost in " ".join(results["verdict"])
    assert lost in made.run("label").said
    assert follows(made, swapped)


def test_an_identifier_says_which_row_is_which(monkeypatch):
    made, table = tracked(monkeypatch, with_ids(pool()))
    assert follows(made, table := edited(table, 3, a=9.5, b=8.5))
    assert follows(made, table := edited(table, 4, a=7.5, b=6.5).sort("a"))
    assert follows(made, table := edited(table, 5, customer_id=1, truth=None))
    assert follows(made, table := with_ids(table))
    assert follows(made, with_ids(table.remove(truth=table["truth"].drop_nulls()[-1])))


@pytest.mark.parametrize("identified", [False, True])
def test_a_corrected_text_keeps_its_label_and_another_text_does_not(monkeypatch, identified):
    table = reviews().to_frame()
    made, table = tracked(monkeypatch, with_ids(table) if identified else table, text="note")
    note = table.filter(truth=3)["note"].item()
    assert follows(made, edited(table, 3, note=f"oh {note}"))
    assert follows(made, edited(table, 3, note=f"oh {note} indeed"))
    other = {"customer_id": 1} if identified else {}
    assert follows(made, edited(table, 3, note="nothing like it at all", truth=None, **other))


def test_no_saved_hash_is_that_of_one_cell(monkeypatch):
    hashed, sha256 = {}, hashlib.sha256

    def noting(data=b""):
        hashed[sha256(data).hexdigest()[:12]] = data
        return sha256(data)

    monkeypatch.setattr(hashlib, "sha256", noting)
    tracked(monkeypatch, with_ids(pool().select("a")))
    saved = b"".join(snapshot("labels/saved").values()).decode()
    sources = [data.decode() for digest, data in hashed.items() if digest in saved]
    assert len(sources) > 200
    for source in sources:
        parts = [part for part in source.split("\n")[1:] if part not in ("", "0")]
        assert len(parts) > 1 or len(parts[0]) == 64, source


def test_a_ledger_of_ids_alone_opens_and_is_protected_from_then_on(monkeypatch):
    made, table = tracked(monkeypatch, pool())
    shutil.rmtree("labels/saved/rows")
    assert made.train()["facts"]["rows_tested"] == 80
    assert follows(made, edited(table, 3, a=9.5))


def test_the_batch_files_place_labels_when_columns_come_to_be_read_differently(monkeypatch):
    days = pl.Series(np.datetime64("2020-01-01") + np.arange(600) % 12)
    made = project(
        monkeypatch, pool().with_columns(day=days.dt.to_string("%d/%m/%Y")), date_order="day_first"
    )
    made.run("label")
    fill()
    made.run("label")
    before = exported(made)
    shutil.rmtree("labels/saved/rows")
    columns = made.spec["setup"]["columns"] | {"day": {"kind": "date", "format": "month_first"}}
    made.edit_setup(columns=columns)
    assert exported(made).equals(before)

"""More rows than fit: reading in pieces, training on a sample, and using a cluster."""

import gzip
from datetime import date
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data import survey
from advisor_runtime.distributed import cluster as cluster_link
from advisor_runtime.distributed import predict, train
from advisor_runtime.distributed.full_data import Fence
from advisor_runtime.features import table as inputs
from advisor_runtime.io import csv_blocks, json_tables, tables
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.settings import SupervisedSettings as Supervised
from advisor_runtime.project.loading import load
from advisor_runtime.settings import Settings
from advisor_runtime.tasks.ranking.lists import Settings as Ranked
from advisor_runtime.utils.errors import InputError
from cluster_story import on_two_workers
from helpers import Generated, advisor, write

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(tables, "BATCH_CELLS", 20_000)
    monkeypatch.setattr(json_tables, "BLOCK", 20_000)


def visits(rows=8_000):
    """Sorted by day, and with an outcome that only trees can learn."""
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, rows)).round(4)
    return pl.DataFrame(
        {
            "patient": [f"p{n}" for n in rng.integers(rows // 4, size=rows)],
            "day": np.datetime64("2024-01-01") + np.arange(rows) * 100 // rows,
            "ward": rng.choice(["north", "south", "east"], rows),
            "a": a,
            "b": b,
            "y": np.where(3 * a * b + rng.logistic(size=rows) > 1, "yes", "no"),
        }
    )


def parts(folder, table, count=4):
    Path(folder).mkdir(parents=True)
    for at, part in enumerate(table.iter_slices(-(-len(table) // count))):
        part.write_parquet(f"{folder}/part-{at}.parquet")
    return Path(folder)


def read(path):
    return tables.open_table(Path(path), Settings()).whole()


def loaded(table, kind=Settings, **setup):
    settings = kind(**{"target": ["y"], "output": "category", "max_rows": 2_000} | setup)
    opened = tables.open_table(write("data.csv", table), settings)
    return load(opened, settings, inputs.INPUTS)[0]


@pytest.mark.parametrize("name", ["notes.csv", "notes.csv.gz"])
def test_blocks_never_cut_a_quoted_cell(name, monkeypatch):
    notes = [f'line {n}\n\n"two", and\nthree' if n % 3 else "x^" for n in range(3_000)]
    table = pl.DataFrame({"note": notes, "n": map(str, range(3_000))})
    text = table.write_csv().encode()
    path = write(name, gzip.compress(text) if name.endswith("gz") else text)
    monkeypatch.setattr(csv_blocks, "MAX_BYTES", 997)
    pieces = list(csv_blocks.csv_cells(path, ",", 2, 1, 997))
    assert len(pieces) > 50
    assert pl.concat(pieces).rows() == read(path).drop(ROW).rows() == table.rows()


def test_blank_lines_short_rows_and_a_stray_quote_lose_no_row(monkeypatch):
    monkeypatch.setattr(csv_blocks, "MAX_BYTES", 701)
    lines = [f"{n},b,c\n\n" if n < 700 or n % 2 else f"{n},b\n" for n in range(2_000)]
    lines[1_500] = '1500,5" nail,c\n'
    found = read(write("odd.csv", "n,b,c\n" + "".join(lines)))
    assert found["n"].to_list() == list(map(str, range(2_000)))
    assert found[ROW][-1] == "".join(lines).count("\n")


def test_json_lines_may_bring_a_key_or_a_fault_in_any_block():
    lines = ['{"a": 1}'] * 9_000
    found = read(write("late.jsonl", "\n".join([*lines, '{"a": NaN, "b": "new"}'])))
    assert (len(found), found.row(-1)) == (9_001, (9_001, None, "new"))
    with pytest.raises(InputError, match="line 9001 is not a JSON object"):
        read(write("bad.jsonl", "\n".join([*lines, "oops"])))


def test_a_folder_of_parts_is_one_table():
    parts("lake/shop=007", pl.DataFrame({"n": range(12), "x": 1}), 12)
    parts("lake/shop=a%20b", pl.DataFrame({"x": [0.5], "n": [12]}), 1)
    write("lake/_temporary/part-0.parquet", "unfinished")
    write("lake/_SUCCESS", "")
    assert read("lake").rows() == [
        *((n + 1, n, 1.0, "007") for n in range(12)),
        (13, 12, 0.5, "a b"),
    ]
    pl.DataFrame({"other": [1]}).write_parquet("lake/stray.parquet")
    with pytest.raises(InputError, match=r"stray\.parquet and .* are not parts of one table"):
        read("lake")
    write("lake/stray.parquet", "cut short")
    with pytest.raises(InputError, match=r"Cannot read .*stray\.parquet"):
        read("lake")


def test_copies_are_counted_in_a_bounded_share_of_the_rows(monkeypatch):
    monkeypatch.setattr(survey, "MAX_COMPARED", 3_000)
    table = visits()
    opened = tables.open_table(write("twice.csv", pl.concat([table, table])), Settings())
    seen = survey.survey(opened, Settings())
    compared, copies = len(seen.hashes.values), seen.hashes.copies(ignoring=())
    assert 1_000 < compared <= 3_000
    assert set(copies) == {2}
    assert copies.sum() == compared


def test_a_sample_keeps_the_base_rate_and_every_period():
    table = visits()
    data = loaded(table)
    assert (data.drawn.rows, data.drawn.of, len(data)) == (2_000, 8_000, 2_000)
    assert data.table[ROW].is_sorted()
    assert (data.table["y"] == "yes").mean() == pytest.approx(
        (table["y"] == "yes").mean(), abs=0.03
    )
    assert data.table["day"].n_unique() == 100
    assert_frame_equal(loaded(table).table, data.table)
    assert not loaded(table, seed=1).table[ROW].equals(data.table[ROW])
    assert loaded(table, max_rows=None).drawn is None


@pytest.mark.parametrize(
    "setup", [{"split": {"group": ["patient"]}}, {"kind": Ranked, "query": "patient"}]
)
def test_a_sample_takes_whole_units_however_they_are_spelt(setup):
    table = visits()
    shouted = pl.when(pl.col("a") > 1).then(pl.col("patient").str.to_uppercase())
    data = loaded(table.with_columns(shouted.otherwise("patient")), exclude=["day"], **setup)
    chosen = data.table["patient"].str.to_lowercase().implode()
    assert 1_980 < len(data) == table["patient"].is_in(chosen).sum() <= 2_000


def test_a_few_large_groups_are_all_kept_in_part_but_a_list_is_never_cut():
    data = loaded(visits(), split={"group": ["ward"]})
    assert (len(data), data.table["ward"].n_unique()) == (2_000, 3)
    with pytest.raises(InputError, match="Over 2,000 rows share one value of ward"):
        loaded(visits(), Ranked, query="ward")


def test_a_rare_class_and_scarce_labels_are_not_lost():
    row = pl.int_range(pl.len())
    rare = visits().with_columns(y=pl.when(row % 1_000 == 7).then(pl.lit("rare")).otherwise("y"))
    data = loaded(rare)
    assert (data.table["y"] == "rare").sum() == 8
    assert f"{len(data) - 2_000} of them added for rare values of y" in str(data.drawn)

    scarce = visits().drop("patient").with_columns(y=pl.when(row % 50 == 0).then("y"))
    assert loaded(scarce, Supervised).table["y"].count() == 160
    # Where a blank means no, the labelled share is the base rate, and must not grow.
    assert loaded(scarce, Supervised, blank_means="negative").table["y"].count() < 60


@pytest.mark.parametrize(
    "split",
    [
        {"group": ["patient"]},
        {"site": "ward"},
        {"time": "day", "gap_days": 5},
        {"group": ["patient"], "time": "day"},
        {},
    ],
)
def test_workers_learn_from_nothing_that_the_test_rows_share(split):
    table = pl.concat([visits(), visits().head(2_000)])  # with copies
    settings = Settings(split=split)
    whole = loaded(table, split=split, max_rows=None, exclude=["day"])
    sample = whole.take(np.random.default_rng(0).random(len(whole)) < 0.3)
    fold = splits.outer_folds(sample, settings)[0]
    train, test = sample.take(fold.train), sample.table[fold.test]
    admitted = whole.table.filter(Fence.around(train, sample, settings.split).admits(whole.table))
    assert len(admitted) > 2.5 * len(train)
    for key in filter(None, [[ROW], ["a", "b"], settings.split.group, split.get("site")]):
        assert admitted.join(test, key, "semi").is_empty()
    if "time" in split:
        assert (test["day"].min() - admitted["day"].max()).days > settings.split.gap_days
    assert Fence.around(sample, sample, settings.split).admits(whole.table).all()


def test_a_wait_ends_when_a_needed_worker_or_every_worker_is_gone(monkeypatch):
    client, endless = Mock(), Mock(**{"result.side_effect": TimeoutError})
    client.nthreads.side_effect = [{"a": 1, "b": 1}, {"a": 1, "b": 1}, {"a": 1}, {}]
    cluster = cluster_link.Cluster(client)
    with pytest.raises(InputError, match="The worker b was lost"):
        cluster.result(endless, needed=["a", "b"])
    monkeypatch.setattr(cluster_link, "WORKER_SECONDS", -1)
    with pytest.raises(InputError, match="no workers"):
        cluster.result(endless)


def test_a_project_states_its_sample_and_keeps_parquet_types():
    table = visits(4_000).drop("patient")
    project = Generated.new(table, target="y").edit_setup(max_rows=1_000, models=["linear"])
    folder = parts("parts", table)
    project.run("train", "--data", folder)
    results, stated = project.results, "1,000 of its 4,000 rows"
    assert (results["facts"]["rows_read"], results["facts"]["rows_used"]) == (4_000, 1_000)
    assert results["fingerprints"]["data"]
    assert stated in " ".join(results["verdict"])
    assert stated in (project.root / "reports/model-card.md").read_text(encoding="utf-8")

    for out in ("out.parquet", "scored"):
        project.run("predict", folder, "-o", out)
        scored = pl.read_parquet(out)
        assert_frame_equal(scored.select(table.columns), table)
        assert scored["score"].to_numpy() == pytest.approx(project.predict(table)["score"])
    assert "never replaced" in project.run("predict", folder, "-o", "scored", code=2).said
    assert "a part of" in project.run("predict", folder, "-o", "parts/x.parquet", code=2).said

    table.head(900).with_columns(a=pl.lit("oops")).write_parquet("parts/part-9.parquet")
    before = sorted(Path().iterdir())
    assert "row 4001" in project.run("predict", folder, "-o", "again", code=2).said
    assert sorted(Path().iterdir()) == before


@pytest.mark.parametrize(
    ("answers", "modules"),
    [
        ({"output": "category", "rows": "50,000,000"}, []),
        ({"output": "number", "rows": "1,000,000,000"}, ["cluster", "cluster_trees"]),
        ({"output": "number", "rows": "1,000,000,000", "cluster": "no"}, []),
        ({"output": "category", "cluster": "yes"}, ["cluster", "cluster_trees"]),
        ({"output": "time_to_event", "cluster": "yes"}, ["cluster"]),
        ({"output": "future_values", "cluster": "yes"}, []),
    ],
)
def test_only_a_project_that_needs_dask_gets_it(answers, modules):
    made = Generated.new(labels="all", **answers)
    plugins = {"cluster": predict.PLUGIN, "cluster_trees": train.PLUGIN}
    assert [name for name, each in plugins.items() if each in made.project().plugins] == modules
    assert ("dask" in (made.root / "pyproject.toml").read_text(encoding="utf-8")) == bool(modules)


@pytest.mark.parametrize(("rows", "told"), [(500, True), ("50,000,000", False)])
def test_a_cluster_for_few_rows_is_advised_against(rows, told):
    said = advisor("advise", labels="all", output="category", cluster="yes", rows=rows).said
    assert ("need no cluster" in said) == told


def test_the_advisor_opens_parts_that_stand_for_far_more_rows():
    advisor("new", "project", "--data", parts("parts", visits(400)), target="y", rows=2 * 10**9)
    made = Generated("project")
    assert made.spec["profile"]["rows"] == 400
    assert "--scheduler" in (made.root / "README.md").read_text(encoding="utf-8")


def test_two_workers_match_one_machine_and_scoring_survives_losing_one():
    table = visits(6_000).with_columns(day=date(2024, 1, 1))
    parts("parts", table, 6)
    parts("faulty", table.with_columns(a=pl.lit("oops")), 1)
    made = Generated.new(table, "owned", target="y", group="patient", cluster="yes")
    split = {"group": ["patient"], "validation": "holdout"}
    made.edit_setup(data="../parts", max_rows=3_000, models=["trees"], split=split)
    told = on_two_workers()

    assert told["train"]["code"] == 0, told["train"]["said"]
    one, two = (told[name]["results"] for name in ("alone", "train"))
    assert one["metrics"]["roc_auc"]["low"] < two["metrics"]["roc_auc"]["value"]
    assert one["metrics"]["roc_auc"]["high"] > two["metrics"]["roc_auc"]["value"] > 0.8
    assert (two["facts"]["cluster_workers"], two["facts"]["rows_used"]) == (2, 6_000)
    assert two["facts"]["rows_tested"] == one["facts"]["rows_tested"]
    assert b"127.0.0.1" not in (made.root / "models/model.pkl").read_bytes()

    assert (told["there"]["code"], told["alive"]) == (0, 1), told["there"]["said"]
    assert_frame_equal(pl.read_parquet("there"), pl.read_parquet("here.parquet"))
    assert told["unreachable"]["code"] == told["faulty"]["code"] == 2
    assert "No Dask scheduler answers" in told["unreachable"]["said"]
    assert 'row 1 is "oops"' in told["faulty"]["said"]
    assert not list(Path().glob("*faulty.csv*"))

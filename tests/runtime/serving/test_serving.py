"""`serve`, over real HTTP on loopback, and `rollback`."""

import contextlib
import json
import shutil
import tomllib
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.reader import Reader
from advisor_runtime.model_selection.objective import Calibrated
from advisor_runtime.project import check_command, rollback, store, training
from advisor_runtime.reporting import html
from advisor_runtime.serving.scoring import Limits, Scorer
from advisor_runtime.serving.serve import listen
from advisor_runtime.settings import Column, Settings
from helpers import Generated, advisor, snapshot, write
from http_client import served
from tables import dates, plain

ROW_SENT = {"a": 55, "b": 5.5, "c": 0, "colour": "red"}
SECRET = "s3cr3t"


@pytest.fixture(scope="module", autouse=True)
def less_work():
    """Drawing plots and retraining for `check` take most of the time, and are tested elsewhere."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(html, "svg", lambda plot: "")
        patch.setattr(check_command, "_of_method", lambda project, path: [])
        yield


def quick(table=None, **answers):
    table = plain() if table is None else table
    project = Generated.new(table, target="y", latency="live", **answers)
    return project.edit_setup(models=["linear"], split={"validation": "holdout"})


def test_the_served_answer_is_the_batch_answer_in_each_shape():
    table = plain().with_columns(
        pl.when(pl.col("c") < 1).then("b").alias("b"),
        day=dates(np.arange(300) * 7 % 300).str.to_date().dt.strftime("%d/%m/%Y"),
        member=pl.col("c") > 0,
        price=(pl.col("a") / 40).round(3).cast(pl.String).str.replace(".", ",", literal=True),
    )
    project = quick(table, decimal="comma", time="none")
    project.train()
    new = table.drop("y").head(40)
    expected = project.predict(new).select("prediction", "score", "action")
    rows = new.with_columns(price=(pl.col("a") / 40).round(3)).rename({"a": " A"}).to_dicts()
    with served(project) as send:
        alone = [send(row)[1] for row in rows]
        for answers in (alone, send(rows)[1], send({"rows": rows})[1]["rows"]):
            assert_frame_equal(pl.DataFrame(answers).cast(expected.schema), expected, abs_tol=1e-12)
        schema = send(path="/openapi.json")[1]["components"]["schemas"]["Row"]
        assert set(schema["required"]) == set(new.columns)
        assert schema["properties"]["price"]["type"] == ["number", "null"]
        assert send(path="/docs")[0] == send(path="/redoc")[0] == 404


def test_a_header_names_the_columns_with_an_unseen_category(twice):
    scorer = Scorer(twice[0].project())
    for colour, expected in (("RED ", None), ("rde", "colour")):
        headers = scorer.answer(json.dumps(ROW_SENT | {"colour": colour}).encode(), Limits())[1]
        assert headers.get("Unseen-Categories") == expected


def test_a_lone_row_is_read_as_it_is_among_others():
    columns = {
        "n": Column(kind="number", blanks=[-1]),
        "m": Column(kind="number"),
        "k": Column(kind="number", format="decimal_comma"),
        "d": Column(kind="date", format="day_first"),
        "e": Column(kind="date", format="day_first"),
        "w": Column(kind="category"),
        "v": Column(kind="category"),
    }
    rows = [
        ["-1", "-1", "1,5", "01/02/2024", "3 May 2024 10:30", " Yes", "yes"],
        ["$1,200", "n/a", "1.234", "2024-02-01", None, "2.0", "N/A"],
    ]
    cells = pl.DataFrame(rows, list(columns), orient="row").with_row_index(ROW)
    alone = [Reader(cells[at], Settings()).typed(columns) for at in range(2)]
    assert_frame_equal(pl.concat(alone), Reader(cells, Settings()).typed(columns))
    assert alone[0].row(0)[1:4] == (None, -1, 1.5)


def test_bad_requests_get_a_reason_leave_no_values_in_the_log_and_stop_nothing(
    twice, capsys, monkeypatch
):
    project = twice[0]
    large = json.dumps(ROW_SENT | {"note": "x" * 60_000}).encode()
    refused = [
        (f'{{"a": {SECRET}', 400, "line 1, column 7"),
        (b"", 400, "not JSON"),
        (b'{"a": "\xff"}', 400, "UTF-8"),
        ("[" * 40_000, 400, "not JSON"),
        ("3", 422, "does not hold rows"),
        ([], 422, "does not hold rows"),
        ([ROW_SENT, {"a": 1, "b": 1, "c": 1}], 422, 'Row 2 lacks "colour"'),
        (ROW_SENT | {"a": SECRET}, 422, "a takes numbers or null, and row 1"),
        (dict.fromkeys(ROW_SENT), 422, "null or blank in row 1,"),
        ([ROW_SENT, dict.fromkeys(ROW_SENT, "")], 422, "null or blank in row 2,"),
        (ROW_SENT | {"a": True}, 422, "a takes numbers or null, and row 1"),
        (ROW_SENT | {"colour": [SECRET]}, 422, "one value"),
        (ROW_SENT | {"colour": "\ud800"}, 422, "surrogate"),
        ([ROW_SENT] * 11, 413, "over 10 rows"),
        (large, 413, "over 0.05 MB"),
        (iter([large[:30_000], large[30_000:]]), 413, "over 0.05 MB"),
    ]

    def broken(model, table):
        raise ValueError(table["colour"][0])

    with served(project, megabytes=0.05, rows=10) as send:
        for body, status, reason in refused:
            answer = send(body)
            assert (answer[0], reason in answer[1]["detail"]) == (status, True), answer
            assert send(ROW_SENT | {"colour": SECRET}, f"/predict?who={SECRET}")[0] == 200
        with monkeypatch.context() as patch:
            patch.setattr(Calibrated, "predict", broken)
            assert send(ROW_SENT | {"colour": SECRET})[0] == 500
        assert (
            send([ROW_SENT | {"a": None, "b": None}, ROW_SENT | {"c": None, "colour": None}])[0]
            == 200
        )
    log = "".join(capsys.readouterr())
    assert "ValueError" in log
    assert "in broken" in log
    assert SECRET not in log


def test_it_follows_the_model_file_and_says_when_it_cannot(twice):
    project = twice[0]
    with served(project) as send:
        first = send(ROW_SENT)
        project.run("train", "--data", write("more.csv", plain(seed=2)))
        assert send(ROW_SENT) != first
        project.run("rollback")
        assert send(ROW_SENT) == first
        assert send(path="/health")[1]["status"] == "ok"
        write(project.root / "models/model.pkl", "damaged")
        assert send(ROW_SENT) == first
        assert send(path="/health")[1]["status"] == "needs_restart"


def test_a_request_cannot_name_a_file():
    project = Generated.new(
        labels="all",
        output="category",
        data_kind="image",
        pretrained="no",
        network="none",
        latency="live",
    )
    project.edit_setup(split={"validation": "holdout"}).train()
    row = project.project().sample().whole().row(0, named=True)
    with served(project) as send:
        assert send(row)[1]["sample_data"] is True
        status, answer = send(row | {"image": str(write("own.png", b"picture").resolve())})
    assert status == 422
    assert "must hold the picture itself" in answer["detail"]


def test_it_says_why_it_cannot_start(twice):
    project = twice[0]
    with listen("127.0.0.1", 0) as taken:
        said = project.run("serve", "--port", taken.getsockname()[1], code=2).said
    assert "is in use" in said
    shutil.rmtree(project.root / "models")
    assert "Run `train` first" in project.run("serve", code=2).said


def test_only_a_stated_latency_brings_a_server_or_says_why_not():
    def has_server(folder, **answers):
        root = Generated.new(folder=folder, labels="all", **answers).root
        needs = tomllib.loads((root / "pyproject.toml").read_text())["project"]["dependencies"]
        declared = any(need.startswith("fastapi") for need in needs)
        assert declared == ("## Serve it" in (root / "README.md").read_text(encoding="utf-8"))
        return declared

    assert has_server("live", output="number", latency="interactive")
    assert not has_server("batch", output="number")
    assert "Rehearse a rollback" in str(snapshot("batch/checklists"))
    assert not has_server("forecast", output="future_values", latency="live")
    said = advisor("advise", labels="all", output="future_values", latency="live").said
    assert "This project has no server" in said


def currency(project):
    """What `check` says of the results."""
    return next(
        c for c in check_command.run_checks(project.project())[0] if c.id == "results-current"
    )


def version(project):
    """The model and its reports."""
    return snapshot(project.root / "reports"), (project.root / "models/model.pkl").read_bytes()


@pytest.fixture(scope="module")
def trained_twice(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("twice")):
        project = quick()
        project.train()
        first = version(project)
        assert "no earlier model" in project.run("rollback", code=2).said
        write("data.csv", plain(seed=1))
        project.train()
    return project, first


@pytest.fixture
def twice(trained_twice):
    """A project that was trained twice, with both versions."""
    shutil.copytree(trained_twice[0].root.parent, ".", dirs_exist_ok=True)
    project = Generated("project")
    return project, trained_twice[1], version(project)


def test_rollback_restores_model_and_reports_and_can_be_undone(twice):
    project, first, second = twice
    project.run("rollback")
    assert version(project) == first
    assert "the data changed" in currency(project).evidence
    project.run("rollback")
    assert version(project) == second != first
    assert currency(project).status == "pass"


def test_an_interrupted_rollback_is_finished_by_the_next(twice, monkeypatch):
    project, first, second = twice
    for fails_at in range(1 + len(rollback.REPORTS)):
        copy, left = shutil.copyfile, iter(range(fails_at))

        def failing(source, target, copy=copy, left=left):
            if next(left, None) is None:
                raise OSError(28, "No space left on device")
            copy(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(shutil, "copyfile", failing)
            project.run("rollback", code=2)
        if fails_at == 2:
            assert "model changed" in currency(project).evidence
        assert "interrupted" in project.run("rollback").said
        assert version(project) == first
        project.run("rollback")
        assert version(project) == second


def test_a_damaged_backup_changes_nothing(twice):
    project, _, second = twice
    backup = project.root / "models/previous.zip"
    content = bytearray(backup.read_bytes())
    content[1_000] ^= 1
    write(backup, bytes(content))
    assert "Nothing was changed" in project.run("rollback", code=2).said
    assert version(project) == second


def test_a_failed_training_never_displaces_the_backup(twice, monkeypatch):
    project, first, second = twice

    def full(*_):
        raise OSError(28, "No space left on device")

    project.run("train", "--data", write("few.csv", plain(10)), code=2)
    with monkeypatch.context() as patch:
        patch.setattr(store, "save", full)
        project.run("train", code=2)
    project.run("rollback")
    assert version(project) == first
    project.run("rollback")
    with monkeypatch.context() as patch:  # there is room for the model, and none for its reports
        patch.setattr(Path, "write_bytes", full)
        project.run("train", "--data", write("third.csv", plain(seed=2)), code=2)
    assert version(project) == second
    project.train()
    project.run("rollback")
    assert version(project) == second


def test_training_on_the_sample_loses_no_real_model(twice):
    project, first, second = twice
    for _ in range(2):
        training.train(project.project(), None)
    project.run("rollback")
    assert version(project) == second
    project.run("rollback")
    assert version(project) == first
    training.train(project.project(), None)
    project.train()
    project.run("rollback")
    assert version(project) == first
    assert sorted(path.name for path in (project.root / "models").iterdir()) == [
        "model.pkl",
        "previous.zip",
        "runs",
    ]

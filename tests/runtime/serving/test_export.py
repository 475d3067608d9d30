"""An exported folder serves the same scores by itself, and is truthful about what it holds."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from dataclasses import replace
from importlib import import_module, metadata
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import QuantileTransformer
from sklearn.tree import DecisionTreeRegressor

from advisor.knowledge.tables import built_in
from advisor_runtime import InputError
from advisor_runtime.project.store import Saved
from advisor_runtime.serving import pinning
from advisor_runtime.serving.container import Container
from advisor_runtime.serving.retention import RULES, retained
from advisor_runtime.settings import Settings
from helpers import Generated, advisor, snapshot, write
from shop import CHURN, saved, shop
from tables import plain

NOTHING = Saved(None, None, Settings(), {}, {}, False)


def step(folder, word):
    return json.loads(
        re.search(rf"^{word} .*?(\[.*)", Path(folder, "Dockerfile").read_text(), re.M)[1]
    )


@pytest.mark.slow
def test_the_folder_serves_the_models_scores_without_the_project_or_its_data():
    rows = plain()
    rows[0, "colour"] = "heliotrope"
    made = Generated.new(rows, target="y").edit_setup(models=["linear"])
    made.add_feature('ratio=pl.col("a") / pl.col("b")').train()
    expected = made.predict(rows)["score"]
    made.edit("features.py", '") / pl', '") * pl')
    said = made.run("export", "box").said
    assert "two or more rows share: colour (3)" in said
    assert "even of one row: colour (4)" in said
    assert b"heliotrope" in Path("box/models/model.pkl").read_bytes()
    assert "300 quantiles" in said

    files, dockerfile = snapshot("box"), Path("box/Dockerfile").read_text()
    assert {Path(name).suffix for name in files} <= {
        "",
        ".py",
        ".json",
        ".yaml",
        ".md",
        ".txt",
        ".pkl",
    }
    assert re.search(r"^USER [1-9]", dockerfile, re.M)
    pins = dict(line.split("==") for line in files["requirements.txt"].decode().split())
    assert all(pins[n] == metadata.version(n) for n in ("scikit-learn", "starlette", "polars"))
    assert not {"paradigm-advisor", "torch", "typer"} & pins.keys()

    made.root.rename("gone")
    command = [sys.executable, *step("box", "CMD")[1:], "--host", "127.0.0.1", "--port", "0"]
    alone = os.environ | {"PYTHONPATH": ""}
    with subprocess.Popen(
        command, cwd="box", env=alone, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url, port = re.search(r"http://\S+:(\d+)\S+", server.stdout.readline()).group(0, 1)
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(url, rows.write_json().encode()) as answer:
                np.testing.assert_allclose([row["score"] for row in json.load(answer)], expected)
            probe = [sys.executable, "-c", step("box", "HEALTHCHECK")[2].replace("8000", port)]
            assert subprocess.run(probe).returncode == 0
        finally:
            server.terminate()
    assert subprocess.run(probe, capture_output=True).returncode == 1


@pytest.mark.slow
def test_only_an_earlier_export_is_overwritten_and_only_its_own_files():
    subprocess.run(["git", "init", "-q"], check=True)
    made = Generated.new(plain(), labels="none", structure="groups")
    assert "Run `train` first" in made.run("export", "box", code=2).err
    made.train()
    theirs = write("docs/Dockerfile", "FROM scratch\n")
    for taken in (theirs, theirs.parent, made.root):
        assert "not an earlier export" in made.run("export", taken, code=2).err
    assert snapshot("docs") == {"Dockerfile": b"FROM scratch\n"}

    assert "Rows: 150 training rows" in made.run("export", "box").said
    space = made.project().saved().model.representation.space
    first = space.donors[:, 0] * space.encoder.spread[0] + space.encoder.mean[0]
    assert set(first.round(2)) <= set(plain()["a"])
    untracked = subprocess.check_output(["git", "status", "--short"], text=True)
    assert ("docs/" in untracked, "box/" in untracked) == (True, False)
    write("box/notes.txt", "mine")
    first = snapshot("box")
    made.run("export", "box")
    assert snapshot("box") == first
    write("box/Dockerfile", "FROM mine\n")
    assert "Dockerfile would be overwritten" in made.run("export", "box", code=2).err
    assert Path("box/Dockerfile").read_text() == "FROM mine\n"


def test_rows_inside_a_model_are_found_and_what_is_not_understood_is_named():
    x = np.arange(40.0)[:, None]

    def worst(model):
        fact = retained(replace(NOTHING, model={"deep": [model]}))[0]
        return f"{fact.level}: {fact.text}"

    assert worst(KNeighborsRegressor().fit(x, x)).startswith("Rows: 40 encoded")
    assert re.match("Rows: .* 40 of its 40 leaves", worst(DecisionTreeRegressor().fit(x, x)))
    pruned = DecisionTreeRegressor(min_samples_leaf=20).fit(x, x)
    assert re.match("Summaries: .* rests on 20 rows", worst(pruned))
    assert worst(QuantileTransformer(n_quantiles=40).fit(x)).startswith("Unknown: QuantileTrans")
    assert worst(plain(70)).startswith("Unknown: Tables of 70 rows")


@pytest.mark.slow
def test_every_rule_names_a_class_that_exists():
    for name in (name for names in RULES.values() for name in names):
        module, _, kind = name.rpartition(".")
        found = getattr(import_module(module, "advisor_runtime"), kind)
        assert found.__module__.removeprefix("advisor_runtime") == module


def test_a_container_is_told_where_the_records_go():
    advisor("new", "project", "--data", saved(shop(60)), entity="customer_id", **CHURN)
    settings = Generated("project").project().settings
    beside = settings.model_copy(update={"data": "../records"})
    assert "-v /PATH/TO/records:/records:ro" in Container("p", True, beside).commands()[1]
    live = settings.model_copy(update={"data": "env:SHOP_URL"})
    assert "-e SHOP_URL" in Container("p", True, live).commands()[1]


@pytest.mark.slow
def test_a_library_that_no_index_has_is_never_asked_for_by_name(monkeypatch):
    write("src/acme_tools.py", "")
    monkeypatch.syspath_prepend("src")
    with pytest.raises(InputError, match="needs acme_tools"):
        pinning.pins_for({"p/features.py": b"import acme_tools\n"}, Path(), False)


def test_the_servers_fallback_versions_are_those_that_a_project_requires():
    assert all(built_in().libraries[n] == f"{n}>={v}" for n, v in pinning.SERVER.items())

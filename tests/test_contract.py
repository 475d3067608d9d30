"""What every starter must do. They are found in questionnaires/, so a new one joins by itself."""

import ast
import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from advisor.diagnosis.engine import resolve
from advisor.knowledge.tables import built_in
from advisor.spec.answers import gather
from helpers import ROOT, Generated, advisor

KNOWLEDGE = built_in()
STARTERS = {starter.module: starter for starter in KNOWLEDGE.starters}
# Runs a project's own tests, then `check` on the copy that they trained, in one process.
OWN_TESTS_THEN_CHECK = """
import dataclasses, importlib, pathlib, sys, pytest
assert pytest.main(["-q", "--basetemp", "scratch", "-p", "no:cacheprovider"]) == 0
assert not any(name.startswith("advisor") for name in sys.modules)
project = importlib.import_module("owned.__main__").project
trained = dataclasses.replace(project, root=pathlib.Path("scratch/project0").resolve())
print("====")
sys.exit(importlib.import_module("owned.core.commands").main(trained, ["check", "--json"]))
"""


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The built wheel, unpacked as an install would unpack it."""
    folder = tmp_path_factory.mktemp("wheel")
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"]))
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


def run(*command, cwd=None, **environment):
    done = subprocess.run(
        [sys.executable, *command],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("module", STARTERS)
def test_a_project_from_the_wheel_trains_on_its_sample_and_passes_its_checks(
    module, installed, backbone
):
    starter = STARTERS[module]
    flags = [f"--set={key}={value}" for key, value in starter.example.items()]
    if (state := resolve(KNOWLEDGE, gather([], [f[6:] for f in flags]).answers)).holds(
        {"pretrained": ["yes"]}
    ):
        flags.append(f"--set=backbone={backbone(state.values['data_kind'])}")
    run("-m", "advisor", "new", "owned", *flags, PYTHONPATH=str(installed))
    assert Path(f"owned/owned/approaches/{module}.py").exists()
    run("-m", "ruff", "check", "--select", "E,F,I,B", "--no-cache", ".", cwd="owned")

    output = run("-c", OWN_TESTS_THEN_CHECK, cwd="owned")
    checks = {check["id"]: check for check in json.loads(output.split("====\n")[-1])["checks"]}
    assert checks[starter.proof]["status"] == checks["repeatable"]["status"] == "pass"
    assert not starter.adds or checks["reload-parity"]["status"] == "pass"
    listed = "".join(
        path.read_text(encoding="utf-8") for path in Path("owned/checklists").iterdir()
    )
    assert set(re.findall(r"\[auto\] `(.*?)`", listed)) <= set(checks)

    reports = Path("owned/scratch/project0/reports")
    results = json.loads((reports / "results.json").read_text(encoding="utf-8"))
    assert results["headline"] in results["metrics"] or results["reason"]
    for score in results["metrics"].values():
        assert score["direction"] == "none" or score["low"] <= score["value"] <= score["high"]
    page = (reports / "report.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert not re.search(r"<script|(src|href)=.https?:", page)


@pytest.mark.parametrize("module", STARTERS)
def test_a_project_declares_what_it_imports_and_carries_nothing_else(module):
    Generated.new(**STARTERS[module].example, name="owned")
    package = Path("project/owned")
    outside, inside = set(), {package / "__main__.py"}
    for path in package.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                outside |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                outside.add(node.module.split(".")[0])
            elif isinstance(node, ast.ImportFrom):
                source = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                assert source.is_dir() or source.with_suffix(".py").exists()
                inside |= {
                    source.with_suffix(".py"),
                    *(source / f"{a.name}.py" for a in node.names),
                }
    assert {path for path in package.rglob("*.py") if path.stem != "__init__"} <= inside
    declared = tomllib.loads(Path("project/pyproject.toml").read_text())["project"]["dependencies"]
    assert set(declared) == {
        KNOWLEDGE.libraries[name] for name in outside - sys.stdlib_module_names
    }


@pytest.mark.parametrize(
    "module", [name for name, s in STARTERS.items() if s.adds and s.reads_table]
)
def test_every_starter_accepts_the_whole_setup_review(module):
    """Each answer that reaches `setup` must be a setting that the starter has."""
    review = {
        "unit": "one visit",
        "moment": "arrival",
        "use": "a call",
        "cost_miss": 5,
        "cost_review": 0.5,
        "when_unsure": "review",
        "label_delay": 30,
        "latency": "live",
        "explainable": "yes",
        "retraining": "monthly",
        "regulation": "clinical",
        "quality": "noisy",
        "rows": 500,
        "group": "patient",
        "time": "day",
        "site": "clinic",
        "subgroups": "sex",
        "prevalence": 0.3,
    }
    if "network" in STARTERS[module].example:
        review["explainable"] = "no"
    project = Generated.new(**review | STARTERS[module].example).project()
    assert project.settings.card["unit"] == "one visit"
    assert len(project.sample().whole()) > 20


@pytest.mark.parametrize(
    "name", sorted(p.stem for p in (ROOT / "questionnaires/examples").glob("*.yaml"))
)
def test_an_example_trains_and_proves_itself(name):
    advisor("new", "project", "--example", name)
    project = Generated("project")
    proofs = {s.proof for s in KNOWLEDGE.starters}
    checks = [check for check in project.train()["checks"] if check["id"] in proofs]
    assert checks
    assert all(check["status"] == "pass" for check in checks)


def test_core_names_no_approach():
    for path in (ROOT / "templates/advisor_starter/core").rglob("*.py"):
        assert not re.search(
            r"import.*\bapproaches\b|\.approaches\b", path.read_text(encoding="utf-8")
        )

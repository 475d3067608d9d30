"""A project's package shadows nothing that it needs, and keeps its name for life."""

import json
import runpy
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from advisor.knowledge.tables import built_in
from advisor.spec import naming
from helpers import ROOT, Generated, advisor, write

BINARY = {"labels": "all", "output": "category"}
TOOL = runpy.run_path(str(ROOT / "tools/reserve_names.py"))


def package(name):
    return advisor("advise", "--json", name=name, **BINARY).json["package"]


@pytest.mark.parametrize(
    "name",
    [
        *["click", "uvicorn", "tokenizers", "h11", "starlette", "sympy", "Huggingface-Hub"],
        *["pycrfsuite", "python-crfsuite", "PIL", "pillow", "charset-normalizer", "pyreadstat"],
        *["colorama", "datasets", "labels", "reports"],
    ],
)
def test_a_name_that_would_clash_gets_an_ending(name):
    assert package(name) == name.lower().replace("-", "_") + "_project"


def test_the_name_does_not_depend_on_the_machine(monkeypatch):
    monkeypatch.setattr(sys, "stdlib_module_names", frozenset(["churn"]))
    names = ["churn", "chunk", "compression", "pexpect"]  # of no Python, old, new; installed here
    expected = ["churn", "chunk_project", "compression_project", "pexpect"]
    assert list(map(package, names)) == expected


def test_every_library_tool_and_folder_that_a_project_names_is_reserved():
    """Only what this repository decides, so that a library's new release cannot fail it."""
    libraries, projects = built_in().libraries, list(TOOL["projects"]())
    lines = [*libraries.values(), *TOOL["tools"](projects[0])]
    names = {*libraries, *(Requirement(line).name for line in lines)}
    names = names.union(*map(TOOL["folders"], projects))
    missing = [n for n in names if n[0] != "." and not naming.package_name(n).endswith("_project")]
    assert not missing, "run python tools/reserve_names.py"


def test_the_names_are_found_from_what_the_libraries_require():
    found = TOOL["names"]()
    assert {"h11", "safetensors", "pyarrow", "pylab", "pluggy", "labels", "models"} <= found
    assert "pexpect" not in found


@pytest.mark.parametrize("name", ["click", "9" * 40])
def test_update_keeps_a_package_that_new_would_now_name_otherwise(name, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(naming, "RESERVED", write("none.txt", ""))
        made = advisor("new", name, "--json", **BINARY).json["package"]
    advisor("update", name, latency="live")
    assert Generated(name).spec["package"] == made
    assert [path.parent.name for path in Path(name).glob("*/__main__.py")] == [made]


@pytest.mark.parametrize("name", ["../elsewhere", "my-model", "class"])
def test_update_refuses_a_package_that_cannot_be_imported(name):
    spec = Generated.new(**BINARY).root / "spec.yaml"
    write(spec, spec.read_text("utf-8").replace("package: project", f"package: {json.dumps(name)}"))
    assert name in advisor("update", "project", code=2).err
    assert len(list(Path().rglob("__main__.py"))) == 1

"""Projects inside a repository that has its own pyproject.toml, sources, tests and CI."""

import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager

from advisor.generate import hosting, rendering
from advisor.generate.wheel import own_wheel
from helpers import Generated, advisor, snapshot, write
from tables import plain

NUMBER = {"labels": "all", "output": "number"}
THEIRS = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
    "src/shop/__init__.py": "",
    "tests/test_shop.py": "def test_it():\n    assert 1 + 1 == 2\n",
    ".github/workflows/check.yml": "name: theirs\n",
    ".gitignore": "*.whl\n",
    "README.md": "# Shop\n",
    "spec.yaml": "openapi: 3.1.0\n",
}


@pytest.fixture(autouse=True)
def repository(own_folder):
    for name, text in THEIRS.items():
        write(f"shop/{name}", text)
    subprocess.run(["git", "init", "-q", "shop"], check=True)


def wheels():
    return sorted(path.relative_to("shop").as_posix() for path in Path("shop").rglob("*.whl"))


def required_wheel(folder):
    metadata = ProjectMetadata(str(Path(folder).resolve()), PluginManager())
    (url,) = (need.url for need in metadata.core.dependencies_complex.values() if need.url)
    return Path(url.removeprefix("file://"))


def test_two_projects_share_one_wheel_and_change_none_of_their_files():
    said = advisor("new", "shop", "--data", write("shop/d.csv", plain()), target="y").out
    advisor("new", "shop/ml/deep/prices", **NUMBER)
    now = snapshot("shop")
    assert {name: now[name].decode() for name in THEIRS} == THEIRS
    tops = {name.split("/")[0] for name in now.keys() - THEIRS.keys()}
    assert tops == {".git", "d.csv", "ml", "ml-projects", "ml-vendor"}

    (wheel,) = wheels()
    command = shlex.split(next(line for line in said.splitlines() if "pip install" in line))
    assert command[4] == f"./{wheel}"
    assert "lightgbm>=4.7" in command
    for folder in ("shop/ml-projects/y_model", "shop/ml/deep/prices"):
        assert required_wheel(folder).samefile(f"shop/{wheel}")
        assert "up to date" in advisor("update", folder).out
    new = subprocess.check_output(["git", "status", "--short", "-uall"], cwd="shop", text=True)
    assert (wheel in new, "d.csv" in new) == (True, False)
    assert "advisor update shop/ml/deep/prices" in advisor("update", "shop", code=2).err
    assert (
        "another folder or `name`"
        in advisor("new", "shop", "--data", "shop/d.csv", target="y", code=2).err
    )


@pytest.mark.parametrize(
    ("name", "text", "start"),
    [
        ("uv.lock", "", "uv add"),
        ("pdm.lock", "", "pdm add"),
        ("pyproject.toml", "[tool.poetry]\nname = 'shop'\n", "poetry add"),
        ("pyproject.toml", "not [ toml", "python -m pip install"),
    ],
)
def test_the_command_is_in_their_build_tool(name, text, start):
    write(f"shop/{name}", text)
    command = advisor("new", "shop", "--json", **NUMBER).json["add_dependencies"]
    assert command.startswith(f"{start} ./{wheels()[0]} ")
    assert "up to date" in advisor("update", "shop").out


def test_an_older_wheel_stays_until_nothing_names_it(monkeypatch):
    for name in ("first", "second"):
        advisor("new", "shop", name=name, **NUMBER)
    (old,) = wheels()
    write("shop/uv.lock", f'path = "{old.replace("+", "%2B")}"')
    newer = replace(own_wheel(), version="9.0")
    for module in (hosting, rendering):
        monkeypatch.setattr(module, "own_wheel", lambda: newer)

    said = advisor("update", "shop/ml-projects/first").said
    assert f"uv add ./ml-vendor/{newer.name}" in said
    assert "named in ml-projects/second/pyproject.toml, uv.lock" in said
    advisor("update", "shop/ml-projects/second")
    assert len(wheels()) == 2
    write("shop/uv.lock", "")
    advisor("update", "shop/ml-projects/second")
    assert wheels() == [f"ml-vendor/{newer.name}"]
    assert required_wheel("shop/ml-projects/first").name == newer.name


def test_a_project_that_stood_alone_stays_so_and_so_does_one_in_its_own_repository():
    advisor("new", "alone", **NUMBER)
    Path("alone").rename("shop/alone")
    assert "up to date" in advisor("update", "shop/alone").out
    Path("shop/inner/.git").mkdir(parents=True)
    advisor("new", "shop/inner", **NUMBER)
    assert [name.split("/")[:2] for name in wheels()] == [["alone", "vendor"], ["inner", "vendor"]]


@pytest.mark.slow
def test_their_tests_and_the_projects_both_pass():
    for name in ("first", "second"):
        advisor("new", "shop", name=name, **NUMBER)
    Generated("shop/ml-projects/first").edit_setup(models=["linear"])
    for folder, count in {"shop": 1, "shop/ml-projects/first": 3}.items():
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
        assert f"{count} passed" in subprocess.check_output(command, cwd=folder, text=True)

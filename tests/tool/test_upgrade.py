"""Projects of the released advisor become skeletons, and lose nothing. See released/README.md."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from advisor.update import changes, upgrade
from helpers import Generated, advisor, snapshot, write
from released_projects import released, run_own_code

TICKS = {
    "checklists/data.md": ["- [x] `one-example`", "- [n/a: the rows are made up] `permission`"],
    "checklists/deployment.md": ["- [x] `fallback`", "\n  No offer is sent that day.\n"],
}
# For each project, the owner's edits: a file, and the lines that it must hold afterwards.
EDITS = {
    "churn": TICKS | {"spec.yaml": ["folds: 3", "# enough for so few rows"]},
    "prices": {
        "spec.yaml": ["models: [linear, trees]"],
        "archive/v1/edits.diff": ["+PENALTIES = [100, 10, 1, 0.1, 0.01]"],
    },
    "segments": {},
    "labelling": {"spec.yaml": ["test_size: 80"]},
    "votes": {"rules.yaml": ["- if: plan is monthly and months < 24\n  then: yes"]},
    "tutor": {"tutor/environment.py": ["LESSONS, TOP_LEVEL, FRESH = 6, 5, 2"]},
    "demand": {},
    "memo": {},
}
WITH_CODE = [name for name in EDITS if name != "memo"]
STORED = ("data/", ".venv/", "labels/batch", "labels/saved/")


def spec(root):
    return yaml.safe_load((root / "spec.yaml").read_text(encoding="utf-8"))


def upgraded(root):
    """Only `prices` has edited code, which must be ported."""
    return advisor("update", root, code=int(root.name == "prices"))


@pytest.mark.parametrize("name", EDITS)
def test_an_upgrade_keeps_all_that_the_owner_stored(name):
    root = released(name)
    before, old = snapshot(root), spec(root)
    upgraded(root)
    after, new = snapshot(root), spec(root)

    for path, content in before.items():
        if path.startswith(STORED):
            assert after[path] == content
        elif name != "memo" and (path == "spec.yaml" or path.startswith(f"{name}/")):
            assert after[f"archive/v1/{path}"] == content
    for path, lines in EDITS[name].items():
        assert [line for line in lines if line.encode() not in after[path]] == []
    assert (new["package"], new["answers"]) == (name, old["answers"])
    assert ("models" in new["setup"]) == (name == "prices")
    old["setup"].pop("models", None)
    assert set(old["setup"].pop("sign_offs", [])) <= set(new["setup"].get("sign_offs", []))
    assert {key: new["setup"].get(key) for key in old["setup"]} == old["setup"]
    assert sum(text.count(b"\n") for n, text in after.items() if n.startswith(f"{name}/")) <= 300
    assert "Everything is up to date" in advisor("update", root).said


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_CODE)
def test_an_upgraded_project_trains(name):
    root = released(name)
    upgraded(root)
    results = Generated(root).train()
    assert results["headline"] in results["metrics"]
    if name == "prices":
        assert list(results["baselines"])[:3] == ["guess", "linear", "trees"]


def test_edited_code_is_shown():
    said = upgraded(released("prices")).out
    assert "+PENALTIES = [100, 10, 1, 0.1, 0.01]" in said and "-PENALTIES = [300, 30" in said


def test_data_that_lies_among_the_reports_stays_where_the_spec_has_it():
    root = released("churn")
    (root / "reports").mkdir()
    moved = (root / "data/churn.csv").rename(root / "reports/export.csv")
    advisor("update", root, "--data", moved)
    assert moved.exists()


def test_a_dry_run_writes_nothing():
    root = released("churn")
    before = snapshot(root)
    assert "archive/v1" in advisor("update", root, "--dry-run").said
    assert snapshot(root) == before


def test_someone_elses_archive_is_refused():
    root = released("churn")
    write(root / "archive/v1/notes.txt", "mine")
    before = snapshot(root)
    assert "Rename it" in advisor("update", root, code=2).said
    assert snapshot(root) == before


@pytest.mark.slow
def test_a_scheduled_job_goes_on_with_the_released_model_until_the_first_train():
    root = released("churn")
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)

    def predictions(folder=root):
        run_own_code(
            folder,
            "predict",
            root / "data/churn.csv",
            "-o",
            root.parent / "out.csv",
            package="churn",
        )
        return (root.parent / "out.csv").read_text()

    run_own_code(root, "train")
    before = predictions()
    upgraded(root)
    assert not (root / "models").exists()
    assert predictions() == predictions(root / "archive/v1") == before
    run_own_code(root, "monitor", "data/churn.csv")

    # The project's own environment has no runtime until it is installed again.
    without = "import runpy, sys; sys.modules['advisor_runtime'] = None\n"
    without += "runpy.run_module('churn', run_name='__main__')"
    command = [sys.executable, "-c", without, "predict", "data/churn.csv", "-o", "../bare.csv"]
    subprocess.run(command, cwd=root, check=True)
    assert (root.parent / "bare.csv").read_text() == before

    added = subprocess.check_output(["git", "add", "-n", "."], cwd=root, text=True)
    assert "archive/v1/spec.yaml" in added
    assert not [part for part in ("/models/", "/reports/", "churn.csv") if part in added]
    lint = [sys.executable, "-m", "ruff", "check", "--no-cache", "--show-files"]
    assert "v1" not in subprocess.check_output(lint, cwd=root, text=True).replace(str(root), "")

    Generated(root).edit_setup(models=["trees"]).train()
    assert predictions() != before
    run_own_code(root / "archive/v1", "train", package="churn")
    assert predictions(root / "archive/v1") == before


@pytest.mark.slow
def test_released_labels_still_belong_to_their_rows():
    root = released("labelling")
    run_own_code(root, "label", "--export", "../before.csv")
    upgraded(root)
    run_own_code(root, "label", "--export", "../after.csv")

    before, after = ((root.parent / name).read_text() for name in ("before.csv", "after.csv"))
    assert after == before
    assert before.count(",yes") + before.count(",no") == 105


@pytest.mark.slow
@pytest.mark.parametrize("name", ["prices", "tutor"])
def test_an_upgrade_that_is_interrupted_at_any_stage_can_be_run_again(name, monkeypatch):
    original = released(name).rename("original")
    write(original / "models/model.pkl", json.dumps({"libraries": {}}) + "\nweights")
    if name == "prices":
        write(original / "prices/features.py", "MINE = 1\n")
    steps, stop_at = [], [0]

    def counted(real):
        def step(*arguments, **options):
            steps.append(arguments[0].name)
            if len(steps) == stop_at[0]:
                raise KeyboardInterrupt
            return real(*arguments, **options)

        return step

    def attempt(at):
        shutil.rmtree(name, ignore_errors=True)
        root, stop_at[0] = shutil.copytree(original, Path(name).resolve()), at
        steps.clear()
        if at:
            advisor("update", root, code=130)
        upgraded(root)
        return snapshot(root)

    for module in (changes, upgrade):
        monkeypatch.setattr(module, "replacing", counted(module.replacing))
    monkeypatch.setattr(Path, "unlink", counted(Path.unlink))
    whole, count = attempt(0), len(steps)
    switch = steps.index("archived.py")
    for at in [1, *range(switch, switch + 9), *range(switch + 20, count, count // 8), count - 1]:
        after = attempt(at)
        assert {n: c for n, c in after.items() if not n.endswith(".tmp")} == whole, at

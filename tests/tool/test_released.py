"""Released projects lose nothing to `advisor update`, and released findings are still made."""

import numpy as np
import polars as pl
import pytest
import yaml

from helpers import advisor, snapshot, write
from released_projects import released, run_own_code

TICKS = {
    "checklists/data.md": ["- [x] `one-example`", "- [n/a: the rows are made up] `permission`"],
    "checklists/deployment.md": ["- [x] `fallback`", "\n  No offer is sent that day.\n"],
}
# For each project, the owner's edits: a file, and the lines that it must go on holding.
EDITS = {
    "churn": TICKS | {"spec.yaml": ["folds: 3", "# enough for so few rows"]},
    "prices": {
        "spec.yaml": ["models: [linear, trees]"],
        "prices/approaches/supervised/models.py": ["PENALTIES = [100, 10, 1, 0.1, 0.01]"],
    },
    "segments": {},
    "labelling": {"spec.yaml": ["test_size: 80"]},
    "votes": {"rules.yaml": ["- if: plan is monthly and months < 24\n  then: yes"]},
    "tutor": {"tutor/approaches/online/tutor.py": ["LESSONS, TOP_LEVEL, FRESH = 6, 5, 2"]},
    "demand": {},
    "memo": {},
}
STORED = ("data/", ".venv/", "labels/batch", "labels/saved/")


def spec(root):
    return yaml.safe_load((root / "spec.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EDITS)
def test_update_keeps_all_that_the_owner_stored(name):
    root = released(name)
    before, old = snapshot(root), spec(root)
    advisor("update", root)
    after, new = snapshot(root), spec(root)

    assert {path: after.get(path) for path in before if path.startswith(STORED)} == {
        path: content for path, content in before.items() if path.startswith(STORED)
    }
    for path, lines in EDITS[name].items():
        assert [line for line in lines if line.encode() not in after[path]] == []
    assert (new["package"], new["answers"]) == (name, old["answers"])
    assert {key: new["setup"].get(key) for key in old["setup"]} == old["setup"]
    assert "Everything is up to date" in advisor("update", root).said


def test_a_released_model_predicts_the_same_after_update():
    root = released("churn")
    run_own_code(root, "train")
    run_own_code(root, "predict", "data/churn.csv", "-o", "../before.csv")
    advisor("update", root)
    run_own_code(root, "predict", "data/churn.csv", "-o", "../after.csv")

    before, after = ((root.parent / name).read_text() for name in ("before.csv", "after.csv"))
    assert after == before
    assert len(before.splitlines()) == 301 and ",prediction" in before.splitlines()[0]


def test_released_labels_still_belong_to_their_rows():
    root = released("labelling")
    run_own_code(root, "label", "--export", "../before.csv")
    advisor("update", root)
    run_own_code(root, "label", "--export", "../after.csv")

    before, after = ((root.parent / name).read_text() for name in ("before.csv", "after.csv"))
    assert after == before
    assert before.count(",yes") + before.count(",no") == 105


def found(table):
    findings = advisor("inspect", write("t.csv", table), "--json").json["findings"]
    return [(finding["id"], *finding["columns"]) for finding in findings]


@pytest.mark.parametrize("name", ["patient_id", "driverId"])
def test_a_repeating_id_is_an_entity_by_its_name_alone(name):
    table = pl.DataFrame({name: np.arange(600) % 120, "x": np.random.default_rng(0).random(600)})
    assert ("repeated_entities", name) in found(table)


def test_copies_of_a_text_are_found_under_different_ids():
    texts = [f"this is message number {at % 280} of the day" for at in range(300)]
    assert ("duplicate_rows",) in found(pl.DataFrame({"id": range(300), "text": texts}))

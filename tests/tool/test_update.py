"""`advisor update`, and packs."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor_runtime.project.checklist import sign_offs
from advisor_runtime.utils import files
from helpers import ROOT, Generated, advisor, snapshot, write
from tables import plain, trapped

BINARY = {"labels": "all", "output": "category"}
MODELS = "p/models.py"


def text(name):
    return Path("p", name).read_bytes().decode()


def edit(name, old, new):
    assert old in text(name)
    write(f"p/{name}", text(name).replace(old, new, 1))


def as_if_from_an_older_advisor(name, old, new):
    record = json.loads(text(".advisor/rendered.json"))
    record["files"][name] = record["files"][name].replace(old, new, 1)
    write("p/.advisor/rendered.json", json.dumps(record))
    edit(name, old, new)


@pytest.fixture
def project():
    return Generated.new(None, "p", **BINARY)


def test_with_nothing_changed_nothing_is_written_and_no_data_is_needed():
    Generated.new(trapped("leak_by_value", 300), "p", target="y")
    Path("data.csv").unlink()
    edit("spec.yaml", "folds: 10", "folds:   4  # quicker")
    edit("checklists/data.md", "- [ ]", "- [x]")
    times = {path: path.stat().st_mtime_ns for path in Path("p").rglob("*")}
    assert "up to date" in advisor("update", "p").out
    assert times == {path: path.stat().st_mtime_ns for path in Path("p").rglob("*")}
    advisor("update", "p", keep="k")
    assert Generated("p").spec["setup"]["left_out"] == {}
    assert "--data" in advisor("update", "p", target="colour", code=2).err


def test_an_untouched_project_becomes_what_new_would_write(project):
    advisor("update", "p", output="number")
    advisor("new", "fresh/p", labels="all", output="number")
    assert snapshot("p") == snapshot("fresh/p")


def test_data_can_be_added_later(project):
    advisor("update", "p", "--data", write("d.csv", plain()), target="y")
    assert not project.edit_setup(models=["linear"]).train()["sample_data"]


def test_an_edited_file_is_merged(project):
    as_if_from_an_older_advisor(MODELS, "[300, 30, 3, 0.3]", "[1]")
    edit(MODELS, "The candidate models.", "Mine.")
    advisor("update", "p")
    assert "[300, 30, 3, 0.3]" in text(MODELS)
    assert "Mine." in text(MODELS)


def test_on_a_conflict_the_owners_version_stays_and_ours_is_beside_it(project):
    ours = text(MODELS)
    as_if_from_an_older_advisor(MODELS, "[300, 30, 3, 0.3]", "[1]")
    edit(MODELS, "[1]", "[7]")
    mine = text(MODELS)
    assert "CONFLICT" in advisor("update", "p", code=1).out
    assert (text(MODELS), text(f"{MODELS}.new")) == (mine, ours)


def test_deleted_files_stay_deleted_and_unneeded_ones_go_only_if_unedited(project):
    Path("p/.github/workflows/check.yml").unlink()
    edit("p/evaluation.py", "import", "# mine\nimport")
    assert (
        "evaluation.py: kept"
        in advisor("update", "p", labels="none", output="unsure", structure="groups").out
    )
    now = snapshot("p")
    assert b"KMeans" in now[MODELS]
    assert "p/evaluation.py" in now
    assert ".github/workflows/check.yml" not in now
    assert "evaluation.py.new: CONFLICT" in advisor("update", "p", goal="generate", code=1).out
    assert "p/features.py" in now.keys() - snapshot("p").keys()


def test_ticks_and_notes_follow_their_id(project):
    edit("checklists/evaluation.md", "[ ] `error-costs`", "[x] `error-costs`")
    edit("checklists/evaluation.md", "nobody chose.\n", "nobody chose.\n  Agreed on Monday.\n")
    edit("checklists/data.md", "[ ] `label-direct`", "[n/a: lab result] `label-direct`")
    advisor("update", "p", cost_miss=9, label_source="proxy")
    assert re.search(
        r"\[x\] `error-costs` .*costs 9.*\n.*\n.*\n  Agreed on Monday",
        text("checklists/evaluation.md"),
    )
    assert (
        "[n/a: lab result] `label-direct`"
        in text("checklists/data.md").split("No longer asked for")[1]
    )
    advisor("update", "p", label_source="direct")
    assert "[n/a: lab result] `label-direct`" in text("checklists/data.md")
    assert "No longer asked for" not in text("checklists/data.md")


def test_the_owners_settings_and_comments_survive(project):
    edit("spec.yaml", "  exclude: []", "  # ask the lab\n  exclude: [007]  # late\n  seed: 3")
    advisor("update", "p", exclude="b", rows="1m")
    setup = project.project().settings
    assert (setup.exclude, setup.seed, setup.trees) == (["b", "007"], 3, "deep")
    assert "# ask the lab\n  # late\n  exclude:" in text("spec.yaml")


def test_a_setting_changed_on_both_sides_is_a_conflict(project):
    edit("spec.yaml", "  cost_miss: 1\n", "  cost_miss: 3\n")
    assert "setup.cost_miss" in advisor("update", "p", cost_miss=5, code=1).out
    assert project.spec["setup"]["cost_miss"] == 3
    assert yaml.safe_load(text("spec.yaml.new"))["setup"]["cost_miss"] == 5


def test_a_dry_run_shows_the_diff_and_writes_nothing(project):
    before = snapshot("p")
    assert "+  cost_miss: 9" in advisor("update", "p", "--dry-run", cost_miss=9).out
    assert snapshot("p") == before


def test_files_placed_beside_the_owners_are_the_ones_updated():
    write("p/README.md", "Mine\n")
    write("p/.gitignore", "*.log\n")
    advisor("new", "p", **BINARY)
    advisor("update", "p", output="number")
    assert text("README.md") == "Mine\n"
    assert "regression" in text("README.advisor.md")
    assert text(".gitignore").count("/models/") == 1


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("spec.yaml", "spec_version: 2", "spec_version: 3", "newer advisor"),
        ("spec.yaml", "setup:", "setup: [", "not valid YAML"),
        (".advisor/rendered.json", '"README.md"', '"../outside"', "damaged"),
    ],
)
def test_a_project_that_cannot_be_read_is_left_alone(project, name, old, new, cause):
    edit(name, old, new)
    before = snapshot("p")
    assert cause in advisor("update", "p", cost_miss=2, code=2).err
    assert snapshot("p") == before


EDITED = [
    "README.md",
    "spec.yaml",
    "checklists/data.md",
    "checklists/evaluation.md",
    ".gitignore",
    "p/__main__.py",
    "p/evaluation.py",
]
CHANGES = [
    {"cost_miss": 7},
    {"output": "number"},
    {"target": "z", "label_source": "proxy"},
    {"goal": "discover", "structure": "groups"},
    {"known_answer": "rules"},
]


@pytest.mark.slow
@settings(max_examples=30)
@given(
    edits=st.lists(
        st.tuples(st.sampled_from(EDITED), st.floats(0, 1), st.booleans()), min_size=1, max_size=5
    ),
    windows=st.booleans(),
    changes=st.lists(st.sampled_from(CHANGES), min_size=1, max_size=2),
    stop_at=st.integers(0, 8),
)
def test_no_edit_update_or_interruption_loses_the_owners_text(edits, windows, changes, stop_at):
    shutil.rmtree("p", ignore_errors=True)
    advisor("new", "p", **BINARY)
    for number, (name, where, inline) in enumerate(edits):
        lines = text(name).split("\n")
        top = (
            text(name).count("\n", 0, text(name).index("\ndiagnosis:"))
            if name == "spec.yaml"
            else len(lines) - 1
        )
        at = int(where * top)
        lines[at] = f"{lines[at]} # mine{number}" if inline else f"# mine{number}\n{lines[at]}"
        write(f"p/{name}", "\n".join(lines))
    for name in EDITED * windows:
        write(f"p/{name}", text(name).replace("\n", "\r\n"))

    replace, budget = Path.replace, iter(range(stop_at))

    def dying(self, target):
        if next(budget, None) is None:
            raise KeyboardInterrupt
        return replace(self, target)

    for change in changes:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            advisor("update", "p", code=(0, 1, 130), **change)
        advisor("update", "p", code=(0, 1), **change)
        for number, (name, _, _) in enumerate(edits):
            assert f"mine{number}" in text(name)
            assert not windows or "\n" not in text(name).replace("\r\n", "")
    before = snapshot("p")
    advisor("update", "p")
    assert snapshot("p") == before


def test_a_write_that_dies_leaves_the_old_file_whole():
    path = write("file", "old")
    with pytest.raises(KeyboardInterrupt), files.replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert snapshot(".") == {"file": b"old"}


PACK = """\
questions:
- id: acme.tier
  prompt: Which data tier is it?
  choices: {open: {label: Open}, secret: {label: Secret}}
  default: open
risks:
- {id: acme.export, when: {acme.tier: [secret]}, title: Export rules, text: '{target} is secret.'}
checklist:
- {id: acme.ticket, list: deployment, title: Open a ticket, do: Name the tier., prevents: Surprise.}
"""
LATER = "- {id: acme.audit, list: data, title: Audit, do: Ask., prevents: Fines.}\n"


def test_forty_answers_files_share_a_base_and_a_pack():
    write("pack/acme.yaml", PACK)
    base = write("base.yaml", "acme.tier: Secret\nharmed: people\n")
    cases = yaml.safe_load((ROOT / "tests/cases/diagnoses.yaml").read_text("utf-8"))
    cases = [case for case in cases if not {"other_tool", "not_feasible"} & set(case["approach"])][
        :40
    ]
    for case in cases:
        own = write("own.yaml", yaml.safe_dump(case["answers"]))
        advisor("new", f"all/{case['id']}", "--answers", base, "--answers", own, "--pack", "pack")
    write("pack/acme.yaml", PACK + LATER)
    for folder in Path("all").iterdir():
        advisor("update", folder)
        assert "acme.audit" in (folder / "checklists/data.md").read_text(encoding="utf-8")
        assert "acme.export" in [risk["id"] for risk in Generated(folder).spec["risks"]]
    assert len(cases) == 40


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("id: acme.ticket", "id: ticket", "line 9: ticket needs your organisation's prefix"),
        ("[secret]}", "[secrt]}", 'line 7: acme.export: acme.tier is never "secrt"'),
        ("{acme.tier:", "{acme.teir:", 'Did you mean "acme.tier"'),
        ("{target}", "{targt}", "{targt} is not a question"),
        ("list: deployment", "list: launch", "line 9"),
        (", prevents: Surprise.", "", "prevents is missing"),
        ("default: open", "default: closed", "not a choice"),
        ("risks:", "plans: []\nrisks:", "not plans"),
        ("Surprise.}", "Surprise., auto: true}", "no code to decide it"),
        ("checklist:\n", "checklist:\n" + LATER * 2, "used twice"),
    ],
)
def test_a_faulty_pack_names_the_cause_and_nothing_is_written(old, new, cause):
    write("pack/acme.yaml", PACK.replace(old, new))
    said = advisor("new", "p", "--pack", "pack", code=2, **BINARY).err
    assert cause in said
    assert "acme.yaml" in said
    assert not Path("p").exists()


def test_a_tick_for_another_cost_stays_but_must_be_confirmed_again():
    project = Generated.new(labels="all", output="category")
    path = project.root / "checklists/evaluation.md"
    path.write_text(path.read_text(encoding="utf-8").replace("- [ ]", "- [x]"), encoding="utf-8")

    def open_items():
        ticks = sign_offs(path.parent, [])
        return [
            t.id for t in ticks if t.status != "pass" and f"`{t.id}`" in path.read_text("utf-8")
        ]

    assert "confirm it again" in advisor("update", "project", cost_miss=5).out
    assert "- [x] `error-costs`" in path.read_text(encoding="utf-8")
    assert open_items() == ["error-costs"]
    advisor("update", "project", cost_miss=7)
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    [note] = [line for line in lines if "It was ticked as: Agree that a miss costs 1" in line]
    path.write_text("".join(line for line in lines if line != note), encoding="utf-8")
    assert open_items() == []

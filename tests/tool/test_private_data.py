"""No personal value reaches a file that git would add, and no report quotes contact details."""

import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from helpers import Generated, advisor, write
from tables import dates, plain

pytestmark = pytest.mark.slow

# Every made-up phone number holds 7946, and every name and email address qzv.
PHONE = re.compile(r"(?<![\w.#])7946\b")
MARKER = re.compile(f"qzv|{PHONE.pattern}".encode(), re.IGNORECASE)
GROUPS = {"labels": "none", "structure": "groups"}
TRIAL = {"goal": "measure_effect", "assignment": "random", "target": "a"}


def word(number):
    return "qzv" + "".join("abcdefghij"[int(digit)] for digit in str(number))


def name(number):
    return f"{word(number).title()} {word(number + 50).title()}"


def email(number):
    return f"{word(number)}@clinic.example"


def phone(number):
    return f"+44 20 7946 {number:04}"


def people(rows=180, seed=0, few=name):
    """Personal columns of every spread: a value for each row, for each six, and three in all."""
    table, rng = plain(rows, seed), np.random.default_rng([seed, 1])
    row, yes = np.arange(rows), table["y"].to_numpy()
    three = np.digitize(table["a"] + rng.normal(0, 8, rows), [46, 58])
    topics = ["sore knee after a fall", "asked for a repeat prescription"]
    return table.with_columns(
        full_name=pl.Series(map(name, row)),
        mobile=pl.Series(map(phone, row)),
        customer=pl.Series(map(email, row // 6)),
        doctor=pl.Series(map(few, three)),
        nurse=pl.Series(map(few, 3 + row % 3)),
        driver=pl.Series(map(few, 6 + rng.integers(2, size=rows))),
        day=dates(row % 6 * 7),
        notes=pl.Series(
            f"{topics[y]}, so ring {name(900 + y)} on {phone(y)} in {n} days"
            for n, y in enumerate(yes)
        ),
    )


def git(*arguments):
    """With none of the user's own rules, which could hide a file that ours miss."""
    plainly = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-c", f"core.excludesFile={os.devnull}", *arguments]
    return subprocess.run(command, env=plainly, check=True, capture_output=True).stdout


def addable():
    listing = git("ls-files", "-z", "--others", "--exclude-standard")
    return set(os.fsdecode(listing).split("\0")[:-1])


def content(path):
    """Compressed bytes can spell a marker by chance, so a wheel is unpacked."""
    if path.suffix != ".whl":
        return path.read_bytes()
    with zipfile.ZipFile(path) as wheel:
        return b"".join(wheel.read(name) for name in wheel.namelist() if "RECORD" not in name)


def marked(paths):
    """Each file with a marker, and the words around the first."""
    found = ((path, MARKER.search(content(Path(path)))) for path in paths)
    return {str(p): m.string[max(m.start() - 60, 0) : m.end() + 30] for p, m in found if m}


def assert_private():
    files = addable()
    assert any(path.endswith("spec.yaml") for path in files)
    assert not marked(files)
    assert not [p for p in files if re.search(r"\.(csv|parquet|tmp|pkl|zip)\b", p)]


def assert_reports_quote_nobody(project):
    assert not marked((project.root / "reports").iterdir())


def quick(project):
    setup = project.spec["setup"]
    if setup["task"] in ("classification", "regression"):
        project.edit_setup(models=["linear"], split=setup["split"] | {"folds": 2})
    return project


@pytest.fixture
def repository():
    git("init", "-q")


def ratings():
    table = people(90)
    noise = np.random.default_rng(0).random((3, 90)) < 0.15
    return pl.concat(
        table.with_columns(y=table["y"].to_numpy() ^ flips, nurse=pl.lit(name(at)))
        for at, flips in enumerate(noise)
    )


def follows():
    rng = np.random.default_rng(0)
    user = np.arange(400) // 10
    items = (user % 2 * 15 + rng.integers(15, size=400)).tolist()
    return pl.DataFrame({"customer": map(email, user), "doctor": map(name, items)})


def weekly():
    row = np.arange(120)
    return people(120).select("a", nurse=pl.Series(map(name, row % 3)), day=dates(row // 3 * 7))


ROLES = {
    "target": (lambda: people(few=email), {"target": "doctor"}),
    "classes": (
        people,
        {"target": "doctor", "output": "ordered", "classes": [name(0), name(1), name(2)]},
    ),
    "splits": (
        people,
        {"target": "y", "group": "customer", "time": "day", "subgroups": "doctor,driver"},
    ),
    "site": (
        lambda: people(few=email),
        {"target": "y", "site": "nurse", "text": "notes", "exclude": "mobile", "keep": "doctor"},
    ),
    "treatment": (
        people,
        TRIAL | {"treatment": "nurse", "treated_value": name(3), "control_value": name(4)},
    ),
    "event": (
        people,
        {"output": "time_to_event", "target": "a", "event": "driver", "event_is": name(6)},
    ),
    "action": (
        people,
        {"goal": "decide", "sequential": "no", "simulation": "no", "history": "rewards"}
        | {"action": "nurse", "reward": "y", "allowed_actions": [name(3), name(4)]},
    ),
    "query": (people, {"output": "ranking", "target": "y", "query": "customer"}),
    "user and item": (follows, {"output": "recommendation", "user": "customer", "item": "doctor"}),
    "rater": (
        ratings,
        {"labels": "raters", "target": "y", "rater": "nurse", "item": "full_name"},
    ),
    "series": (
        weekly,
        {"output": "future_values", "target": "a", "time": "day", "series": "nurse", "horizon": 2},
    ),
}


@pytest.mark.parametrize("role", ROLES)
def test_no_role_puts_a_person_in_a_committed_file(role, repository):
    make, answers = ROLES[role]
    table = make()
    project = quick(Generated.new(table, **answers))
    assert_private()
    project.train()
    assert not PHONE.search(project.report)
    if role != "treatment":  # an average effect is no prediction
        project.run("predict", write("project/new/rows.csv", table), "-o", "project/out/scored.csv")
        assert marked(["project/out/scored.csv"])
    advisor(
        "update", "project", "--data", write("project/raw/more.csv", table), retraining="weekly"
    )
    assert_private()
    assert project.spec["answers"]["data"] == "raw/more.csv"


@pytest.mark.parametrize(
    ("column", "values"),
    [
        ("y", [email(1), email(2), "unassigned"]),
        ("y", [phone(1), phone(2)]),
        ("y", [name(1), name(2), name(3)]),
        ("y", [f"Dr {word(1).title()}", "locum"]),
        ("assigned_to", [word(1), word(2), word(3)]),
        ("assigned_to", ["none", word(1), word(2)]),
        ("approved_by", [None, name(1)]),
    ],
)
def test_classes_that_are_people_are_not_stored(column, values, repository):
    cells = [values[0]] * 285 + (values[1:] * 15)[:15]
    Generated.new(plain().with_columns(pl.Series(column, cells)), target=column, output="category")
    assert_private()


def test_the_positive_class_is_found_again_from_the_spec_alone(repository):
    table = people().select("a", "b", y="doctor")
    project = quick(Generated.new(table, target="y", positive=name(2)))
    advisor("update", "project", "--data", "data.csv")
    project.train()
    scored = project.predict(table)
    assert_private()
    assert name(2) in scored["prediction"]
    assert scored["score"].mean() == pytest.approx((table["y"] == name(2)).mean(), abs=0.02)
    assert scored.select(pl.corr("a", "score")).item() > 0.8


def test_values_that_are_no_people_stay_readable():
    table = people().with_columns(y=pl.col("colour"))
    assert Generated.new(table, target="y").spec["setup"]["classes"] == ["blue", "green", "red"]
    roles = {"action": "nurse", "reward": "a", "episode": "customer", "time": "day"}
    logs = {"sequential": "yes", "simulation": "no", "history": "rewards"}
    project = Generated.new(people(), "policy", **logs | roles, safety_bounds="b >= 4")
    assert project.spec["setup"]["safety_bounds"] == ["b >= 4"]


def test_an_update_withholds_classes_that_an_earlier_version_stored(repository):
    table = plain().with_columns(y=pl.col("colour"))
    project = Generated.new(table, target="y")
    emails = {colour: email(at) for at, colour in enumerate(["blue", "green", "red"])}
    write("data.csv", table.with_columns(pl.col("y").replace(emails)))
    for path in (project.root / "spec.yaml", project.root / ".advisor/rendered.json"):
        write(path, path.read_text().replace("blue, green, red", ", ".join(emails.values())))
    assert marked(addable())
    advisor("update", "project")
    assert_private()


def test_labels_that_name_people_are_not_committed(repository):
    answers = {"labels": "none", "can_label": "yes", "output": "category", "target": "assignee"}
    project = quick(Generated.new(people().select("a", "b", "mobile"), **answers))
    project.run("label")
    sheet = max(Path("project/labels").glob("*.csv"))
    rows = pl.read_csv(sheet)
    write(sheet, rows.with_columns(assignee=pl.Series(name(int(a > 50)) for a in rows["a"])))
    project.run("label")
    assert marked(Path("project/labels/saved").glob("*.json"))
    assert_private()


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("columns", [["full_name", "a", "b"], ["customer", "mobile", "colour"]])
def test_a_missing_header_is_noticed(columns, header, repository):
    people().select(columns).write_csv("list.csv", include_header=header)
    if not header:
        refusal = advisor("new", "project", "--data", "list.csv", code=2, **GROUPS)
        assert "`header`" in refusal.err
        assert not Path("project").exists()
    advisor("new", "project", "--data", "list.csv", **GROUPS | ({} if header else {"header": "no"}))
    assert Generated("project").spec["profile"]["rows"] == 180
    assert_private()


NOTES = {
    "phone": lambda y: f"ring {name(y)} on {phone(y)} or write to {email(y)}",
    "local phone": lambda y: f"ring 55{y}-7946",
    "title": lambda y: f"came with Mrs {word(y).title()}",
}


def with_notes(detail):
    table = people(160).select("a", "b", "y", "full_name", "mobile")
    topics = ["the sore knee is better after the fall", "asked for a repeat prescription"]
    notes = (f"{topics[y]}, {NOTES[detail](y)} in {n} days" for n, y in enumerate(table["y"]))
    return table.with_columns(notes=pl.Series(notes))


@pytest.mark.parametrize("detail", NOTES)
def test_groups_are_described_without_contact_details(detail):
    project = Generated.new(with_notes(detail).drop("a", "b"), exclude="y", **GROUPS)
    project.train()
    assert re.search("knee|sore|fall|better|prescription|repeat|asked", project.report)
    assert_reports_quote_nobody(project)


@pytest.mark.parametrize(
    "answers",
    [
        {"target": "y", "keep": "notes"},
        {"labels": "none", "structure": "anomalies"},
    ],
    ids=lambda answers: "-".join(answers.values()),
)
def test_other_reports_quote_no_contact_details(answers):
    project = quick(Generated.new(with_notes("phone"), **answers))
    assert "notes" in project.train()["features"]
    assert_reports_quote_nobody(project)


@pytest.mark.parametrize("folder", ["project/raw", "exports [2024]"])
def test_every_file_that_was_named_or_written_stays_ignored(folder, repository):
    table = people().select("a", "b", "y", "full_name")
    first = write(f"{folder}/first visit.txt", table)
    abroad = write(f"{folder}/#abroad.txt", people(seed=1).select("a", "b", "full_name"))
    moving = {"new_population": "yes", "destination": abroad}
    advisor("new", "project", "--data", first, target="y", **moving)
    assert_private()
    advisor("update", "project", "--data", write(f"{folder}/second.txt", table))
    advisor("update", "project", new_population="no", destination="unsure")
    assert_private()
    project = quick(Generated("project"))
    project.run("train", "--data", write(f"{folder}/third.txt", table))
    Path(folder, "parts").mkdir()
    table.write_parquet(f"{folder}/parts/one.parquet")
    project.run("predict", f"{folder}/parts", "-o", f"{folder}/scored")
    assert list(Path(folder, "scored").glob("*.parquet"))
    own = write(f"{folder}/notes.txt", "The owner's own.")
    assert_private()
    assert own.as_posix() in addable()


def test_a_link_does_not_expose_the_file_behind_it(repository):
    Path("latest.csv").symlink_to(write("exports/march.csv", people().select("a", "y", "mobile")))
    project = quick(Generated.new(people().select("a", "y"), target="y"))
    project.run("train", "--data", "latest.csv")
    assert_private()


def test_the_data_of_a_memo_is_ignored(repository):
    data = write("project/visits.csv", people())
    advisor("new", "project", "--data", data, target="y", known_answer="rules")
    assert_private()


KILLED_BEFORE_RENAMING = """
import os, pathlib, runpy, signal
replace = pathlib.Path.replace
def killing(path, target):
    if "scored" in str(target):
        os.kill(os.getpid(), signal.SIGKILL)
    return replace(path, target)
pathlib.Path.replace = killing
runpy.run_module("project", run_name="__main__", alter_sys=True)
"""


def test_what_a_killed_run_leaves_is_ignored(repository):
    quick(Generated.new(people().select("a", "y", "full_name"), target="y")).train()
    arguments = ["predict", "../data.csv", "-o", "../out/scored.parquet"]
    command = [sys.executable, "-B", "-c", KILLED_BEFORE_RENAMING, *arguments]
    assert subprocess.run(command, cwd="project").returncode == -signal.SIGKILL
    assert len([path for path in Path("out").rglob("*") if path.is_file()]) > 1
    assert_private()


@pytest.mark.parametrize("top", ["project", "."])
def test_a_repository_may_come_after_the_project(top, monkeypatch):
    table = people().select("a", "y", "full_name")
    advisor("new", "project", "--data", write("project/raw/first.txt", table), target="y")
    advisor("update", "project", "--data", write("project/raw/second.txt", table))
    project = quick(Generated("project"))
    project.train()
    project.run("predict", write("project/new/rows.txt", table), "-o", "project/out/scored.csv")
    monkeypatch.chdir(top)
    git("init", "-q")
    assert_private()


def test_data_beside_a_project_is_ignored_from_the_first_command_in_a_new_repository():
    project = quick(Generated.new(people().select("a", "y", "full_name"), target="y"))
    for command in (project.train, lambda: advisor("update", "project")):
        git("init", "-q")
        command()
        assert_private()
        shutil.rmtree(".git")


def test_an_update_ignores_the_file_that_it_replaces():
    Generated.new(people(), target="y")
    git("init", "-q")
    advisor("update", "project", "--data", write("second.csv", people(seed=1)))
    assert_private()

"""Write tests/released/projects.tar.xz: projects made by the released advisor, then edited.

Run it in a clone that has the released commit, with the `dev` extra installed.
"""

import csv
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

RELEASE = "7747a7c"
ROOT = Path(__file__).resolve().parents[1]
ARCHIVE = ROOT / "tests" / "released" / "projects.tar.xz"
ROWS = 300


@dataclass(frozen=True)
class Project:
    """A project's folder, and the unpacked release that makes it."""

    root: Path
    release: Path

    def new(self, table: pl.DataFrame | None = None, **answers: object) -> None:
        if table is not None:
            answers["data"] = data = f"data/{self.root.name}.csv"
            self.write(data, table.write_csv(float_precision=2))
        self.root.mkdir(exist_ok=True)
        answers["name"] = self.root.name
        self.run("advisor", "new", ".", *(f"--set={key}={v}" for key, v in answers.items()))

    def run(self, *arguments: str) -> None:
        # The path puts the release ahead of whichever advisor is installed.
        path = os.pathsep.join(map(str, [self.release, self.release / "templates"]))
        env = os.environ | {"PYTHONPATH": path}
        command = [sys.executable, "-B", "-m", *arguments]
        subprocess.run(command, cwd=self.root, env=env, check=True, stdout=subprocess.DEVNULL)

    def write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode())

    def edit(self, name: str, old: str, new: str) -> None:
        text = (self.root / name).read_text(encoding="utf-8")
        if text.count(old) != 1:
            raise ValueError(f"{name} holds {old!r} {text.count(old)} times, and not once.")
        self.write(name, text.replace(old, new))


def customers(seed: int) -> pl.DataFrame:
    """Those who call often, are new or pay by the month tend to leave."""
    rng = np.random.default_rng(seed)
    months, calls = rng.integers(1, 61, ROWS), rng.poisson(2, ROWS)
    plan = rng.choice(["monthly", "yearly", "family"], ROWS)
    logit = 0.7 * calls - 0.05 * months + 1.2 * (plan == "monthly") - 0.8
    left = np.where(rng.logistic(size=ROWS) < logit, "yes", "no")
    spend = rng.gamma(9, 5, ROWS)
    return pl.DataFrame(
        {"months": months, "calls": calls, "plan": plan, "spend": spend, "churned": left}
    )


def churn(project: Project) -> None:
    project.new(customers(1), target="churned", positive="yes", latency="interactive")
    project.edit("spec.yaml", "    folds: 10\n", "    folds: 3  # enough for so few rows\n")
    data, deployment = "checklists/data.md", "checklists/deployment.md"
    project.edit(data, "- [ ] `one-example`", "- [x] `one-example`")
    project.edit(data, "- [ ] `permission`", "- [n/a: the rows are made up] `permission`")
    title = "`fallback` **Rehearse having no prediction**\n"
    project.edit(deployment, f"- [ ] {title}", f"- [x] {title}  No offer is sent that day.\n")
    project.write(".venv/marker", "Stands for the project's own environment.\n")


def prices(project: Project) -> None:
    rng = np.random.default_rng(2)
    area, age = rng.uniform(30, 160, ROWS), rng.integers(1, 80, ROWS)
    view = rng.choice(["sea", "park", "street"], ROWS)
    price = 150 + 2 * area - 1.5 * age + 70 * (view == "sea") + rng.normal(0, 35, ROWS)
    table = pl.DataFrame({"area": area, "age": age, "view": view, "price": price})
    project.new(table, target="price")
    project.edit("spec.yaml", "models: [linear, curves, trees, blend]", "models: [linear, trees]")
    ladder = "prices/approaches/supervised/models.py"
    project.edit(ladder, "PENALTIES = [300, 30, 3, 0.3]", "PENALTIES = [100, 10, 1, 0.1, 0.01]")


def segments(project: Project) -> None:
    project.new(goal="discover", structure="groups")


def labelling(project: Project) -> None:
    truth = customers(3)
    answers = {"labels": "none", "can_label": "yes", "output": "category", "target": "churned"}
    project.new(truth.drop("churned"), **answers)
    project.edit("spec.yaml", "test_size: 200", "test_size: 80")
    known = {(row["months"], round(row["spend"], 2)): row["churned"] for row in truth.to_dicts()}
    project.run("labelling", "label")
    for name in ("labels/batch-001.csv", "labels/batch-002.csv"):
        text = (project.root / name).read_text(encoding="utf-8-sig")
        rows = list(csv.DictReader(text.splitlines()))
        for row in rows:
            row["churned"] = known[int(row["months"]), float(row["spend"])]
        project.write(name, pl.DataFrame(rows).write_csv())
        project.run("labelling", "label")


def votes(project: Project) -> None:
    table = customers(4).with_columns(churned=pl.when(pl.int_range(ROWS) < 60).then("churned"))
    project.new(table, labels="heuristics", output="category", target="churned", positive="yes")
    rules = {
        "calls > 2": "yes",
        "plan is monthly and months < 24": "yes",
        "months > 40": "no",
        "calls < 2": "no",
    }
    lines = "".join(f"- if: {condition}\n  then: {vote}\n" for condition, vote in rules.items())
    project.edit("rules.yaml", "\nrules:\n", f"\nrules:\n{lines}")


def tutor(project: Project) -> None:
    project.new(sequential="yes", simulation="yes", situations="few")
    environment = "tutor/approaches/online/tutor.py"
    project.edit(environment, "FRESH = 8, 6, 2", "FRESH = 6, 5, 2")
    project.edit(
        environment, "    made_up = True  # remove this once it describes your problem\n", ""
    )


def demand(project: Project) -> None:
    rng = np.random.default_rng(5)
    step = np.tile(np.arange(60), 2)
    level = np.repeat([200, 120], 60) + step + 30 * np.sin(step * np.pi / 6)
    table = {
        "month": (np.datetime64("2019-01") + step).astype("datetime64[D]"),
        "shop": np.repeat(["north", "south"], 60),
        "units": level + rng.normal(0, 6, len(step)),
    }
    answers = {"target": "units", "time": "month", "series": "shop", "horizon": 6}
    project.new(pl.DataFrame(table), output="future_values", **answers)


def memo(project: Project) -> None:
    project.new(known_answer="rules")


def pack(folder: Path) -> None:
    """Copies of one file go side by side, where xz finds them, with no owner and no date."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    with tarfile.open(ARCHIVE, "w:xz", preset=9) as archive:
        for path in sorted(files, key=lambda path: (path.name, path.as_posix())):
            content = path.read_bytes()
            if folder.parent.name.encode() in content:
                raise ValueError(f"{path} holds an absolute path.")
            entry = tarfile.TarInfo(path.relative_to(folder).as_posix())
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        release, projects = Path(scratch, "release"), Path(scratch, "projects")
        tree = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(tree)) as archive:
            archive.extractall(release, filter="data")
        projects.mkdir()
        for make in (churn, prices, segments, labelling, votes, tutor, demand, memo):
            make(Project(projects / make.__name__, release))
        pack(projects)
    print(f"Wrote {ARCHIVE.stat().st_size:,} bytes to {ARCHIVE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()

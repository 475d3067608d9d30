"""Time and peak memory of every starter, on its sample and on ten times as many rows.

Each project runs in an environment that holds only what it declares. It needs uv.
"""

import argparse
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

import polars as pl
from measure import ADVISOR, declared, environment, once
from projects import wired

from advisor.knowledge.tables import built_in
from advisor_runtime.columns.cells import ROW

UNITS = ("series", "query", "user", "episode")  # settings that name what rows belong to


def python_for(project: Path, options: argparse.Namespace) -> Path:
    """The Python of a clean environment, shared by projects that declare the same."""
    key, wanted = declared(project)
    torch = any(name.startswith("torch") for name in wanted)
    key += "" if torch else f"-{options.python}"
    if torch:  # this Python, and its build of torch
        return environment(key, [f"torch=={version('torch')}", *wanted], options.cache) / "python"
    if not (python := options.cache / "envs" / key / "bin/python").exists():
        subprocess.run(["uv", "venv", "-q", "-p", options.python, python.parents[1]], check=True)
        install = ["uv", "pip", "install", "-q", "--compile-bytecode", "-p", python, *wanted]
        subprocess.run(install, check=True)
    return python


def write_samples(folder: Path, copies: int) -> Path:
    """Several of a project's samples as one file, in which no two share a group or a series."""
    project = wired(folder)
    settings, parts = project.settings, []
    named = [getattr(settings, key, None) or [] for key in UNITS]
    units = {*settings.split.group, *(n for v in named for n in ([v] if isinstance(v, str) else v))}
    units |= {"item"} if settings.approach == "weak_supervision" else set()
    for seed in range(copies):
        project.settings = settings.model_copy(update={"seed": seed})
        rows = project.sample().whole().drop(ROW).cast(pl.String)
        own = units & {*rows.columns}
        parts.append(rows.with_columns((f"copy{seed}-" + pl.col(n)).alias(n) for n in own))
    pl.concat(parts).write_csv(path := folder / f"{copies}.csv")
    return path


def time_starter(starter, folder: Path, options: argparse.Namespace) -> list[str]:
    answers = starter.example | ({"series": "shop"} if starter.id == "forecasting" else {})
    once([*ADVISOR, "new", "p", *(f"--set={k}={v}" for k, v in answers.items())], folder)
    run = [python_for(folder := folder / "p", options), "-m", "p"]
    if options.sample_only or not starter.reads_table:
        cost = once([*run, "train"], folder)
        return ["", f"{cost.cpu:.1f}", "", "", "", f"{cost.megabytes:.0f}"]
    small, large = (write_samples(folder, copies) for copies in (1, 10))
    costs = [once([*run, "train", "--data", data], folder) for data in (small, large)]
    costs.append(once([*run, "predict", large, "-o", "out.csv"], folder) if starter.adds else None)
    costs.append(once([*run, "check"], folder, codes=(0, 1)))
    rows, peak = len(pl.read_csv(small, infer_schema=False)), max(c.megabytes for c in costs if c)
    return [f"{rows:,}", *(f"{cost.cpu:.1f}" if cost else "" for cost in costs), f"{peak:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=lambda text: Path(text).resolve(), help="for environments")
    parser.add_argument("starters", nargs="*", help="by default, all")
    parser.add_argument("--python", default="3.13", help="for projects without torch")
    parser.add_argument("--sample-only", action="store_true", help="only train, with no data file")
    options = parser.parse_args()
    print("| Starter | Rows | `train` | At ten times | `predict` | `check` | Peak MB |")
    for name, starter in sorted({s.id: s for s in built_in().starters}.items()):
        if name in options.starters or not options.starters:
            with tempfile.TemporaryDirectory() as folder:
                try:
                    cells = time_starter(starter, Path(folder), options)
                except SystemExit as failure:
                    cells = [str(failure)]
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

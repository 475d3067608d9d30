"""Time and peak memory of every table starter, on its sample and on ten times as many rows.

Each project runs in an environment that holds only what it declares. It needs uv.
"""

import argparse
import hashlib
import subprocess
import tempfile
import tomllib
from pathlib import Path

import polars as pl
from measure import ADVISOR, once
from projects import wired

from advisor.knowledge import built_in

UNITS = ("series", "query", "user", "episode")  # settings that name what rows belong to


def environment(project: Path, options: argparse.Namespace) -> Path:
    """The Python of a clean environment, shared by projects that declare the same."""
    wanted = tomllib.loads((project / "pyproject.toml").read_text())["project"]["dependencies"]
    if any(name.startswith("torch") for name in wanted):
        raise LookupError("networks are timed on their own pages")
    key = hashlib.sha256(repr([options.python, wanted]).encode()).hexdigest()[:8]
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
    for seed in range(copies):
        rows = project.approach.sample(settings.model_copy(update={"seed": seed})).cast(pl.String)
        own = (units | {"item"} if settings.approach == "weak_supervision" else units) & {
            *rows.columns
        }
        parts.append(rows.with_columns((f"copy{seed}-" + pl.col(n)).alias(n) for n in own))
    pl.concat(parts).write_csv(path := folder / f"{copies}.csv")
    return path


def time_starter(starter, folder: Path, options: argparse.Namespace) -> str:
    answers = starter.example | ({"series": "shop"} if starter.module == "forecasting" else {})
    once([*ADVISOR, "new", "p", *(f"--set={k}={v}" for k, v in answers.items())], folder)
    command = [environment(folder := folder / "p", options), "-m", "p"]
    if not starter.reads_table:
        cost = once([*command, "train"], folder)
        return f"| | {cost.cpu:.1f} | | | {cost.megabytes:.0f} |"
    small, large = (write_samples(folder, copies) for copies in (1, 10))
    costs = [once([*command, "train", "--data", data], folder) for data in (small, large)]
    if starter.adds:
        costs.append(once([*command, "predict", large, "-o", "out.csv"], folder))
    times = [f"{cost.cpu:.1f}" for cost in costs] + [""] * (3 - len(costs))
    rows, peak = len(pl.read_csv(small, infer_schema=False)), max(c.megabytes for c in costs)
    return f"| {rows:,} | {' | '.join(times)} | {peak:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=lambda text: Path(text).resolve(), help="for environments")
    parser.add_argument("starters", nargs="*", help="by default, all")
    parser.add_argument("--python", default="3.13")
    options = parser.parse_args()
    print("| Starter | Rows | `train` | At ten times | `predict` on those | Peak MB |")
    for name, starter in {starter.module: starter for starter in built_in().starters}.items():
        example = starter.example
        table = "data_kind" not in example and example.get("output") not in ("tags", "mask")
        if table and (name in options.starters or not options.starters):
            with tempfile.TemporaryDirectory() as folder:
                try:
                    print(f"| `{name}` {time_starter(starter, Path(folder), options)}", flush=True)
                except LookupError:
                    continue
                except SystemExit as failure:
                    print(f"| `{name}` | {failure}", flush=True)


if __name__ == "__main__":
    main()

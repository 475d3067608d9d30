"""Time and peak memory of every command, on made-up clinic visits at three sizes."""

import argparse
import sys
import tempfile
from pathlib import Path

from clinic_tables import make
from measure import ADVISOR, once

SIZES = [1_000, 10_000, 100_000]
ABOUT = ["--data", "visits.csv", "--set", "target=readmitted"]
PROJECT = [sys.executable, "-m", "p"]
COMMANDS = {
    "advisor questions": [*ADVISOR, "questions"],
    "advisor explain": [*ADVISOR, "explain", "classification"],
    "advisor inspect": [*ADVISOR, "inspect", *ABOUT[1:]],
    "advisor advise": [*ADVISOR, "advise", *ABOUT],
    "advisor new": [*ADVISOR, "new", ".", "--set", "name=p", *ABOUT],
    "advisor update": [*ADVISOR, "update", "--set", "cost_miss=5"],
    "train": [*PROJECT, "train"],
    "predict": [*PROJECT, "predict", "visits.csv", "-o", "out.csv"],
    "monitor": [*PROJECT, "monitor", "visits.csv"],
    "check": [*PROJECT, "check"],
}


def time_commands(rows: int) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        make("group", rows, seed=0).to_csv(Path(name, "visits.csv"), index=False)
        costs = [
            once(command, Path(name), codes=(0, 1) if label in ("monitor", "check") else (0,))
            for label, command in COMMANDS.items()
        ]
    return [f"{cost.cpu:.1f} s, {cost.megabytes:.0f} MB" for cost in costs]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print("| Command |", " | ".join(f"{rows:,} rows" for rows in SIZES), "|")
    for label, *cells in zip(COMMANDS, *map(time_commands, SIZES), strict=True):
        print(f"| `{label}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()

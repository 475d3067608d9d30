"""Timing whole commands, with peers in their own environments."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ENVIRONMENTS = Path(tempfile.gettempdir(), "advisor-benchmark-peers")
ADVISOR = [sys.executable, "-m", "advisor"]


@dataclass(frozen=True)
class Cost:
    """Medians over the runs of one command."""

    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:7.3f} s CPU {self.wall:7.2f} s wall {self.megabytes:6.0f} MB"


def peer(*requirements: str) -> Path:
    """The bin folder of an environment that holds only a peer."""
    folder = ENVIRONMENTS / requirements[0]
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *requirements], check=True)
        (folder / "ready").touch()
    return folder / "bin"


def once(command: Sequence[object], cwd: Path | None = None) -> Cost:
    """Run a command in an empty folder, unless given one."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)), cwd=cwd or folder, env=environment, **quiet
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
    if status:
        raise SystemExit(f"Failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def compare(commands: dict[str, Sequence[object]], runs: int) -> dict[str, Cost]:
    """Take turns, so that a busy moment slows all alike. The first round only warms caches."""
    rounds = [{name: once(command) for name, command in commands.items()} for _ in range(runs + 1)]
    costs = {}
    for name in commands:
        taken = [vars(costs_of[name]).values() for costs_of in rounds[1:]]
        costs[name] = Cost(*map(statistics.median, zip(*taken, strict=True)))
        print(f"{name:34}{costs[name]}", flush=True)
    return costs

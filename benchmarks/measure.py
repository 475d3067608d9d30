"""Timing whole commands, with peers in their own environments."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ADVISOR = [sys.executable, "-m", "advisor"]
PEERS = {
    "autogluon": "autogluon.tabular[lightgbm,catboost,xgboost]==1.6.3",
    "flaml": "flaml[automl]==2.8.0",
    "skrub": "skrub~=0.11.0",
    "ccds": "cookiecutter-data-science~=2.3.0",
}


@dataclass(frozen=True)
class Ratio:
    """Ours over a peer's, and the most that it should be."""

    what: str
    value: float
    target: float

    def __str__(self) -> str:
        verdict = "met" if self.value <= self.target else "MISSED"
        return f"| {self.what} | {self.value:.3f} | {self.target:g} | {verdict} |"


@dataclass(frozen=True)
class Cost:
    """Medians over the runs of one command."""

    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:7.3f} s CPU {self.wall:7.2f} s wall {self.megabytes:6.0f} MB"


def peer(name: str, cache: Path) -> Path:
    """The bin folder of an environment that holds only a peer."""
    return environment(name, [PEERS[name]], cache)


def environment(name: str, requirements: list[str], cache: Path) -> Path:
    """The bin folder of an environment, which is made on first use."""
    folder = cache / "envs" / name
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *requirements], check=True)
        (folder / "ready").touch()
    return folder / "bin"


def once(command: Sequence[object], cwd: Path | None = None) -> Cost:
    """Run a command in an empty folder, unless given one."""
    variables = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    variables["DO_NOT_TRACK"] = "1"
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as said:
        streams = {"stdin": subprocess.DEVNULL, "stdout": said, "stderr": said}
        start = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)), cwd=cwd or folder, env=variables, **streams
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        if status:
            said.seek(0)
            raise SystemExit(f"Failed: {command}\n{said.read().decode()[-2_000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def in_turns(commands: dict[str, Sequence[object]], runs: int) -> dict[str, Cost]:
    """Take turns, so that a busy moment slows all alike. The first round only warms caches."""
    rounds = [{name: once(command) for name, command in commands.items()} for _ in range(runs + 1)]
    costs = {}
    for name in commands:
        taken = [vars(costs_of[name]).values() for costs_of in rounds[1:]]
        costs[name] = Cost(*map(statistics.median, zip(*taken, strict=True)))
        print(f"{name:34}{costs[name]}", flush=True)
    return costs


def peer_fit(name: str, folder: Path, job: Sequence[object], options: Namespace) -> dict[str, Any]:
    """Run peer_fit.py on a folder of files; `job` is the target, the task and FLAML's seconds."""
    result = folder / f"{name}.json"
    if not (options.reuse_peers and result.exists()):
        script = Path(__file__).resolve().with_name("peer_fit.py")
        once([peer(name, options.cache) / "python", script, name, folder, *job])
    return json.loads(result.read_text(encoding="utf-8"))

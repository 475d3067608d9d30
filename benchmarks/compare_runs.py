"""How often `compare` finds a planted gain, and how often it claims one for a feature of noise."""

import argparse
import contextlib
import io
import json
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from projects import made

from advisor_runtime.project import commands


def claims(seed: int, folder: Path) -> list[bool]:
    """Train, and train again with one more column: first of noise, then of signal."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(6, 1_000)).round(3)
    y = rng.random(1_000) < 1 / (1 + np.exp(1 - 0.8 * x[0] - 0.5 * x[1] - 0.3 * x[2] - 0.7 * x[5]))
    rows = pl.DataFrame(x.T, ["a", "b", "c", "d", "noise", "signal"]).with_columns(y=y)
    rows.write_csv(data := folder / "data.csv")
    project, found = made(folder / f"p{seed}", data, target="y"), []
    for run, exclude in enumerate([["noise", "signal"], ["signal"], ["noise"]], start=1):
        project.settings = project.settings.model_copy(update={"exclude": exclude})
        with contextlib.redirect_stdout(io.StringIO()):
            commands.main(project, ["train"])
        with contextlib.redirect_stdout(said := io.StringIO()):
            commands.main(project, ["compare", "1", str(run), "--json"])
        found.append(json.loads(said.getvalue())["difference"]["low"] > 0)
    return found[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    seeds = parser.parse_args().seeds
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()):
        noise, signal = np.sum([claims(seed, Path(folder)) for seed in range(seeds)], axis=0)
    print(f"Of {seeds} seeds, a gain is claimed for noise in {noise}, and for signal in {signal}.")


if __name__ == "__main__":
    main()

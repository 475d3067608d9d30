"""How often an interval holds the truth in hard studies: `python benchmarks/effect_coverage.py`.

No study has an effect. Each table goes through a generated project that is told only the design and
the columns' roles. Its width is set against the exact one, 3.92 standard deviations of its
estimates, and against that of an oracle from statsmodels, which is told the form of the true model.
"""

import contextlib
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import reference_estimators as reference
from effects import PANEL, REASONS, again, new, school_lotteries, shops, states, tangled, towns

SEEDS = range(1_000, 1_200)


def study(rng, x, odds, outcome):
    t = 1 * (rng.logistic(size=len(x)) < odds)
    return pl.DataFrame(x).with_columns(t=t, y=outcome + rng.normal(size=len(x)))


def linear(seed, rows, odds, outcome, level=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, len(odds)))
    table = study(rng, x, level + x @ odds, x @ outcome)
    return table, reference.doubly_robust(table, x)


def bent(seed):
    table = tangled(seed)
    a, b, c, d = table.drop("t", "y").to_numpy().T
    return table, reference.doubly_robust(table, np.c_[np.sin(2 * a), b, b * c, d > 0.5])


def distorted(seed):
    """Kang and Schafer's: only distortions of the true confounders are on record."""
    rng = np.random.default_rng(seed)
    a, b, c, d = (z := rng.normal(size=(500, 4))).T
    x = np.c_[np.exp(a / 2), b / (1 + np.exp(a)), (a * c / 25 + 0.6) ** 3, (b + d + 20) ** 2]
    table = study(rng, x, z @ [-1, 0.5, -0.25, -0.1], z @ [2.74, 1.37, 1.37, 1.37])
    return table, reference.doubly_robust(table, z)


def schools(seed):
    table = school_lotteries(seed, 100, 10).with_columns(t="z")
    return table.drop("z").with_columns(pl.format("school {}", "x")), reference.two_stage(table)


def staggered(seed, starts):
    table, _ = shops(seed, starts)
    table = table.with_columns(pl.col("y") - pl.col("t").cum_sum().over("shop"))
    return table, None


def by_state(seed):
    return states(seed), None


def by_town(seed):
    return towns(seed).with_columns(pl.format("town {}", "x")), None


CASES = {
    "100 rows": (partial(linear, rows=100, odds=[0.7, 0.5, 0, 0], outcome=[2, 1, 1, 0]), REASONS),
    "Weak overlap": (partial(linear, rows=400, odds=[1.4, 0.6, 0], outcome=[2, 1, 1]), REASONS),
    "20 confounders, 250 rows": (
        partial(linear, rows=250, odds=[0.25, 0] * 10, outcome=[0.4, 0] * 10),
        REASONS,
    ),
    "A tenth are treated": (
        partial(linear, rows=500, odds=[0.8, 0, 0], outcome=[1, 1, 0], level=-2.5),
        REASONS,
    ),
    "A wave, a product and a step": (bent, REASONS),
    "Kang and Schafer": (distorted, REASONS),
    "100 schools": (schools, REASONS),
    "40 units, staggered": (partial(staggered, starts=(3, 5, 7, 99) * 10), PANEL),
    "12 units, staggered": (partial(staggered, starts=(3, 5, 7, 99) * 3), PANEL),
    "One unit starts long before 11": (
        partial(staggered, starts=(1,) + (9,) * 11 + (99,) * 12),
        PANEL,
    ),
    "240 units, treated by state": (by_state, PANEL),
    "70 towns with their own trends": (by_town, PANEL | {"adjust_for": "x"}),
}


def simulate(make, answers):
    table, ours, theirs = make(0)[0], [], []
    if answers is REASONS:
        answers = answers | {"adjust_for": ",".join(table.drop("t", "y").columns)}
    project = new(table, answers)
    for table, oracle in map(make, SEEDS):
        effect = again(project, table).metrics["effect"]
        ours.append((effect.value, effect.low, effect.high))
        if oracle:
            theirs.append(oracle)
    holds, width = summary(ours)
    cells = [f"{holds:.1%}", f"{width / 3.92 / np.std(ours, axis=0)[0]:.2f}", "", ""]
    if theirs:
        cells[2:] = f"{summary(theirs)[0]:.1%}", f"{width / summary(theirs)[1]:.2f}"
    return cells


def summary(estimates):
    _, low, high = np.transpose(estimates)
    return np.mean(low * high < 0), np.mean(high - low)


if __name__ == "__main__":
    print("| Case | Holds | Width over the exact | The oracle's holds | Width over the oracle's |")
    for name in sys.argv[1:] or CASES:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            print(f"| {' | '.join([name, *simulate(*CASES[name])])} |", flush=True)

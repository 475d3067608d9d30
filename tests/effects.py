"""Made-up studies with a known effect, and ways to run and read a causal project."""

import numpy as np
import polars as pl

from helpers import Generated, write

TRIAL = {"assignment": "random", "target": "y", "treatment": "t", "adjust_for": "x"}
REASONS = TRIAL | {"assignment": "recorded_reasons"}
NUDGED = TRIAL | {"assignment": "instrument", "instrument": "z"}
WHO = TRIAL | {"effect": "who_benefits"}
PANEL = {"assignment": "before_after", "target": "y", "treatment": "t"}
PANEL |= {"group": "shop", "time": "when"}
LINE = {"assignment": "cutoff", "target": "y", "running": "score", "cutoff": 50}


def new(table, answers, **more):
    return Generated.new(table, goal="measure_effect", **answers | more)


def run(table, answers, **more):
    return again(new(table, answers, **more), table)


def again(generated, table):
    """Train on a table without drawing the report."""
    project = generated.project()
    return project.train(*project.load(write("other.csv", table)))


def covers(result, truth):
    return result.metrics["effect"].low <= truth <= result.metrics["effect"].high


def near(result, truth):
    """For a single seed, whose interval would miss one time in twenty."""
    return abs(result.metrics["effect"].value - truth) < 3 * result.facts["standard_error"] < 1.6


def failed(result):
    return {check.id for check in result.checks if check.status == "fail"}


def said(result):
    return " ".join(result.verdict)


def patients(seed=0, rows=600, steer=0.0, effect=2):
    """The higher x, the sicker; `steer` is how much that draws the treatment."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rows)
    t = 1 * (rng.logistic(size=rows) < steer * x)
    y = (effect(x) if callable(effect) else effect) * t - 4 * x + rng.normal(size=rows)
    return pl.DataFrame({"x": x, "t": t, "y": y})


def lottery(seed=0, pull=1.5, rows=1_500):
    rng = np.random.default_rng(seed)
    keen, x, z = rng.normal(size=rows), rng.normal(size=rows), rng.integers(2, size=rows)
    t = 12 + pull * z + keen
    y = 2 * t + 3 * keen + x + rng.normal(size=rows)
    return pl.DataFrame({"x": x, "z": np.where(z, "won", "lost"), "t": t, "y": y})


def shops(seed=0, starts=(3, 5, 7, 99) * 10, drift=0.0):
    """Noise that lingers, and an effect that grows by 1 each period. Returns the truth too."""
    rng = np.random.default_rng(seed)
    shop, when = np.divmod(np.arange(10 * len(starts)), 10)
    start = np.array(starts)[shop]
    gain = np.maximum(when - start + 1, 0)
    noise = rng.normal(size=(len(starts), 10)).cumsum(axis=1).ravel() / 2
    y = 5 * (start < 10) + when * (1 + drift * (start < 10)) + gain + noise
    table = {"shop": [f"s{n}" for n in shop], "when": 2010 + when, "t": 1 * (gain > 0), "y": y}
    return pl.DataFrame(table), gain[gain > 0].mean()


def exams(seed=0, rows=2_000):
    rng = np.random.default_rng(seed)
    score = rng.uniform(0, 100, rows)
    y = score / 10 + (score / 40) ** 2 + 2 * (score >= 50) + rng.normal(size=rows)
    return pl.DataFrame({"score": score, "y": y, "x": rng.normal(size=rows)})

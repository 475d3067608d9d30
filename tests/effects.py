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


def cluster_trial(seed=0, clusters=12, each=50):
    """No effect. Whole wards are randomised, and they differ in size and in level."""
    rng = np.random.default_rng(seed)
    ward = np.repeat(np.arange(clusters), rng.integers(each // 2, 3 * each // 2, clusters))
    t = rng.permutation(np.arange(clusters) % 2)[ward]
    y = rng.normal(0, 0.5, clusters)[ward] + rng.normal(size=len(ward))
    table = pl.DataFrame({"ward": [f"w{n}" for n in ward], "t": t, "y": y})
    return table.sample(fraction=1, shuffle=True, seed=seed)


def rare_events(seed=0, arms=(10_000, 100), rate=0.01):
    """No effect, on an outcome that the small arm often never sees."""
    y = np.random.default_rng(seed).random(sum(arms)) < rate
    return pl.DataFrame({"t": np.repeat([0, 1], arms), "y": 1 * y})


def school_lotteries(seed=0, schools=200, each=20):
    """No effect. The better a school, the more of its applicants win."""
    rng = np.random.default_rng(seed)
    x = rng.permutation(schools)[np.repeat(np.arange(schools), each)]
    quality, keen = rng.normal(size=schools)[x], rng.normal(size=len(x))
    z = 1 * (rng.logistic(size=len(x)) < quality)
    y = quality + keen / 2 + rng.normal(size=len(x))
    return pl.DataFrame({"x": x + 1, "z": z, "t": 1 * (keen + 1.5 * z > 0.75), "y": y})


def towns(seed=0, count=70):
    """No effect. Each town, x, has its own trend, and the faster it grows the more shops start."""
    rng = np.random.default_rng(seed)
    shop, when = np.divmod(np.arange(count * 8 * 4), 4)
    growth = rng.normal(size=count)[shop // 8]
    t = (shop % 8 < np.where(growth > 0, 7, 1)) & (when >= 2)
    y = rng.normal(size=count * 8)[shop] + growth * when + rng.normal(size=len(shop))
    table = {"shop": [f"s{n}" for n in shop], "when": 2010 + when, "t": 1 * t, "y": y}
    return pl.DataFrame(table | {"x": shop // 8 + 1})


def states(seed=0, treated=12, count=24):
    """No effect. The ten shops of a state start together, and share its ups and downs."""
    rng = np.random.default_rng(seed)
    shop, when = np.divmod(np.arange(count * 10 * 6), 6)
    y = rng.normal(size=(count, 6)).cumsum(axis=1)[shop // 10, when] + rng.normal(size=len(shop))
    t = (shop // 10 < treated) & (when >= 3)
    table = {"shop": [f"s{n}" for n in shop], "when": 2010 + when, "t": 1 * t, "y": y}
    return pl.DataFrame(table | {"state": [f"state {n // 10}" for n in shop]})


def tangled(seed=0, rows=500):
    """No effect. The reasons act through a wave, a product and a step."""
    rng = np.random.default_rng(seed)
    a, b, c, d = rng.normal(size=(4, rows))
    need = np.sin(2 * a) + b * c / 2 + (d > 0.5)
    t = 1 * (rng.logistic(size=rows) < 0.8 * need - 0.2)
    y = 2 * need + b + rng.normal(size=rows)
    return pl.DataFrame({"a": a, "b": b, "c": c, "d": d, "t": t, "y": y})

"""Tables with hidden labels, and quick projects for the methods that learn from them."""

import contextlib

import numpy as np
import polars as pl

from helpers import Generated


def quick(table, folds=2, setup=None, **answers):
    """A project with only a linear model among its plain candidates, and few folds."""
    project = Generated.new(table, target="y", **answers)
    split = project.spec["setup"]["split"] | {"folds": folds}
    return project.edit_setup(**{"models": ["linear"], "split": split} | (setup or {}))


def fitted(generated):
    """Train without drawing a report."""
    project = generated.project()
    data, settings = project.load(project.data_path)
    with contextlib.chdir(generated.root):
        return project.train(data, settings)


def status(result, name):
    return next(check.status for check in result.checks if check.id == name)


def hidden(table, share):
    shown = pl.Series(np.random.default_rng(1).random(len(table)) < share)
    return table.with_columns(y=pl.when(shown).then("y"))


def notes(rows=300):
    rng = np.random.default_rng(0)
    y, words = rng.integers(2, size=rows), np.array([f"w{n}x" for n in range(24)])
    text = [" ".join(words[rng.integers(16, size=8) + 8 * side]) for side in y]
    return pl.DataFrame({"note": text, "y": y})


def with_output(table, output):
    level = (table["a"] - 50) / 10 + table["b"] - 5
    step = (level > -0.6).cast(int) + (level > 0.6).cast(int)
    y = {
        "number": 100 + 10 * level + 5 * table["c"].shuffle(0),
        "count": pl.Series(np.random.default_rng(0).poisson(np.exp(1 + level.to_numpy() / 2))),
        "ordered": pl.Series(["low", "medium", "high"]).gather(step),
        "category": pl.Series(["cat", "dog", "bird"]).gather(step),
        "categories": pl.Series(["x", "x;z", "z"]).gather(step),
    }
    return table.with_columns(y=y[output])

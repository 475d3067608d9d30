"""What drives the predictions, and the linear model written out."""

import numpy as np
import polars as pl

from advisor_runtime.metrics.metric import figure
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Grid, Section

from .evaluation import Evidence
from .models import Linear

MAX_COLUMNS = 30
MAX_ROWS = 1_500
MAX_CELLS = 4_000_000


def drivers(evidence: Evidence) -> Section:
    """Shuffle each column among held-out rows, and see how much the error grows."""
    data, loss = evidence.data, evidence.task.objective.loss
    names = _candidates(evidence)
    budget = MAX_CELLS // (len(names) * len(data.features))
    each = int(np.clip(budget, 50, MAX_ROWS // len(evidence.folds)))
    rng = np.random.default_rng(0)
    losses, start = [], 0
    for fold, fitted in zip(evidence.folds, evidence.fits, strict=True):
        picks = rng.permutation(len(fold.test))[:each]
        rows = data.table[fold.test[picks]].select(data.features)
        versions = [rows, *(rows.with_columns(rows[name].shuffle(0)) for name in names)]
        predicted = np.split(fitted.chosen.model.predict(pl.concat(versions)), len(versions))
        losses.append([loss(evidence.y[start + picks], part).sum() for part in predicted])
        start += len(fold.test)
    plain, *shuffled = np.sum(losses, axis=0)
    growth = {
        name: 100 * (value / (plain or 1) - 1) for name, value in zip(names, shuffled, strict=True)
    }
    top = dict(sorted(growth.items(), key=lambda item: -item[1])[:15])
    caption = (
        "What the model relies on, which is not what causes the outcome. Columns that carry the "
        "same information cover for each other."
    )
    plot = plots.bars(caption, top, "Growth in error when the column is shuffled (%)")
    return Section("What drives the predictions", [plot])


def _candidates(evidence: Evidence) -> list[str]:
    """On a wide table, test only the columns that move most with the predictions."""
    data = evidence.data.take(evidence.rows[:2_000])
    if len(data.features) <= MAX_COLUMNS:
        return data.features
    encoder = data.encoder("onehot")
    predicted = evidence.predicted[:2_000].reshape(len(data), -1)
    pull = np.abs(encoder.transform(data.table).T @ (predicted - predicted.mean(axis=0))).sum(
        axis=1
    )
    return list(dict.fromkeys(encoder.sources[at] for at in np.argsort(-pull)))[:MAX_COLUMNS]


def written_out(model: object, outcomes: list[str], unit: str) -> Section:
    """List a linear model's weights, per unit of each input as it stands in the data."""
    parts = [getattr(part, "model", None) for part in getattr(model, "parts", [model])]
    linears = [part for part in parts if isinstance(part, Linear)]
    if len(linears) < len(parts):
        return Section("The model, written out", [])
    encoder = linears[0].encoder
    if getattr(encoder, "scalings", None):  # the entries of a vector mean nothing one by one
        return Section("The model, written out", [])
    weights = np.vstack([np.atleast_2d(part.estimator.coef_) for part in linears])
    steps = getattr(encoder, "spread", [])
    order = np.argsort(-np.abs(weights).max(axis=0))[:60]
    largest = np.abs(weights).max()
    rows = [
        [
            encoder.names[at],
            f"+{figure(steps[at])}" if at < len(steps) else "if true",
            *(f"{'+' * int(w > 0)}{figure(w, largest)}" for w in weights[:, at]),
        ]
        for at in order
    ]
    about = (
        f"Each row shows how a step in one input moves {unit}, with the others held still, "
        "before calibration. A step is one standard deviation, in days for a date. The largest "
        "effects come first."
    )
    if len(weights) != len(outcomes):
        outcomes = [f"Outcome {at + 1}" for at in range(len(weights))]
    return Section("The model, written out", [about, Grid(["Input", "Step", *outcomes], rows)])

"""Judging embeddings: by true labels, by the task that they were learned on, and for collapse."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.metrics.bootstrap import Resampler, interval
from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Metric, Score, mean_of
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.nn import loop
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Grid, Section
from advisor_runtime.supervision.refit import joined, kind_of
from advisor_runtime.supervision.watching import SAVED, in_words
from advisor_runtime.tasks.supervised.quantities import METRICS
from advisor_runtime.tasks.unsupervised.scatter import kinds_of, scatter
from advisor_runtime.utils.arrays import Floats

from .embedding import BATCH, Exporter, Pretrained
from .linear_probe import COMBINED, EMBEDDINGS, RAW, Prober

CHECKS = ["pretext-learned", "no-collapse"]
HELD_OUT = 1_000  # rows, for the pretext task and for the map
MIN_DIRECTIONS = 3  # that the embeddings must vary in, unless the inputs hardly do
HEADLINES = {
    "binary": Metric("roc_auc", "AUC", "", "higher", roc_auc, ranks=True),
    "multiclass": Metric(
        "accuracy", "Accuracy", "", "higher", mean_of(lambda y, p: 1.0 * (p.argmax(axis=1) == y))
    ),
}


@dataclass(frozen=True)
class Comparison:
    """Each probe's score on the test rows, and by how much that of the embeddings is better."""

    metric: Metric
    scores: dict[str, Score]
    gains: dict[str, Score]
    about: dict[str, str]

    @property
    def metrics(self) -> dict[str, Score]:
        """The gains, for results.json."""
        return {f"gain_over_{name}": gain for name, gain in self.gains.items()}

    def sentence(self, name: str = RAW) -> str:
        """The embeddings against one other description."""
        gain = self.gains[name]
        fare = "beat" if (gain.low or 0) > 0 else "do not clearly beat"
        fare = "do worse than" if (gain.high or 0) < 0 else fare
        return (
            f"The embeddings {fare} {self.about[name]}: {self.metric.label} "
            f"{self.scores[EMBEDDINGS]} against {self.scores[name]}, a gain of {gain}."
        )

    def section(self) -> Section:
        """Every probe side by side."""
        guide = (
            "The same linear model, tuned in the same way, learns the true labels from each "
            "description. No test row was in the pretraining. Gains are measured on the same "
            "rows, so they can be clear although two scores' intervals overlap."
        )
        axis = f"{self.metric.label} ({self.metric.direction} is better), with 95% interval"
        rows = [[n, self.about[n], s, self.gains.get(n, "")] for n, s in self.scores.items()]
        grid = Grid(["Probe", "Reads", self.metric.label, "Gain of the embeddings"], rows)
        plot = plots.intervals("Scores on held-out labels.", self.scores, axis, EMBEDDINGS)
        return Section("Are the embeddings of use?", [guide, plot, grid])


def compare(prober: Prober, data: Data, y: Floats, folds: Sequence[Fold]) -> Comparison:
    """Score the probes that were fitted for `folds`. Several columns of `y` are averaged."""
    fits = [prober.fitted_on(data.table[ROW].to_numpy()[fold.train]) for fold in folds]
    first, truth = fits[0][0], y[np.concatenate([fold.test for fold in folds])]
    metric = HEADLINES.get(kind_of(first.training), METRICS[0])
    resampler = splits.resampler(data, folds, prober.pretrainer.settings)

    def draws(name: str, column: int) -> Floats:
        models = (columns[column].rungs[name].model for columns in fits)
        parts = [m.predict(data.table[fold.test]) for m, fold in zip(models, folds, strict=True)]
        return resampler.draws(metric, truth[:, column], np.concatenate(parts))

    each = {name: [draws(name, at) for at in range(y.shape[1])] for name in first.rungs}
    drawn = {n: np.ma.masked_invalid(d).mean(axis=0).filled(np.nan) for n, d in each.items()}
    sign = 1 if metric.direction == "higher" else -1
    gains = {
        name: interval(sign * (drawn[EMBEDDINGS] - values), "higher", resampler.units)
        for name, values in drawn.items()
        if name not in (EMBEDDINGS, COMBINED)
    }
    scores = {n: interval(values, metric.direction, resampler.units) for n, values in drawn.items()}
    return Comparison(metric, scores, gains, first.about)


@dataclass(frozen=True)
class Health:
    """What can be told without a label."""

    metrics: dict[str, Score]
    checks: list[Check]
    section: Section
    facts: dict[str, Any]


def examine(
    tests: Sequence[tuple[Pretrained, Data]],
    final: Pretrained,
    exporter: Exporter,
    data: Data,
    pretext: Any,
    settings: Any,
) -> Health:
    """`tests` pairs each fit with rows that it never saw. `final` is the one that ships."""
    cut = error_saved(tests, settings)
    evidence = (
        f"The network practised {pretext.ABOUT}. On held-out rows, against {pretext.TRIVIAL}, it "
        f"is {in_words(cut)}."
    )
    learned = Check.of("pretext-learned", (cut.low or 0) > 0, evidence)
    table = sampled(data, HELD_OUT, settings.seed).table
    x = exporter.columns(table).to_numpy().astype(float)
    inputs = final.design.read(table.head(200))
    varied = no_collapse(x, inputs.reshape(len(inputs), -1))
    how = (
        f"It made {final.epochs:,} passes over {len(final.rows):,} of the {len(data):,} examples, "
        "and read no label. `effort` and `pretrain_rows` raise those."
    )
    axes = np.linalg.svd(x - x.mean(axis=0), full_matrices=False)[2][:2]
    kinds = kinds_of(table[settings.target[0]]) if settings.target else None
    caption = "The two directions in which the embeddings vary most; they hold much else."
    plot = scatter(caption, x @ axes.T, ["First direction", "Second direction"], kinds)
    return Health(
        {"pretext_error_saved": cut, "effective_dimensions": Score(directions(x))},
        [learned, varied],
        Section("What pretraining learned", [learned.evidence, how, varied.evidence, plot]),
        {"pretext": pretext.NAME, "dimensions": x.shape[1], "rows_pretrained": len(final.rows)},
    )


def error_saved(tests: Sequence[tuple[Pretrained, Data]], settings: Any) -> Score:
    """The share of the best trivial way's error at the pretext task that the network avoids."""

    def errors(found: Pretrained, rows: Data) -> Floats:
        x = found.design.read(rows.table)
        each = loop.apply(found.net, lambda net, at: net.errors(loop.tensor(x[at])), len(x), BATCH)
        return each.astype(float)

    held = [(fit, sampled(rows, HELD_OUT // len(tests), settings.seed)) for fit, rows in tests]
    own, *trivial = np.concatenate([errors(*pair) for pair in held]).T
    units = splits.resampling_units(reduce(joined, (rows for _, rows in held)), settings.split)
    return Resampler(units, settings.seed).score(SAVED, min(trivial, key=np.sum), own)


def directions(x: Any) -> float:
    """In about how many directions some vectors vary (their effective rank).

    >>> round(directions(np.outer([1, 2, 4], [1, 1]))), directions(np.ones((3, 2)))
    (1, 0.0)
    """
    sizes = np.linalg.svd(x - x.mean(axis=0), compute_uv=False)
    sizes = sizes[sizes > 1e-4 * np.sqrt(len(x))]
    shares = sizes / sizes.sum()
    return float(np.exp(-shares @ np.log(shares))) if len(shares) else 0.0


def no_collapse(x: Floats, inputs: Any) -> Check:
    """A network can learn to give every example nearly the same vector."""
    found, needed = directions(x), max(0.5, min(MIN_DIRECTIONS, directions(inputs) / 2))
    evidence = (
        f"The {x.shape[1]} numbers vary in about {found:.1f} independent directions; fewer than "
        f"{needed:.1f} would mean that they have collapsed."
    )
    return Check.of("no-collapse", found >= needed, evidence)

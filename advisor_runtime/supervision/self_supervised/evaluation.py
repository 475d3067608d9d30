"""Judging embeddings: by true labels, by the task that they were learned on, and for collapse."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.nn import loop
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Evidence, Grid, Section
from advisor_runtime.supervision.refit import joined
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.tasks.unsupervised.scatter import kinds_of, scatter
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .embedding import BATCH, Pretrained, Pretrainer
from .linear_probe import EMBEDDINGS, RAW, Probe

CHECKS = ["pretext-learned", "no-collapse"]
HELD_OUT = 1_000  # rows, for the pretext task and for the map
MIN_DIRECTIONS = 3  # that the embeddings must vary in, unless the inputs hardly do
GUIDE = (
    "The same linear model, tuned in the same way, learns the true labels from each "
    "representation. No test row was in the pretraining. Gains are measured on the same rows, so "
    "they can be clear although two scores' intervals overlap."
)


@dataclass(frozen=True)
class HeldOut:
    """One pretraining, with the rows of its fold. It never saw those in `test`."""

    pretrained: Pretrained
    train: Data
    test: Data


Tests = Sequence[HeldOut]


def probes_of(cv: CrossValidation[SupervisedTask]) -> dict[str, Probe]:
    """The probes that were compared, by name."""
    estimators = {name: cv.search.library[name].estimator for name in cv.names}
    probes = {name: each for name, each in estimators.items() if isinstance(each, Probe)}
    if not {RAW, EMBEDDINGS} <= probes.keys():
        raise InputError(f'The report needs the probes "{RAW}" and "{EMBEDDINGS}". Restore them.')
    return probes


def probe_gains(cv: CrossValidation[SupervisedTask], metric: Metric) -> dict[str, Comparison]:
    """The embeddings against each representation that owes nothing to pretraining."""
    rivals = [
        n for n, probe in probes_of(cv).items() if probe.reads not in (EMBEDDINGS, "combined")
    ]
    return {name: cv.compare(name, EMBEDDINGS, metric) for name in rivals}


def probe_scores(
    cv: CrossValidation[SupervisedTask], metric: Metric, told: Sequence[str] | None = None
) -> Evidence:
    """Every probe side by side. The verdict compares the embeddings with those `told`, or all."""
    about = {name: probe.about for name, probe in probes_of(cv).items()}
    scores, gains = {name: cv.score(metric, name) for name in about}, probe_gains(cv, metric)

    def sentence(name: str) -> str:
        lead = gains[name]
        fare = "beat" if lead.better else "do worse than" if lead.worse else "do not clearly beat"
        return (
            f"The embeddings {fare} {about[name]}: {metric.label} {scores[EMBEDDINGS]} against "
            f"{scores[name]}, a gain of {lead.gain}."
        )

    rows = [[n, about[n], s, gains[n].gain if n in gains else ""] for n, s in scores.items()]
    grid = Grid(["Probe", "Reads", metric.label, "Gain of the embeddings"], rows)
    axis = f"{metric.label} ({metric.direction} is better), with 95% interval"
    plot = plots.intervals("Scores on held-out labels.", scores, axis, EMBEDDINGS)
    return Evidence(
        verdict=[sentence(name) for name in told or gains],
        metrics={f"gain_over_{name}": lead.gain for name, lead in gains.items()},
        sections=[Section("Are the embeddings of use?", [GUIDE, plot, grid])],
        facts={"raw": about[RAW]},
    )


def tests_of(cv: CrossValidation[SupervisedTask], pretrainer: Pretrainer) -> Tests:
    """Each outer fold's pretraining, with its test rows."""
    trainings = (fit.training_sets[0] for fit in cv.fits)
    return [
        HeldOut(pretrainer.for_fold(training), training.data, cv.task.data.take(fold.test))
        for training, fold in zip(trainings, cv.folds, strict=True)
    ]


def pretraining_health(pretrainer: Pretrainer, tests: Tests) -> Evidence:
    """What needs no label: whether the pretext task was learned, and whether vectors collapsed."""
    final, data, settings = pretrainer.final, pretrainer.data, pretrainer.settings
    lead = against_trivial(pretrainer, tests)
    evidence = (
        f"The network practised {final.net.about}. On held-out rows, against {lead.rival}, it is "
        f"{lead}."
    )
    table = sampled(data, HELD_OUT, settings.seed).table
    x = final.exporter.columns(table).to_numpy().astype(float)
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
    facts = {"dimensions": x.shape[1], "rows_pretrained": len(final.rows)}
    return Evidence(
        metrics={"pretext_error_saved": lead.gain, "effective_dimensions": Score(directions(x))},
        checks=[Check.of("pretext-learned", lead.better, evidence), varied],
        sections=[Section("What pretraining learned", [evidence, how, varied.evidence, plot])],
        facts={"pretext": final.net.name, **facts},
    )


def against_trivial(pretrainer: Pretrainer, tests: Tests) -> Comparison:
    """The network's error at the pretext task, against that of the best trivial way."""

    def errors(found: Pretrained, rows: Data) -> Floats:
        x = found.design.read(rows.table)
        each = loop.apply(found.net, lambda net, at: net.errors(loop.tensor(x[at])), len(x), BATCH)
        return each.astype(float)

    seed, split = pretrainer.settings.seed, pretrainer.settings.split
    held = [(t.pretrained, sampled(t.test, HELD_OUT // len(tests), seed)) for t in tests]
    own, *trivial = np.concatenate([errors(*pair) for pair in held]).T
    units = splits.resampling_units(reduce(joined, (rows for _, rows in held)), split)
    best, about = min(trivial, key=np.sum), tests[0].pretrained.net.trivial
    return Comparison.by_loss(Resampler(units, seed), own, best, about)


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

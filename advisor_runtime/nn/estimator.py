"""Training a network as a rung: stopped on an inner fold, then carried on over all the rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from torch import Tensor

from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.supervision.folds import can_learn, inner_units
from advisor_runtime.tasks.supervised.models import Calibrated, TrainingSet
from advisor_runtime.utils.arrays import Ints

from . import loop
from .design import Design
from .heads import Feed, Headed, Network, Target, probe
from .loop import Run, tensor

MARGIN = 2  # standard errors to win by, since the same rows also chose its epoch
HELD_OUT = 2_000  # rows to stop on; more would only cost time
# A further term of the loss, from the network and its target, such as one on unlabelled rows.
Extra = Callable[[Headed, Target], Tensor]


def own_fold(t: TrainingSet) -> tuple[Fold, slice]:
    """The inner fold that a network trains on, and its place among the inner test rows."""
    place = int(np.argmax([len(fold.train) for fold in t.folds]))
    start = sum(len(fold.test) for fold in t.folds[:place])
    return t.folds[place], slice(start, start + len(t.folds[place].test))


def network_rung(
    t: TrainingSet,
    design: Design,
    name: str,
    about: str,
    rival: FittedCandidate,
    extra: Extra | None = None,
) -> FittedCandidate:
    """Fit a network on one inner fold, since one fit for each would take too long.

    On the other folds it takes the predictions of `rival`, the best rung so far. So it ships only
    if it clearly beats that rung on the rows that it was itself held out from.
    """
    if not can_learn(t):
        return replace(rival, name=name, about=about, ships=False)
    fold, span = own_fold(t)
    feed, target = Feed.of(design, t.data), Target.of(t.objective, t.y)
    x, others = feed(t.data.table)
    # An untrained head would wreck the pretrained layers below it.
    start = probe(t, design, fold.train) if design.describe else None

    def build() -> Headed:
        net = Headed(design.body(), design.width + others.shape[1], target.outputs)
        if start:
            net.head.load_state_dict(start.net.head.state_dict())
        return net

    def loss(net: Headed, at: Ints) -> Tensor:
        inputs = design.augment(tensor(x[at])) if net.training else tensor(x[at])
        value = target.loss(net(inputs, tensor(others[at])), tensor(t.y[at]))
        return value + extra(net, target) if extra and net.training else value

    run = partial(Run.on, name, t.data, t.settings, t.y)
    stop_on = fold.test[:: len(fold.test) // HELD_OUT + 1]
    stopped = loop.fit(build, loss, fold.train, stop_on, design.schedule, run(fold.train))
    model = Network(feed, stopped.net, target, design.schedule.batch)
    if start and not stopped.best_epoch:  # the same model, but its vectors are remembered
        model = start
    held_out = model.predict(t.data.table[fold.test])
    adjust = t.objective.calibration(t.y[fold.test], held_out)
    inner = rival.inner.copy()
    inner[span] = adjust(held_out)
    gain = t.objective.loss(t.inner_y, rival.inner) - t.objective.loss(t.inner_y, inner)
    noise = np.linalg.norm(np.bincount(inner_units(t), gain - gain.mean()))

    if epochs := stopped.best_epoch // 4:  # a gentle last stretch lets the held-out rows teach too
        last = replace(design.schedule, epochs=(epochs, epochs), rate=design.schedule.rate / 5)
        rows = np.arange(len(t.y))
        loop.fit(lambda: model.net, loss, rows, rows[:0], last, replace(run(), effort=1))
    return FittedCandidate(
        name, Calibrated(model, adjust), inner, bool(gain.sum() > MARGIN * noise), about
    )

"""Training a network as a rung: stopped on an inner fold, then carried on over all the rows."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from torch import Tensor

from ...core.dataset import Floats, Ints
from ...core.ladder import Rung
from ...inputs.vectors import spread_of
from ...networks import loop
from ...networks.family import Design
from ...networks.loop import Run, tensor
from ..supervised.models import Calibrated, Training
from ..wrapping.contest import inner_units
from .heads import Feed, Headed, Network, Target

MARGIN = 2  # standard errors to win by, since the same rows also chose its epoch
HELD_OUT = 2_000  # rows to stop on; more would only cost time
# A further term of the loss, from the network and its target, such as one on unlabelled rows.
Extra = Callable[[Headed, Target], Tensor]


def network_rung(
    t: Training, design: Design, name: str, about: str, rival: Rung, extra: Extra | None = None
) -> Rung:
    """Fit a network on the largest inner fold, since one fit for each would take too long.

    On the other folds it takes the predictions of `rival`, the best rung so far. So it ships only
    if it clearly beats that rung on the rows that it was itself held out from.
    """
    if not all(np.ptp(t.y[fold.train]) for fold in t.folds):
        return replace(rival, name=name, about=about, ships=False)
    place = int(np.argmax([len(fold.train) for fold in t.folds]))
    fold = t.folds[place]
    feed, target = Feed.of(design, t.data), Target.of(t.objective, t.y)
    x, others = feed(t.data.table)

    def build() -> Headed:
        net = Headed(design.body(), design.width + others.shape[1], target.outputs)
        if design.pretrained:
            _start_from_probe(net, t, design, fold.train, others, target)
        return net

    def loss(net: Headed, at: Ints) -> Tensor:
        inputs = design.augment(tensor(x[at])) if net.training else tensor(x[at])
        value = target.loss(net(inputs, tensor(others[at])), tensor(t.y[at]))
        return value + extra(net, target) if extra and net.training else value

    run = partial(Run.on, name, t.data, t.settings, t.y)
    stop_on = fold.test[:: len(fold.test) // HELD_OUT + 1]
    stopped = loop.fit(build, loss, fold.train, stop_on, design.schedule, run(fold.train))
    model = Network(feed, stopped.net, target, design.schedule.batch)
    held_out = model.predict(t.data.table[fold.test])
    adjust = t.objective.calibration(t.y[fold.test], held_out)
    inner, start = rival.inner.copy(), sum(len(other.test) for other in t.folds[:place])
    inner[start : start + len(held_out)] = adjust(held_out)
    gain = t.objective.loss(t.inner_y, rival.inner) - t.objective.loss(t.inner_y, inner)
    ships = bool(
        gain.sum() > MARGIN * np.linalg.norm(np.bincount(inner_units(t), gain - gain.mean()))
    )

    if epochs := stopped.best_epoch // 4:  # a gentle last stretch lets the held-out rows teach too
        last = replace(design.schedule, epochs=(epochs, epochs), rate=design.schedule.rate / 5)
        again, rows = partial(_copy, stopped.net), np.arange(len(t.y))
        carried = loop.fit(again, loss, rows, rows[:0], last, replace(run(), effort=1))
        model = replace(model, net=carried.net)
    return Rung(name, Calibrated(model, adjust), inner, ships, about)


def _copy(net: Headed) -> Headed:
    """Weights that cannot change are shared."""
    return copy.deepcopy(net, {id(p): p for p in net.parameters() if not p.requires_grad})


def _start_from_probe(
    net: Headed, t: Training, design: Design, rows: Ints, others: Floats, target: Target
) -> None:
    """Fit the head on frozen vectors first. An untrained head would wreck the layers below it."""
    describe = t.data.make_encoder.describe  # type: ignore[attr-defined]  # as the frozen rung did
    vectors = np.column_stack([describe(t.data.table[design.columns[0]][rows]), others[rows]])
    mean, spread = vectors.mean(axis=0), spread_of(vectors)
    scales = {"regression": (t.y - target.middle) / target.spread, "poisson": t.y / target.middle}
    y = scales.get(target.kind, t.y)[rows]
    probe = t.objective.linear((vectors - mean) / spread, y, 30.0, None)
    weights = np.atleast_2d(probe.coef_) / spread
    bias = probe.intercept_ - weights @ mean
    # A class that these rows lack keeps a low score, and two classes share one row of weights.
    classes = probe.classes_.astype(int)[-len(weights) :] if target.outputs > 1 else [0]
    net.head.bias.data.fill_(-10.0 * (len(getattr(probe, "classes_", [])) > 2))
    net.head.weight.data[classes] = tensor(weights).cpu()
    net.head.bias.data[classes] = tensor(bias).cpu()

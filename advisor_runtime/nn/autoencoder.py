"""An autoencoder: it squeezes each row into a few numbers, and rebuilds the row from them."""

from functools import partial

import numpy as np
from torch import Tensor, nn

from advisor_runtime.utils.arrays import Floats, Ints

from . import loop
from .loop import Run, Schedule, tensor

WIDTH, MAX_CODE = 64, 16
NOISE = 0.1  # added in training, so that it learns to pull a row back to the usual ones
CAP = 6  # it reads no value beyond this, so it cannot rebuild a wild one
SCHEDULE = Schedule(examples=120_000, epochs=(3, 100), batch=128, rate=1e-2)


def layers(inputs: int) -> nn.Module:
    """The code is narrower than the row, or copying would do."""
    code = int(np.clip(inputs // 3, 1, MAX_CODE))

    def half(start: int, end: int) -> list[nn.Module]:
        middle = [nn.SiLU(), nn.Linear(WIDTH, WIDTH), nn.SiLU()]
        return [nn.Linear(start, WIDTH), *middle, nn.Linear(WIDTH, end)]

    return nn.Sequential(nn.Hardtanh(-CAP, CAP), *half(inputs, code), *half(code, inputs))


def fit(x: Floats, run: Run) -> nn.Module:
    """Learn to rebuild scaled rows. A tenth of them decide when to stop."""

    def loss(net: nn.Module, at: Ints) -> Tensor:
        rows = tensor(x[at])
        noise = NOISE * net.training * rows.new_empty(rows.shape).normal_()
        return nn.functional.huber_loss(net(rows + noise), rows)

    order, held = np.random.default_rng(run.seed).permutation(len(x)), min(len(x) // 10, 500)
    return loop.fit(
        partial(layers, x.shape[1]), loss, order[held:], order[:held], SCHEDULE, run
    ).net


def rebuilt(net: nn.Module, x: Floats) -> Floats:
    """Each row as the network would have it."""
    return loop.apply(net, lambda net, at: net(tensor(x[at])), len(x), 4_096).astype(float)

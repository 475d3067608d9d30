"""Training a denoising autoencoder: a network that rebuilds each row from a few numbers."""

from collections.abc import Callable
from functools import partial

import numpy as np
from torch import Tensor, nn

from advisor_runtime.utils.arrays import Floats, Ints

from . import loop
from .loop import Run, Schedule, tensor

Network = Callable[[int], nn.Module]  # given the width of a row


def fit(network: Network, x: Floats, noise: float, schedule: Schedule, run: Run) -> nn.Module:
    """Learn to rebuild scaled rows from noisy copies. A tenth of them decide when to stop."""

    def loss(net: nn.Module, at: Ints) -> Tensor:
        rows = tensor(x[at])
        given = rows + noise * rows.new_empty(rows.shape).normal_() if net.training else rows
        if (output := net(given)).shape != rows.shape:
            raise ValueError(f"It turns rows of shape {[*rows.shape]} into {[*output.shape]}.")
        return nn.functional.huber_loss(output, rows)

    order, held = np.random.default_rng(run.seed).permutation(len(x)), min(len(x) // 10, 500)
    build = partial(network, x.shape[1])
    return loop.fit(build, loss, order[held:], order[:held], schedule, run).net


def rebuilt(net: nn.Module, x: Floats) -> Floats:
    """Each row as the network would have it."""
    return loop.apply(net, lambda net, at: net(tensor(x[at])), len(x), 4_096).astype(float)

"""Integrated gradients: a network's slopes, summed along the way from the average row to a row."""

from copy import deepcopy
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
import torch
from scipy.special import roots_sh_legendre

from advisor_runtime.data.dataset import Encoder
from advisor_runtime.explanation.attribution import (
    IDENTITY,
    LOG,
    LOGIT,
    SOFTMAX,
    Attribution,
    Attributor,
)
from advisor_runtime.explanation.background import Background

if TYPE_CHECKING:
    from .heads import Network

STEPS = 3  # of Gauss-Legendre; what they miss is shared out by size
AT_ONCE = 2_048
LINKS = {"binary": LOGIT, "multiclass": SOFTMAX, "poisson": LOG}


def integrated_gradients(
    network: "Network", encoder: Encoder, background: Background
) -> Attributor:
    """For a network whose body reads nothing but the encoder's columns."""
    # In double precision, so that a row's reasons do not depend on its batch.
    net = deepcopy(network.net).cpu().double().eval().requires_grad_(False)
    target, link = network.target, LINKS.get(network.target.kind, IDENTITY)
    start = torch.from_numpy(encoder.transform(background.rows).mean(axis=0, keepdims=True))
    grouping = np.equal.outer(encoder.sources, background.columns).astype(float)

    def output(x: torch.Tensor) -> torch.Tensor:
        raw: torch.Tensor = net(x, x[:, :0])
        if link in (LOGIT, SOFTMAX):
            return raw if link == LOGIT else raw - raw.mean(dim=1, keepdim=True)
        predicted = target.predicted(raw)[:, None]
        return predicted.log() if link == LOG else predicted

    base = output(start)[0].numpy()

    def some(x: torch.Tensor) -> Attribution:
        slopes = torch.zeros(target.outputs, *x.shape, dtype=x.dtype)
        for step, weight in zip(*roots_sh_legendre(STEPS), strict=True):
            between = (start + step * (x - start)).requires_grad_()
            for at, total in enumerate(output(between).sum(dim=0)):
                slopes[at] += weight * torch.autograd.grad(total, between, retain_graph=True)[0]
        parts = ((slopes * (x - start)).numpy() @ grouping).transpose(1, 2, 0)
        return Attribution(parts, base, link).settled(output(x).numpy())

    def attribute(rows: pl.DataFrame) -> Attribution:
        x = torch.from_numpy(encoder.transform(rows))
        return Attribution(
            np.concatenate([some(s).parts for s in torch.split(x, AT_ONCE)]), base, link
        )

    return attribute

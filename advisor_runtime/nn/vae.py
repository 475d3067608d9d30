"""Training a variational autoencoder on rows of category codes and numbers, and sampling it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from sklearn.mixture import GaussianMixture
from torch import Tensor, nn

from advisor_runtime.utils.arrays import Floats, Ints

from .loop import Run, Schedule, apply, fit, tensor

ROWS_PER_COMPONENT = 100


class TabularVAE(nn.Module, ABC):
    """A row is its columns' codes, one-hot and side by side, and numbers that are NaN if blank."""

    # From latent vectors to the logits of the codes, and each number's mean and standard deviation.
    decoder: nn.Module

    @abstractmethod
    def encode(self, onehot: Tensor, numbers: Tensor) -> tuple[Tensor, Tensor]:
        """A draw from each row's posterior, and that posterior's KL divergence from the prior."""

    @abstractmethod
    def loss(self, onehot: Tensor, numbers: Tensor) -> Tensor:
        """The mean over some rows."""


@dataclass(frozen=True)
class Sampler:
    """The decoder, and a Gaussian mixture fitted to where real rows lie in the latent space."""

    decoder: nn.Module
    sizes: list[int]  # the codes in each column
    weights: Floats
    means: Floats
    roots: Floats  # of each component's covariance

    def draw(self, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """New codes and numbers."""
        component = rng.choice(len(self.weights), count, p=self.weights)
        noise = rng.normal(size=(count, self.means.shape[1], 1))
        latent = self.means[component] + (self.roots[component] @ noise)[..., 0]
        out = apply(self.decoder, lambda net, at: torch.cat(net(tensor(latent[at])), 1), count)
        logits, numbers = np.split(out, [sum(self.sizes)], axis=1)
        mean, spread = np.split(numbers, 2, axis=1)
        noisy = logits + rng.gumbel(size=logits.shape)
        columns = np.split(noisy, np.cumsum(self.sizes[:-1]), axis=1)
        codes = np.column_stack([column.argmax(axis=1) for column in columns])
        return codes, mean + spread * rng.normal(size=mean.shape)


def learn(
    build: Callable[[], TabularVAE],
    codes: Ints,
    numbers: Floats,
    sizes: list[int],
    train: int,
    schedule: Schedule,
    run: Run,
    max_components: int,
) -> Sampler:
    """Fit to the first `train` rows, and stop by the rest."""
    places, values = tensor(codes + np.cumsum([0, *sizes[:-1]])), tensor(numbers)

    def batch(at: Ints) -> tuple[Tensor, Tensor]:
        return values.new_zeros(len(at), sum(sizes)).scatter_(1, places[at], 1), values[at]

    rows = np.split(np.arange(len(codes)), [train])
    net = fit(build, lambda net, at: net.loss(*batch(at)), rows[0], rows[1], schedule, run).net
    latent = apply(net, lambda net, at: net.encode(*batch(at))[0], train)
    # Real rows fill the latent space unevenly, and a draw from a gap would decode to nonsense.
    count = int(np.clip(train // ROWS_PER_COMPONENT, 1, max_components))
    mixture = GaussianMixture(count, reg_covar=1e-3, tol=0.01, random_state=run.seed)
    mixture.fit(latent.astype(float))
    roots = np.linalg.cholesky(mixture.covariances_)
    return Sampler(net.decoder, sizes, mixture.weights_, mixture.means_, roots)

"""A variational autoencoder for rows of category codes and numbers."""

from dataclasses import dataclass

import numpy as np
import torch
from sklearn.mixture import GaussianMixture
from torch import Tensor, nn

from advisor_runtime.utils.arrays import Floats, Ints

from .loop import Run, Schedule, apply, fit, tensor

NAME = "VAE"
ABOUT = "A network that learns to rebuild rows from a few numbers, then draws new such numbers."
WIDTH, LATENT = 128, 16
# Below 1, the inner numbers are made to carry more of what ties the columns together.
PRIOR_WEIGHT = 0.5
SCHEDULE = Schedule(examples=2e6, epochs=(5, 200), batch=128, rate=5e-3)
ROWS_PER_CLUSTER, MAX_CLUSTERS = 100, 40


def _layers(inputs: int, outputs: int) -> nn.Sequential:
    hidden = [nn.Linear(inputs, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH), nn.SiLU()]
    return nn.Sequential(*hidden, nn.Linear(WIDTH, outputs))


class Decoder(nn.Module):
    """From inner numbers to the odds of each code, and a bell curve for each number."""

    usual: Tensor

    def __init__(self, shares: Floats, numbers: int) -> None:
        super().__init__()
        self.sizes = [len(shares), numbers, numbers]
        self.layers = _layers(LATENT, sum(self.sizes))
        self.register_buffer("usual", torch.tensor(np.log(shares + 1e-12), dtype=torch.float32))

    def forward(self, inner: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        odds, mean, spread = self.layers(inner).split(self.sizes, dim=1)
        return self.usual + odds.clamp(-20, 20), mean, nn.functional.softplus(spread) + 0.02


class Autoencoder(nn.Module):
    """The decoder, and the encoder that it is trained with."""

    def __init__(self, shares: Floats, numbers: int) -> None:
        super().__init__()
        self.encoder = _layers(len(shares) + numbers, 2 * LATENT)
        self.decoder = Decoder(shares, numbers)

    def encode(self, marks: Tensor, numbers: Tensor) -> tuple[Tensor, Tensor]:
        """Inner numbers for each row, and what it costs that they stray from a bell curve."""
        mean, log_spread = self.encoder(torch.cat([marks, numbers.nan_to_num()], 1)).chunk(2, 1)
        spread = log_spread.clamp(-6, 2).exp()
        cost = ((mean**2 + spread**2 - 1) / 2 - spread.log()).sum(1)
        return mean + spread * torch.randn_like(mean), cost


@dataclass(frozen=True)
class Sampler:
    """The decoder, and clusters fitted to where real rows lie among the inner numbers."""

    decoder: Decoder
    sizes: list[int]  # the codes in each column
    weights: Floats
    means: Floats
    roots: Floats  # of each cluster's covariance

    def draw(self, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """New codes and numbers."""
        cluster = rng.choice(len(self.weights), count, p=self.weights)
        noise = rng.normal(size=(count, LATENT, 1))
        inner = self.means[cluster] + (self.roots[cluster] @ noise)[..., 0]
        out = apply(self.decoder, lambda net, at: torch.cat(net(tensor(inner[at])), 1), count)
        odds, mean, spread = np.split(out, np.cumsum(self.decoder.sizes[:2]), axis=1)
        columns = np.split(odds + rng.gumbel(size=odds.shape), np.cumsum(self.sizes[:-1]), axis=1)
        codes = np.column_stack([column.argmax(axis=1) for column in columns])
        return codes, mean + spread * rng.normal(size=mean.shape)


def learn(codes: Ints, numbers: Floats, shares: list[Floats], train: int, run: Run) -> Sampler:
    """Fit to the first `train` rows, and stop by the rest. A number that is NaN is skipped."""
    sizes = [len(column) for column in shares]
    places, values = tensor(codes + np.cumsum([0, *sizes[:-1]])), tensor(numbers)
    column_of = tensor(np.repeat(np.eye(len(sizes)), sizes, axis=0))

    def marks(at: Ints) -> Tensor:
        return values.new_zeros(len(at), sum(sizes)).scatter_(1, places[at], 1)

    def loss(net: Autoencoder, at: Ints) -> Tensor:
        marked, x = marks(at), values[at]
        inner, cost = net.encode(marked, x)
        odds, mean, spread = net.decoder(inner)
        wrong_code = (odds.exp() @ column_of).log().sum(1) - (odds * marked).sum(1)
        wrong_number = (((x.nan_to_num() - mean) / spread) ** 2 / 2 + spread.log()) * x.isfinite()
        total: Tensor = wrong_code + wrong_number.sum(1) + PRIOR_WEIGHT * cost
        return total.mean()

    rows = np.arange(len(codes))
    usual, width = np.concatenate(shares), numbers.shape[1]
    net = fit(
        lambda: Autoencoder(usual, width), loss, rows[:train], rows[train:], SCHEDULE, run
    ).net
    inner = apply(net, lambda net, at: net.encode(marks(at), values[at])[0], train)
    # Real rows fill the inner space unevenly, and a draw from a gap would decode to nonsense.
    count = int(np.clip(train // ROWS_PER_CLUSTER, 1, MAX_CLUSTERS))
    mixture = GaussianMixture(count, reg_covar=1e-3, tol=0.01, random_state=run.seed)
    mixture.fit(inner.astype(float))
    roots = np.linalg.cholesky(mixture.covariances_)
    return Sampler(net.decoder, sizes, mixture.weights_, mixture.means_, roots)

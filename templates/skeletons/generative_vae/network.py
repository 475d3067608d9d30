"""A variational autoencoder for rows of categories and numbers."""

import numpy as np
import torch
from torch import Tensor, nn

from advisor_runtime.nn.vae import TabularVAE
from advisor_runtime.utils.arrays import Floats

WIDTH, LATENT = 128, 16
BETA = 0.5  # the weight of the KL term; below 1, the latent vector carries more of the row


def mlp(inputs: int, outputs: int) -> nn.Sequential:
    hidden = [nn.Linear(inputs, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH), nn.SiLU()]
    return nn.Sequential(*hidden, nn.Linear(WIDTH, outputs))


class Decoder(nn.Module):
    """From a latent vector to a logit for each code, and a Gaussian for each number."""

    def __init__(self, shares: Floats, numbers: int) -> None:
        super().__init__()
        self.sizes = [len(shares), numbers, numbers]
        self.layers = mlp(LATENT, sum(self.sizes))
        self.base_rates = nn.Buffer(torch.tensor(np.log(shares + 1e-12)).float())

    def forward(self, latent: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        logits, mean, std = self.layers(latent).split(self.sizes, dim=1)
        return self.base_rates + logits.clamp(-20, 20), mean, nn.functional.softplus(std) + 0.02


class VAE(TabularVAE):
    """`shares` says how common each code of each column is."""

    def __init__(self, shares: list[Floats], numbers: int) -> None:
        super().__init__()
        self.encoder = mlp(sum(map(len, shares)) + numbers, 2 * LATENT)
        self.decoder = Decoder(np.concatenate(shares), numbers)
        column_of_code = np.repeat(np.eye(len(shares)), [len(s) for s in shares], axis=0)
        self.column_of_code = nn.Buffer(torch.tensor(column_of_code).float())

    def encode(self, onehot: Tensor, numbers: Tensor) -> tuple[Tensor, Tensor]:
        mean, log_std = self.encoder(torch.cat([onehot, numbers.nan_to_num()], 1)).chunk(2, 1)
        std = log_std.clamp(-6, 2).exp()
        kl = ((mean**2 + std**2 - 1) / 2 - std.log()).sum(1)
        return mean + std * torch.randn_like(mean), kl

    def loss(self, onehot: Tensor, numbers: Tensor) -> Tensor:
        """The negative evidence lower bound (ELBO). A blank number is skipped."""
        latent, kl = self.encode(onehot, numbers)
        logits, mean, std = self.decoder(latent)
        cross_entropy = (logits.exp() @ self.column_of_code).log().sum(1) - (logits * onehot).sum(1)
        gaussian = (((numbers.nan_to_num() - mean) / std) ** 2 / 2 + std.log()) * numbers.isfinite()
        total: Tensor = cross_entropy + gaussian.sum(1) + BETA * kl
        return total.mean()

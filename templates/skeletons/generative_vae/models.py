"""The candidate generators. Each is judged, and searched for copies, in the same way."""

from advisor_runtime import Candidate
from advisor_runtime.nn.loop import Schedule
from advisor_runtime.tasks.generative.copula import GaussianCopula, IndependentColumns
from advisor_runtime.tasks.generative.vae import VAEGenerator

from .network import VAE


def candidates() -> list[Candidate]:
    """Trivial first. A later one is selected only if it is harder to spot by a standard error.

    Each is a `Generator`, with `fit` and `sample`, and may have a `grid`. One of scikit-learn's
    mixtures joins as MixtureCopula(GaussianMixture(8)).
    """
    return [
        Candidate(
            "independent columns",
            IndependentColumns(),
            description="Draws each column by itself.",
        ),
        Candidate(
            "Gaussian copula",
            GaussianCopula(shrinkage=0),
            description="Keeps how each pair of columns rises together.",
        ),
        Candidate(
            "VAE",
            VAEGenerator(VAE, Schedule(examples=2_000_000, epochs=(5, 200), batch=128, rate=5e-3)),
            description="A network that rebuilds rows from a few numbers, and draws new ones.",
        ),
    ]

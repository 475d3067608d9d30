"""The candidate generators. Each is judged, and searched for copies, in the same way."""

from advisor_runtime import Candidate
from advisor_runtime.tasks.generative.copula import GaussianCopula, IndependentColumns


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
    ]

"""The candidate generators. Each is judged, and searched for copies, in the same way."""

from advisor_runtime import Candidate
from advisor_runtime.tasks.generative.gaussian import PrincipalComponents


def candidates() -> list[Candidate]:
    """Trivial first. A later one is selected only if it is harder to spot by a standard error.

    Each is a `Generator`, with `fit` and `sample`, and may have a `grid`.
    """
    return [
        Candidate(
            "independent pixels",
            PrincipalComponents(max_components=0),
            description="Draws each pixel by itself.",
        ),
        Candidate(
            "principal components",
            PrincipalComponents(max_components=40),
            description="Mixes the main ways that a class varies.",
        ),
    ]

"""The candidate generators. Each is judged, and searched for copies, in the same way."""

from advisor_runtime import Candidate
from advisor_runtime.nn.loop import Schedule
from advisor_runtime.tasks.generative.diffusion import DiffusionGenerator
from advisor_runtime.tasks.generative.gaussian import PrincipalComponents

from .network import Denoiser, loss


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
        Candidate(
            "diffusion",
            DiffusionGenerator(
                Denoiser,
                loss,
                Schedule(examples=600_000, epochs=(3, 200), batch=64, rate=2e-3),
                steps=25,
            ),
            description="A network that turns noise into a picture, step by step.",
        ),
    ]

"""What counts as copying, and what the report shows."""

import polars as pl

from advisor_runtime import Result
from advisor_runtime.tasks.generative.images import gallery, synthesizer
from advisor_runtime.tasks.generative.memorisation import CopyLimits
from advisor_runtime.tasks.generative.pictures import Pictures
from advisor_runtime.tasks.generative.report import (
    memorisation,
    realism,
    scope,
    statistics,
    utility,
)
from advisor_runtime.tasks.generative.selection import GeneratorComparison

# A generator never ships if it passes a limit: on the share of its pictures that are near copies,
# beyond chance, or on its pull towards training pictures, from 0 to 1.
COPY_LIMITS = CopyLimits(near_copies=0.01, pull=0.25, standard_errors=3)


def contrast(pictures: pl.DataFrame) -> float:
    """The standard deviation of a picture's pixels, on average. Blur lowers it."""
    return float(pictures["pixels"].to_numpy().std(axis=1).mean())


# Each is reported for made-up pictures and for real ones.
METRICS = {"contrast": contrast}


def report(found: GeneratorComparison[Pictures]) -> Result:
    """The headline is the AUC of a classifier that tells made-up pictures from held-out ones."""
    model = synthesizer(found)
    evidence = [
        realism(found),
        utility(found),
        memorisation(found, model),
        gallery(found),
        statistics(found, METRICS),
        scope(found),
    ]
    return Result.of(model, evidence, needs=[])  # so that nothing of the real columns is saved

"""What counts as copying, and what the report shows."""

import polars as pl

from advisor_runtime import Result
from advisor_runtime.tasks.generative.fidelity import by_subgroup, marginal_gaps
from advisor_runtime.tasks.generative.memorisation import CopyLimits
from advisor_runtime.tasks.generative.report import (
    memorisation,
    realism,
    scope,
    statistics,
    utility,
)
from advisor_runtime.tasks.generative.rows import Rows
from advisor_runtime.tasks.generative.selection import GeneratorComparison
from advisor_runtime.tasks.generative.tabular import synthesizer, withheld_values

# A generator never ships if it passes a limit: on the share of its rows that are near copies,
# beyond chance, or on its pull towards training rows, from 0 to 1.
COPY_LIMITS = CopyLimits(near_copies=0.01, pull=0.25, standard_errors=3)


def distinct_share(rows: pl.DataFrame) -> float:
    """It falls if a generator collapses onto a few rows."""
    return rows.n_unique() / len(rows)


# Each is reported for made-up rows and for real ones. Add the rules that real rows obey, such as
# "left_before_arrival": lambda rows: (rows["discharged"] < rows["admitted"]).mean().
METRICS = {"distinct_share": distinct_share}


def report(found: GeneratorComparison[Rows]) -> Result:
    """The headline is the AUC of a classifier that tells made-up rows from held-out real ones."""
    model = synthesizer(found)
    evidence = [
        realism(found),
        utility(found),
        memorisation(found, model),
        marginal_gaps(found),
        by_subgroup(found),
        withheld_values(found),
        statistics(found, METRICS),
        scope(found),
    ]
    return Result.of(model, evidence, needs=[])  # so that nothing of the real columns is saved

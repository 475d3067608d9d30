"""A linear model's coefficients, per step of each input as it stands in the data."""

import numpy as np

from advisor_runtime.features.vectors import VectorEncoder
from advisor_runtime.metrics.metric import figure
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.task import EstimatorTask
from advisor_runtime.models.linear import TweedieRidge
from advisor_runtime.reporting.result import Evidence, Grid, Section

from .task import SupervisedTask

MAX_INPUTS, MAX_OUTCOMES = 60, 6


def coefficients(cv: CrossValidation[SupervisedTask]) -> Evidence:
    """Write the model out, if what ships is interpretable and has `coef_`."""
    return coefficient_table(cv, cv.task.unit, cv.task.outcomes)


def coefficient_table(
    cv: CrossValidation[EstimatorTask], unit: str, outcomes: list[str]
) -> Evidence:
    """`unit` is what the coefficients move, and `outcomes` what each row of them is for."""
    if cv.frozen:
        return Evidence()
    task = cv.task
    parts = [training.fitted(cv.selected).raw.model for training in cv.final.training_sets]
    linear = [p for p in parts if isinstance(p, EncodedModel) and "coef_" in vars(p.estimator)]
    readable = cv.search.library[cv.selected].interpretable and len(linear) == len(parts)
    # The entries of a picture's or a node's vector mean nothing one by one.
    if not readable or isinstance(encoder := linear[0].encoder, VectorEncoder):
        return Evidence()
    weights = np.vstack([np.atleast_2d(part.estimator.coef_) for part in linear])
    if len(weights) > MAX_OUTCOMES and len(parts) == 1 and not task.settings.explainable:
        return Evidence()
    if isinstance(linear[0].estimator, TweedieRidge):
        unit = "the logarithm of the prediction"
    largest, steps = np.abs(weights).max(), encoder.spread
    rows = [
        [
            encoder.names[at],
            f"+{figure(steps[at])}" if at < len(steps) else "if true",
            *(f"{'+' * int(w > 0)}{figure(w, largest)}" for w in weights[:, at]),
        ]
        for at in np.argsort(-np.abs(weights).max(axis=0))[:MAX_INPUTS]
    ]
    about = (
        f"Each row shows how a step in one input moves {unit}, with the others held still, "
        "before calibration. A step is one standard deviation, in days for a date. The largest "
        "effects come first. The table compares inputs, and is no formula for a prediction."
    )
    if len(weights) != len(outcomes):
        outcomes = [f"Outcome {at + 1}" for at in range(len(weights))]
    grid = Grid(["Input", "Step", *outcomes], rows)
    return Evidence(sections=[Section("The model, written out", [about, grid])])

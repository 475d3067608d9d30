"""The analyses that a clinical or explainable project adds to its report."""

from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.task import EstimatorTask
from advisor_runtime.reporting.result import Evidence, Result


def for_publication(cv: CrossValidation[EstimatorTask], horizon: float | None = None) -> Evidence:
    """The cohort, accuracy, net benefit, a learning curve, the equation and the ratios.

    It is empty unless the model is `explainable`, or `standards` has tripod, as for a clinical use.
    A survival model is read at `horizon`.
    """
    settings = cv.task.settings
    if not (settings.explainable or "tripod" in settings.standards) or cv.task.data.fixed_split:
        return Evidence()
    # Imported here, so that other projects do not wait for them.
    from .accuracy import diagnostic_accuracy
    from .cohort import cohort
    from .decision_curve import decision_curve
    from .equation_report import equation
    from .learning_curve import learning_curve
    from .ratios import ratios
    from .risks import held_out_risks

    parts = [cohort(cv)]
    if risks := held_out_risks(cv, horizon):
        parts += [diagnostic_accuracy(cv, risks), decision_curve(risks)]
    if cv.frozen:
        return Result.of(None, [*parts, equation(cv, horizon)])
    return Result.of(None, [*parts, learning_curve(cv), equation(cv, horizon), ratios(cv)])

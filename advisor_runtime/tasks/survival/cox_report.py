"""The Cox model in the report: hazard ratios with intervals, and whether they hold over time."""

import numpy as np
from scipy import sparse

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.tasks.supervised.inference import Estimates, independent_columns
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from .cox import CoxPH
from .inference import CoxFit
from .objective import PiecewiseCurves
from .outcomes import Outcomes
from .task import SurvivalAnalysis, curves_of

TITLE = "The Cox model"
MAX_SHOWN = 40
MAX_COLUMNS, MAX_CELLS = 300, 30_000_000
EVENTS_PER_COLUMN = 3  # with fewer, an unpenalised fit is too biased for its intervals
LEVEL = 0.01  # for telling of a ratio that changes over time
WIDEST = 10  # on a log ratio's margin, beyond which the data says nothing of it
STEPS = (
    "A ratio of 2 means that one step in the input, with the others held still, goes with twice "
    "the rate of events. A step is from 0 to 1 in a column of those two, and else one standard "
    "deviation. The ratios show association, not cause."
)
FINE_GRAY = (
    "These are Fine and Gray's subdistribution ratios. They tell how an input goes with the "
    "cumulative incidence, which it can also lower by bringing on a competing event."
)


def hazard_ratios(cv: CrossValidation[SurvivalAnalysis]) -> Evidence:
    """Write out the first interpretable Cox model, whether or not it ships."""
    for fitted in cv.final.candidates:
        model, readable = fitted.raw.model, cv.search.library[fitted.name].interpretable
        if readable and isinstance(model, EncodedModel) and isinstance(model.estimator, CoxPH):
            return _written_out(cv, model.encoder, curves_of(fitted).slope * model.estimator.coef_)
    return Evidence()


def _written_out(
    cv: CrossValidation[SurvivalAnalysis], encoder: Encoder, shrunk: Floats
) -> Evidence:
    data, y = cv.task.data, cv.task.outcomes
    about = [STEPS, FINE_GRAY] if y.competing.any() else [STEPS]
    steps = _steps(data, encoder)
    if not (design := _design(data, encoder, y)):
        rows = [
            [encoder.names[at], steps[at][0], figure(np.exp(shrunk[at] * steps[at][1]))]
            for at in np.argsort(-np.abs(shrunk))[:MAX_SHOWN]
        ]
        why = (
            "The ratios are shrunk towards 1. Intervals, and a test of proportional hazards, need "
            f"{EVENTS_PER_COLUMN} events for each encoded column and a smaller table of inputs."
        )
        grid = Grid(["Input", "Step", "Hazard ratio"], rows)
        return Evidence(sections=[Section(TITLE, [*about, why, grid])])
    x, used, references = design
    fit = CoxFit.of(x, y)
    margins, (overall, each) = _margins(cv.task, fit), fit.proportional_hazards_test()
    table = []
    for at in np.argsort(-np.abs(fit.coefficients) / margins)[:MAX_SHOWN]:
        step, size = steps[used[at]]
        if reference := references.get(used[at]):
            step = f"against {reference}"
        log_ratio, margin = size * fit.coefficients[at], size * margins[at]
        ratio, low, high = np.exp(log_ratio + np.array([0, -1, 1]) * min(margin, WIDEST))
        shown = Score(ratio, "none", low, high) if margin < WIDEST else "too few events to tell"
        table.append([encoder.names[used[at]], step, shown, f"{each[at]:.2g}"])
    how = (
        "They come from a fit to all rows with no penalty, so the shipped model's are nearer to 1. "
        "A small p-value says that the ratio changes over time (Grambsch and Therneau's test), "
        f"and is then an average. For all inputs together it is {overall:.2g}."
    )
    header = ["Input", "Step", "Hazard ratio (95% interval)", "p-value of a steady ratio"]
    names = [encoder.names[used[at]] for at in np.argsort(each) if each[at] < LEVEL / len(each)]
    return Evidence(
        verdict=[_not_proportional(cv, names, overall)] if overall < LEVEL else [],
        sections=[Section(TITLE, [*about, how, Grid(header, table)])],
        facts={"proportional_hazards_p": overall},
    )


def _steps(data: Data, encoder: Encoder) -> list[tuple[str, float]]:
    """A step in each encoded column: in words, and in that column's scale."""
    flags = {n for n in data.of_kind("number") if data.table[n].is_in([0.0, 1.0]).all()}
    steps = [("if true", 1.0)] * len(encoder.names)
    for at, spread in enumerate(encoder.spread):
        size = 1 if encoder.names[at] in flags else spread
        steps[at] = f"+{figure(size)}", size / spread
    return steps


def _design(
    data: Data, encoder: Encoder, y: Outcomes
) -> tuple[Floats, list[int], dict[int, str]] | None:
    """Independent columns, their places, and the commonest level that each level is set against."""
    if len(encoder.names) > min(MAX_COLUMNS, MAX_CELLS / len(data)):
        return None
    x = encoder.transform(data.table)
    x = x.toarray() if sparse.issparse(x) else np.asarray(x, dtype=float)
    references: dict[int, str] = {}
    dropped = set()
    for name in data.of_kind("category"):
        labels = enumerate(zip(encoder.sources, encoder.names, strict=True))
        if levels := [at for at, (source, label) in labels if source == name and " = " in label]:
            dropped.add(commonest := levels[x[:, levels].sum(axis=0).argmax()])
            references |= dict.fromkeys(levels, encoder.names[commonest].partition(" = ")[2])
    used = independent_columns(x, [at for at in range(x.shape[1]) if at not in dropped])
    if not used or y.event.sum() < EVENTS_PER_COLUMN * len(used):
        return None
    return x[:, used], used, references


def _margins(task: SurvivalAnalysis, fit: CoxFit) -> Floats:
    """Half of each 95% interval."""
    split = task.settings.split.model_copy(update={"time": None})
    estimates = Estimates(fit.coefficients, np.diag(fit.covariance), len(task.data))
    axes = splits.resampling_units(task.data, split)
    return estimates.clustered(fit.robust_covariance, axes).margins


def _not_proportional(cv: CrossValidation[SurvivalAnalysis], names: list[str], p: float) -> str:
    what = f"The effect of {listed(names, 3)}" if names else "The effect of the inputs"
    found = f"{what} changes over time (test of proportional hazards, p = {p:.2g})."
    if isinstance(cv.model, PiecewiseCurves):
        return f"{found} What ships allows for that."
    return f"{found} What ships averages it, so rely on its probabilities at the tested horizon."

"""The whole equation in the report, so that a reader can compute a score by hand."""

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.table import BLANK, ColumnEncoder
from advisor_runtime.metrics.classification import EPSILON
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.task import EstimatorTask
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.tasks.classification.ordinal import OrdinalClassification
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.tasks.survival.objective import SurvivalCurves
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from .equation import Equation, equations, reference_columns

SHIPS, DOES_NOT_SHIP = "The equation that ships", "An equation that does not ship"
VERIFIED_ROWS, MAX_CELLS = 1_000, 50_000
OTHER = "(any other)"
SUM = (
    "Multiply each term by its coefficient, and add them up to get LP. The intercept counts as 1, "
    "and a statement as 1 if it is true and 0 if not. Numbers are in the data's own units. The "
    "commonest level of a category is its reference."
)
Block = str | Grid


def equation(cv: CrossValidation[EstimatorTask], horizon: float | None) -> Evidence:
    """That of the model that ships or, if it has none, of the first candidate that has one."""
    rows, chosen = cv.task.data.table.head(VERIFIED_ROWS), cv.final.chosen
    for fitted in [chosen, *([] if cv.frozen else cv.final.candidates)]:
        found = equations(fitted.model, rows)
        if found and sum(each.weights.size for each in found) <= MAX_CELLS:
            ships = fitted.name == chosen.name
            blocks = [_standing(cv, fitted), *_written_out(cv.task, fitted, found, horizon, ships)]
            facts = {"equation_of": fitted.name, "equation_ships": ships}
            return Evidence(
                sections=[Section(SHIPS if ships else DOES_NOT_SHIP, blocks)], facts=facts
            )
    why = "No equation is given: that takes a linear model of numbers, categories and dates."
    return Evidence(sections=[Section("The equation", [why])])


def _standing(cv: CrossValidation[EstimatorTask], fitted: FittedCandidate) -> str:
    if fitted.name == cv.selected:
        return (
            "This is the saved model, with its penalty and its calibration. A calculation by hand "
            "gives what `predict` does. No other table of coefficients or ratios on this page does."
        )
    how = "" if cv.task.settings.explainable else " To ship an equation, set `explainable: true`."
    return (
        f"What ships is {cv.final.chosen.description}, which has no such equation. This one is of "
        f"{fitted.description}, and does not give what `predict` does. Its {cv.headline.label} is "
        f"{cv.score(cv.headline, fitted.name)}, against the reported {cv.score(cv.headline)}.{how}"
    )


def _written_out(
    task: EstimatorTask,
    fitted: FittedCandidate,
    found: list[Equation],
    horizon: float | None,
    ships: bool,
) -> list[Block]:
    encoder, name = found[0].encoder, "equation" if ships else "equation-not-shipped"
    weights = np.hstack([each.in_units(each.weights) for each in found])
    outcomes = ["Coefficient"]
    if isinstance(task, SupervisedTask) and len(task.outcomes) == weights.shape[1] > 1:
        outcomes = task.outcomes
    blocks: list[Block] = [SUM, *_reading(task.data, encoder)]
    blocks.append(_grid(encoder, weights, outcomes, name, notes=True))
    if extra := _if_blank(found, outcomes):
        blocks.append(
            "Blanks are imputed from the rest of the row. For each input that is blank, also "
            "multiply the same terms by its column of the next table, and add that to LP."
        )
        grid = _grid(encoder, np.column_stack([*extra.values()]), [*extra], f"{name}-blanks")
        blocks.append(Grid(grid.header, grid.rows, grid.name, "What a blank adds"))
    blocks += _limits(found, outcomes)
    if isinstance(fitted.model, SurvivalCurves):
        return [*blocks, *_baseline(fitted.model, task.settings.target[0], horizon, name)]
    return [*blocks, _link(task, found[0], len(outcomes))]


def _number(value: float) -> str:
    return f"{value + 0.0:.8g}"


def _grid(
    encoder: ColumnEncoder, weights: Floats, columns: list[str], name: str, notes: bool = False
) -> Grid:
    """The intercept, then the terms of each input together."""
    others = [
        f"{n} = {OTHER if BLANK in levels else OTHER.replace(')', ', or blank)')}"
        for n, levels in encoder.levels.items()
    ]
    terms, sources = [*encoder.names, *others, "Intercept"], [*encoder.sources, *encoder.levels]
    places = {source: at for at, source in enumerate(encoder.features)}
    order = [-1, *sorted(range(len(sources)), key=lambda at: places[sources[at]])]
    beside: dict[str, dict[int, str]] = {}
    if notes:
        limited = np.flatnonzero(np.isfinite(encoder.latest)).tolist()
        beside = {
            "If blank, use": dict(enumerate(map(_number, encoder.median))),
            "At most": {at: _number(encoder.latest[at]) for at in limited},
            "Note": dict.fromkeys(reference_columns(encoder).values(), "reference"),
        }
    beside = {title: cells for title, cells in beside.items() if cells}
    rows = [
        [terms[at], *map(_number, weights[at]), *(cells.get(at, "") for cells in beside.values())]
        for at in order
    ]
    return Grid(["Term", *columns, *beside], rows, name)


def _if_blank(found: list[Equation], outcomes: list[str]) -> dict[str, Floats]:
    columns, first = {}, 0
    for each in found:
        for flag, weights in each.if_blank.items():
            for at, column in enumerate(each.in_units(weights).T):
                outcome = f" ({outcomes[first + at]})" if len(outcomes) > 1 else ""
                columns[f"{each.encoder.names[flag]}{outcome}"] = column
        first += each.weights.shape[1]
    return columns


def _reading(data: Data, encoder: ColumnEncoder) -> list[str]:
    """What happens to a cell before it becomes a term."""
    told, columns = [], encoder.features
    if codes := [f"{value:g} in {n}" for n, column in columns.items() for value in column.blanks]:
        told.append(f"These count as blank: {listed(codes, len(codes))}.")
    if any(column.below or column.above for column in columns.values()):
        told.append("A cell such as <5 counts as the number 5, and makes the statement < 5 true.")
    if encoder.levels:
        told.append('A level is written in lower case unless case matters, and "true" is "yes".')
    if any(column.kind == "date" for column in columns.values()):
        told.append("A date is in days since 1970-01-01; January and Monday are 1.")
    if data.feature_step and (own := [n for n in data.feature_step.outputs if n in columns]):
        told.append(f"features.py computes {listed(own, len(own))}.")
    return [" ".join(told)] if told else []


def _limits(found: list[Equation], outcomes: list[str]) -> list[str]:
    told = []
    for each, outcome in zip(found, outcomes, strict=False):
        ends = ("below", each.low), ("above", each.high)
        if limits := [f"{side} {_number(end)}" for side, end in ends if np.isfinite(end)]:
            which = f"LP of {outcome}" if len(found) > 1 else "LP"
            told.append(f"If {which} is {' or '.join(limits)}, take that limit instead.")
    return [" ".join(told)] if told else []


def _link(task: EstimatorTask, equation: Equation, count: int) -> str:
    if equation.link == "softmax":
        return (
            "Each class has its own LP. Take exp(LP) as a share of the total over the classes, and "
            f"as at least {EPSILON:f}. To calibrate, raise the shares to the power "
            f"{_number(equation.power)}. Their shares of the new total are the probabilities."
        )
    if isinstance(task, OrdinalClassification):
        return (
            "The probability of lying above each step is 1 / (1 + exp(-LP)). Sorted from the "
            "highest, their differences are the probabilities of the steps."
        )
    if equation.link == "logit":
        what = "The probability of each label" if count > 1 else "`score`"
        return f"{what} = 1 / (1 + exp(-LP))"
    return f"`prediction` = {'exp(LP)' if equation.link == 'log' else 'LP'}"


def _baseline(curves: SurvivalCurves, target: str, horizon: float | None, name: str) -> list[Block]:
    def hazard(time: float) -> str:
        return _number(curves.baseline[np.searchsorted(curves.times, time, side="right")])

    others = [float(f"{time:.2g}") for time in np.quantile(curves.times, np.arange(1, 10) / 10)]
    times = sorted({*others, *([horizon] if horizon else [])})
    rows = [[f"{time:g}", hazard(time)] for time in times]
    told = "The probability of the event by a time is 1 - exp(-H * exp(LP)), with H as below."
    if horizon:
        told += f" At {target} = {horizon:g}, `score` = 1 - exp(-{hazard(horizon)} * exp(LP))"
    return [told, Grid([target, "Cumulative baseline hazard (H)"], rows, f"{name}-baseline")]

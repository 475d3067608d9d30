"""The rule list written out, and what the data says of each expert rule."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score, figure
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Grid, Section
from advisor_runtime.supervision.rule_files import Rule
from advisor_runtime.utils.arrays import Floats

from .fitting import RuleList
from .lasso import FAMILIES
from .terms import DataRule, ExpertTerm, Line, Term, Test

FEW = 10  # rows on one side of a rule, under which the data cannot judge it
CONTRADICTED = "contradicted"


def size(model: RuleList) -> dict[str, Score]:
    """How much there is to read, and how much of it the experts wrote."""
    lengths = [len(term.tests) for term in model.terms if isinstance(term, DataRule)]
    rules = [by.what for by in model.authors if by and isinstance(by.what, Rule)]
    lengths += [sum(map(len, rule.alternatives)) for rule in rules]
    return {
        "terms": Score(len(model.terms)),
        "mean_rule_length": Score(sum(lengths) / max(len(lengths), 1)),
        "expert_share": Score(sum(map(bool, model.authors)) / max(len(model.terms), 1)),
    }


def term_table(model: RuleList, data: Data) -> tuple[Section, list[str]]:
    """The terms as a section and as lines of text, most influential first."""
    values = model.values(data.table)
    influence = np.abs(model.weights) * values.std(axis=0)
    rows, bars = [], {}
    for at in np.argsort(-influence, kind="stable"):
        term, by, weight = model.terms[at], model.authors[at], model.weights[at]
        text, share = _wording(term, by, model, data), f"{values[:, at].mean():.0%}"
        label = text.removeprefix("if ")
        if isinstance(term, Line):
            weight, share, label = weight * term.scale, "all", model.encoder.names[term.column]
        rows.append([f"{weight:+.3g}", text, by.origin if by else "data", share])
        bars[f"{len(rows)}. {label}"] = float(influence[at])
    unit = FAMILIES[model.family].unit
    about = (
        f"Start from {model.intercept:.4g}, and add the weight of each term that applies. The sum "
        f"is {unit}. Each unit under the stated value takes its weight off. A blank number fails "
        "every comparison and has no units. Terms overlap, so a weight is not the effect "
        "of that term alone."
    )
    plot = plots.bars(
        "The terms that move predictions most.",
        dict(list(bars.items())[:12]),
        "Size of the weight, times the spread of the term",
    )
    grid = Grid(["", "Weight", "Term", "From", "Rows"], [[n, *r] for n, r in enumerate(rows, 1)])
    text_lines = [f"{model.intercept:+.4g} to start", *(f"{w} {t} [{o}]" for w, t, o, _ in rows)]
    return Section("The rule list", [about, grid, plot] if rows else [about]), text_lines


def _wording(term: Term, by: ExpertTerm | None, model: RuleList, data: Data) -> str:
    if isinstance(term, DataRule):
        return "if " + " and ".join(_test(test, model, data) for test in term.tests)
    if isinstance(term, Line):
        name = model.encoder.names[term.column]
        low, median, high = (_value(name, v, data) for v in (term.low, term.median, term.high))
        return f"for each unit of {name} over {median}, held within {low} to {high}"
    return f"if {by}"


def _test(test: Test, model: RuleList, data: Data) -> str:
    column, operator, value = test
    name = model.encoder.names[column]
    if operator.endswith("blank"):
        return f"{name} {operator}"
    if column not in model.encoder.categorical:
        return f"{name} {operator} {_value(name, value, data)}"
    levels = data.table.unique(name, keep="first", maintain_order=True)
    example = levels[name][int(np.argmax(model.encoder.transform(levels)[:, column] == value))]
    return f"{name} {operator} {'blank' if example is None else example}"


def _value(name: str, value: float, data: Data) -> str:
    if name in data.columns and data.table.schema[name] == pl.Datetime:
        return f"{datetime(1970, 1, 1) + timedelta(days=value):%Y-%m-%d}"
    return f"{value:,.10g}" if value == round(value, 4) else f"{value:.4g}"


def _slope(y: Floats, x: Floats, weights: Floats) -> Floats:
    """For a rule, this is the mean outcome where it holds minus the mean where it does not."""
    weights = weights * ~np.isnan(x)
    x, y, total = np.nan_to_num(x - np.nanmean(x)), y - y.mean(), weights.sum(axis=1)
    sum_x = weights @ x
    spread = weights @ x**2 - sum_x**2 / total
    return np.asarray((weights @ (x * y) - sum_x * (weights @ y) / total) / spread)


def judged(model: RuleList, training: TrainingSet) -> tuple[Section, list[ExpertTerm]]:
    """Compare each stated direction with the data, and return the terms that it opposes."""
    data, settings = training.data, training.settings
    resampler = Resampler(splits.resampling_units(data, settings.split), settings.seed)
    rows, opposed = [], []
    for stated in model.stated:
        values = stated.values(data.table)
        weight = model.weights[model.authors.index(stated)] if stated in model.authors else None
        slope, verdict = None, "too few rows to tell"
        known = values[~np.isnan(values)]
        if len(known) and np.count_nonzero(known != np.median(known)) >= FEW:
            slope = resampler.score(Metric("", "", "", "none", _slope), training.y, values)
            ends = stated.direction * np.array([slope.low or 0, slope.high or 0])
            verdict = CONTRADICTED if ends.max() < 0 else "agrees" if ends.min() > 0 else "unclear"
        if verdict == CONTRADICTED:
            opposed.append(stated)
        use = "left out" if weight is None else "kept"
        if weight is not None and weight * stated.direction < 0:
            use = f"kept, with the opposite sign ({figure(weight)})"
        says = "higher" if stated.direction > 0 else "lower"
        rows.append([f"{stated}: {says}", stated.origin, slope or "", verdict, use])
    about = (
        "The difference is the mean outcome where a rule holds minus where it does not, or the "
        "change for each unit of a column. A rule is contradicted when its whole interval lies on "
        "the wrong side of zero. An opposite sign in the list can come from overlap alone."
    )
    header = ["Experts say", "Kind", "Difference (95% interval)", "The data", "In the list"]
    return Section("The experts' rules", [about, Grid(header, rows)] if rows else []), opposed

"""The verdict, report and checks for a ladder whose headline judges an order."""

from dataclasses import replace

import numpy as np
import polars as pl

from ...core import plots, splits
from ...core.errors import InputError
from ...core.ladder_plot import CHOSEN, ladder_plot
from ...core.result import Check, Grid, Result, Section
from ...core.scores import Metric, Score, figure
from ...core.subgroups import gaps, members, resampler_of
from ..ratios import is_clear, lead, measure
from .protocol import Evidence, Judge

MAX_SHUFFLED = 30  # columns
SHUFFLED_ROWS = 3_000


def summarise(evidence: Evidence, judges: dict[Metric, Judge], own: Result) -> Result:
    """Put the ladder's evidence around an approach's own. The first metric is the headline."""
    settings, chosen = evidence.settings, evidence.final.chosen
    headline, judge = next(iter(judges.items()))
    terms = {name: evidence.terms(judge, name) for name in evidence.scores}
    ladder = {name: measure(evidence.resampler, headline, found) for name, found in terms.items()}
    tested_on = splits.describe(settings.split)
    if not np.isfinite(ladder[CHOSEN].value) and not evidence.data.pinned:
        raise InputError(
            f"Among the test rows ({tested_on}), no two outcomes can be put in order, so nothing "
            "can be scored. Add rows, or change `split` in the spec."
        )
    scores = {metric.name: evidence.score(metric, how) for metric, how in judges.items()}
    gain = lead(evidence.resampler, headline, terms[CHOSEN], terms["guess"])
    opening = "beats" if is_clear(gain) else "is not clearly better than"
    why = ", because the model must be readable" if settings.explainable else ""
    verdict = [
        f"The model {opening} a trivial guess: {headline.label} {ladder[CHOSEN]}, where guessing "
        f"gives {figure(ladder['guess'].value)}.",
        *own.verdict,
        f"The score comes from {len(evidence.tested):,} {tested_on}.",
        f"What ships is {chosen.about}, refit on all rows{why}.",
    ]
    about = {rung.name: rung.about for rung in evidence.final.rungs}
    plot = ladder_plot(
        ladder, about, headline, "each test used the model that looked best before it"
    )
    meanings = [[metric.label, scores[metric.name], metric.meaning] for metric in judges]
    by_group, even = subgroups(evidence, headline, judge, ladder[CHOSEN])
    beats = Check.of("beats-baseline", is_clear(gain), f"It leads guessing by {gain}.")
    return replace(
        own,
        verdict=verdict,
        metrics=scores | own.metrics,
        baselines={
            rung.name: {headline.name: ladder[rung.name]} | own.baselines.get(rung.name, {})
            for rung in evidence.final.rungs
        },
        sections=[
            Section("How good is it?", [plot, Grid(["Measure", "Value", "Meaning"], meanings)]),
            *own.sections,
            _drivers(evidence, headline, judge),
            by_group,
        ],
        checks=[beats, *own.checks, even],
        facts={
            "shipped": chosen.name,
            "tested_on": tested_on,
            "rows_used": len(evidence.data),
            "rows_tested": len(evidence.tested),
            **own.facts,
        },
        trials=evidence.trials,
    )


def _drivers(evidence: Evidence, metric: Metric, judge: Judge) -> Section:
    """Shuffle each column among held-out rows, and see how far the headline falls."""
    names = _likeliest(evidence)
    versions = []
    for test, fitted in zip(evidence.tests, evidence.fits, strict=True):
        rows = test.head(SHUFFLED_ROWS // len(evidence.tests))
        stacked = pl.concat([rows, *(rows.with_columns(rows[n].shuffle(0)) for n in names)])
        scores = np.split(fitted.chosen.model.predict(stacked), len(names) + 1)
        versions.append([judge(rows, part) for part in scores])
    intact, *shuffled = (metric(terms, terms) for terms in np.concatenate(versions, axis=1))
    falls = np.nan_to_num(intact - np.array(shuffled))
    top = {names[at]: float(falls[at]) for at in np.argsort(-falls)[:15]}
    caption = "What the model leans on, not what causes the outcome. Similar columns share credit."
    plot = plots.bars(caption, top, f"Fall in {metric.label} when the column is shuffled")
    return Section("What drives the scores", [plot])


def _likeliest(evidence: Evidence) -> list[str]:
    """The inputs, or on a wide table those whose order is most like that of the scores."""
    names = evidence.data.features
    if len(names) <= MAX_SHUFFLED:
        return names
    scores = pl.Series(evidence.scores[CHOSEN][0])
    likeness = evidence.tests[0].select(pl.corr(pl.col(n).rank(), scores).abs() for n in names)
    order = np.argsort(-np.nan_to_num(likeness.to_numpy()[0]))
    return [names[at] for at in order[:MAX_SHUFFLED]]


def subgroups(
    evidence: Evidence, metric: Metric, judge: Judge, overall: Score
) -> tuple[Section, Check]:
    """Judge the order within each subgroup, and fail any that is behind beyond doubt."""
    ends = np.cumsum([len(test) for test in evidence.tests])[:-1]
    scores = {}
    for label, inside in members(evidence.tested.table, evidence.settings):
        folds = zip(evidence.tests, evidence.scores[CHOSEN], np.split(inside, ends), strict=True)
        terms = [judge(test.filter(keep), given[keep]) for test, given, keep in folds if keep.any()]
        resampler = resampler_of(evidence.tested.take(inside), evidence.settings)
        scores[label] = measure(resampler, metric, np.concatenate(terms))
    return gaps(scores, overall, metric.label, evidence.settings)

"""The evidence in words, tables and pictures."""

import numpy as np

from advisor_runtime.metrics.metric import Metric, Score, figure
from advisor_runtime.metrics.ratios import is_clear, lead, measure, ratio
from advisor_runtime.model_selection.plot import ladder_plot
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting.result import Check, Grid, Result, Section
from advisor_runtime.utils.errors import listed

from .evaluation import Evidence
from .interactions import Settings
from .models import ABOUT

# Bands of how many likes were known of a person: the name, and the fewest.
KNOWN = {"None (the fallback)": 0, "1 to 4": 1, "5 to 19": 5, "20 or more": 20}


def metrics(top: int) -> list[Metric]:
    """The headline first."""
    texts = {
        "ndcg": ("NDCG", "Later likes among the picks, early places counting more; 1 is perfect."),
        "recall": ("Recall", "The share of a person's later likes that were among the picks."),
        "hit_rate": ("Hit rate", "The share of people with a later like among their picks."),
    }
    return [
        Metric(k, f"{name}@{top}", about, "higher", ratio) for k, (name, about) in texts.items()
    ]


def summarise(evidence: Evidence, settings: Settings, notes: list[str]) -> Result:
    """Compare each rung with the most popular items."""
    resampler, catalogue = evidence.resampler, evidence.model.catalogue
    headline, *_ = measures = metrics(settings.top)
    scores = {
        name: {m.name: measure(resampler, m, evidence.marks(m.name, name)) for m in measures}
        for name in evidence.periods[0].marks
    }
    ladder = {name: found[headline.name] for name, found in scores.items()}
    own, usual = scores.pop(CHOSEN), scores["popular"]
    gain = lead(resampler, headline, evidence.marks("ndcg"), evidence.marks("ndcg", "popular"))
    opening = "beat" if is_clear(gain) else "are not clearly better than"
    tested_on = f"later choices, by {settings.split.time}" if settings.split.time else "random rows"
    verdict = [
        f"The suggestions {opening} the most popular items. With {settings.top} picks from the "
        f"whole catalogue, {own['hit_rate'].value:.0%} of people get one that they went on to "
        f"like, against {usual['hit_rate'].value:.0%}.",
        f"Counting every such pick, and the early ones most, the score ({headline.label}) is "
        f"{own['ndcg']} out of 1, where popular items get {figure(usual['ndcg'].value)}. "
        "Whether suggesting an item changes what people choose, only a trial can show.",
        f"The score comes from {resampler.units:,} people, tested on {tested_on}."
        + " With no `time`, the model could learn from the future, which flatters it."
        * (not settings.split.time),
        *_against_trending(evidence, headline, ladder),
        *notes,
        *[f"Not used: {listed(settings.unused, 30)}. It learns only from who chose what."]
        * bool(settings.unused),
        f"What ships is {ABOUT[evidence.name]}, refit on all rows. Someone new gets popular items.",
    ]
    plot = ladder_plot(ladder, ABOUT, headline)
    rows = [[m.label, own[m.name], usual[m.name], m.meaning] for m in measures]
    reach = float(np.mean([period.reach for period in evidence.periods]))
    return Result(
        model=evidence.model,
        verdict=verdict,
        metrics=own | {"gain_over_popular": gain, "catalogue_coverage": Score(reach)},
        headline=headline.name,
        baselines=scores,
        sections=[
            Section(
                "How good is it?", [plot, Grid(["Measure", "Value", "Popular", "Meaning"], rows)]
            ),
            Section("Who is served", [_by_history(evidence, headline), _limits(evidence, reach)]),
        ],
        checks=[Check.of("beats-popular", is_clear(gain), f"It leads the most popular by {gain}.")],
        facts={
            "shipped": evidence.name,
            "tested_on": tested_on,
            "users": len(catalogue.users),
            "items": len(catalogue.items),
            "top": settings.top,
            "repeats": settings.repeats,
        },
        outer_folds=[period.trial for period in evidence.periods],
        needs=settings.keys,
    )


def _against_trending(evidence: Evidence, metric: Metric, ladder: dict[str, Score]) -> list[str]:
    """A fresh bestseller list is the stronger rival, and needs no model."""
    if "trending" not in ladder:
        return []
    own, trending = (evidence.marks(metric.name, name) for name in (CHOSEN, "trending"))
    clear = is_clear(lead(evidence.resampler, metric, own, trending))
    return [
        f"They {'beat' if clear else 'are not clearly better than'} one list for everyone of what "
        f"was popular lately, which gives {figure(ladder['trending'].value)}."
    ]


def _by_history(evidence: Evidence, metric: Metric) -> Grid:
    known = np.concatenate([period.exam.known.likes.getnnz(axis=1) for period in evidence.periods])
    band, rows = np.digitize(known, list(KNOWN.values())) - 1, []
    for at in np.unique(band):
        resampler = evidence.resampler.subset(people := np.flatnonzero(band == at))
        marks = (evidence.marks(metric.name, name)[people] for name in (CHOSEN, "popular"))
        scores = [measure(resampler, metric, found) for found in marks]
        rows.append([list(KNOWN)[at], f"{resampler.units:,}", *scores])
    return Grid(["Likes known", "People", metric.label, "Popular"], rows)


def _limits(evidence: Evidence, reach: float) -> str:
    exams = [period.exam for period in evidence.periods]
    new = 1 - sum(exam.hidden.likes.nnz for exam in exams) / sum(e.wanted.sum() for e in exams)
    unseen = (
        f" {new:.0%} of the likes were of items that the model had never seen: they count as "
        "misses, so retrain often."
    )
    spread = f"In a test, {reach:.1%} of the items were suggested at least once."
    return spread + unseen if new >= 0.01 else spread

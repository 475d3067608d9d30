"""The evidence for a recommender: its lead over popularity, cold start and catalogue coverage."""

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.performance import candidates_plot
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting.result import Evidence, Grid, OuterFold, Section
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.errors import listed

from .holdout import ItemRanks, Period
from .metrics import hit_rate_at
from .task import Recommendation

# Bands of how many likes were known of a person: the name, and the fewest.
KNOWN = {"None (the fallback)": 0, "1 to 4": 1, "5 to 19": 5, "20 or more": 20}


def _tested_models(cv: CrossValidation[Recommendation]) -> list[ItemRanks]:
    return [fit.chosen.model for fit in cv.fits if isinstance(fit.chosen.model, ItemRanks)]


def against_popular(cv: CrossValidation[Recommendation]) -> Evidence:
    """Every metric, each candidate's scores, and whether the model beats the most popular items."""
    task, headline, popular = cv.task, cv.headline, cv.task.baseline.name
    baselines = {name: cv.scores(task.metrics, name) for name in cv.names}
    own, usual = cv.scores(task.metrics), baselines[popular]
    lead, hit_rate = cv.compare(popular, metric=headline), hit_rate_at(task.settings.top)
    hits, usual_hits = (cv.score(hit_rate, name).value for name in (CHOSEN, popular))
    opening = "beat" if lead.better else "are not clearly better than"
    verdict = [
        f"The suggestions {opening} the most popular items. With {task.settings.top} picks from "
        f"the whole catalogue, {hits:.0%} of people get one that they went on to like, against "
        f"{usual_hits:.0%}.",
        f"The score ({headline.label}) is {own[headline.name]}, where popular items get "
        f"{figure(usual[headline.name].value)}. Whether suggesting an item changes what people "
        "choose, only a trial can show.",
    ]
    plot = candidates_plot(
        {name: cv.score(headline, name) for name in [*cv.names, CHOSEN]},
        {each.name: each.description for each in cv.final.candidates},
        headline,
    )
    rows = [[m.label, own[m.name], usual[m.name], m.meaning] for m in task.metrics]
    table = Grid(["Measure", "Value", "Popular", "Meaning"], rows)
    return Evidence(
        verdict=verdict,
        metrics=own | {"gain_over_popular": lead.gain},
        headline=headline.name,
        baselines=baselines,
        sections=[Section("How good is it?", [plot, table])],
        checks=[lead.superiority("beats-popular")],
        facts={"shipped": cv.selected},
        outer_folds=_outer_folds(cv),
    )


def _outer_folds(cv: CrossValidation[Recommendation]) -> list[OuterFold]:
    """The checks are given whole periods, and each model before it is shown any of those rows."""
    numbers = cv.task.data.table[ROW].to_numpy()
    return [
        OuterFold(numbers[fold.train], numbers[fold.held_out], model.recommender.predict)
        for fold, model in zip(cv.folds, _tested_models(cv), strict=True)
        if isinstance(fold, Period)
    ]


def against(cv: CrossValidation[Recommendation], rival: str) -> Evidence:
    """Whether the suggestions beat another candidate's, if that one was compared."""
    if rival not in cv.names:
        return Evidence()
    lead, theirs = cv.compare(rival, metric=cv.headline), cv.score(cv.headline, rival)
    outcome = "beat" if lead.better else "are not clearly better than"
    says = f"The suggestions {outcome} {lead.rival}, which gives {figure(theirs.value)}."
    return Evidence(verdict=[says])


def scope(cv: CrossValidation[Recommendation]) -> Evidence:
    """Whom the score holds for, how the rows were read, and what ships."""
    task, settings = cv.task, cv.task.settings
    tested_on = f"later choices, by {settings.split.time}" if settings.split.time else "random rows"
    source = f"The score comes from {cv.resampler.units:,} people, tested on {tested_on}."
    if not settings.split.time:
        source += " With no `time`, the model could learn from the future, which flatters it."
    verdict = [source, *task.notes]
    if settings.unused:
        verdict.append(
            f"Not used: {listed(settings.unused, 30)}. It learns only from who chose what."
        )
    verdict.append(
        f"What ships is {cv.final.chosen.description}, refit on all rows. Someone new gets popular "
        "items."
    )
    users, items = (task.data.table[name].n_unique() for name in settings.keys)
    facts = {"tested_on": tested_on, "users": users, "items": items}
    return Evidence(
        verdict=verdict, facts=facts | {"top": settings.top, "repeats": settings.repeats}
    )


def cold_start(cv: CrossValidation[Recommendation]) -> Evidence:
    """The headline by how many likes were known of a person."""
    band, rows = np.digitize(_likes_known(cv), list(KNOWN.values())) - 1, []
    for at in np.unique(band):
        inside = band == at
        resampler = cv.resampler.subset(np.flatnonzero(inside))
        terms = (cv.terms(cv.headline, name, inside) for name in (CHOSEN, cv.task.baseline.name))
        scores = [resampler.score(cv.headline, cv.y[inside], each) for each in terms]
        rows.append([list(KNOWN)[at], f"{resampler.units:,}", *scores])
    table = Grid(["Likes known", "People", cv.headline.label, "Popular"], rows)
    return Evidence(sections=[Section("Who is served", [table])])


def _likes_known(cv: CrossValidation[Recommendation]) -> Ints:
    counts = []
    for model, test in zip(_tested_models(cv), cv.tests, strict=True):
        people = model.known.users.find(test[cv.task.settings.user])
        counts.append(model.known.choices.likes.getnnz(axis=1)[people])
    return np.concatenate(counts)


def catalogue_coverage(cv: CrossValidation[Recommendation]) -> Evidence:
    """The share of the items that were suggested to anyone, and of the likes that could not be."""
    settings, shares, unseen = cv.task.settings, [], 0
    for model, test in zip(_tested_models(cv), cv.tests, strict=True):
        items = model.known.items
        shares.append((np.unique(model.picks(settings.top)) >= 0).sum() / len(items))
        unseen += int((items.find(test[settings.item]) < 0).sum())
    coverage, new = float(np.mean(shares)), unseen / len(cv.rows)
    says = f"In a test, {coverage:.1%} of the items were suggested at least once."
    if new >= 0.01:
        says += (
            f" {new:.0%} of the likes were of items that the model had never seen: they count as "
            "misses, so retrain often."
        )
    return Evidence(
        metrics={"catalogue_coverage": Score(coverage)},
        sections=[Section("Which items are suggested", [says])],
    )

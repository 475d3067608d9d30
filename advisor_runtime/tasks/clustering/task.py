"""Clustering: the most groups that are stable and have thin ground between them, or none."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime import settings as core
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import ROWS
from advisor_runtime.data.random_subsets import at_most, sampled
from advisor_runtime.metrics.bootstrap import Resampler, interval
from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting.result import Check, Result, Section
from advisor_runtime.tasks.unsupervised.rows import MIN_ROWS, planted, require_rows, sample_note
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, notice

from . import report
from .models import GroupSpace, Method
from .validity import QUICK_ROWS, Grouping, Survey, examine, silhouettes, survey

CHECKS = ["clusters-real", "clusters-matter"]
ROWS_PER_GROUP = 5  # at least, on average
AS_GOOD = 0.1  # a later method must find valleys emptier by this much


class Settings(core.Settings):
    """`clusters` fixes the number of groups. They are then made even if they are not real."""

    clusters: int | None = Field(None, ge=2)
    max_clusters: int = Field(12, ge=2, le=100)
    fit_rows: int = Field(5_000, ge=100)  # a larger file is sampled


@dataclass(frozen=True)
class Predictor:
    """A fitted method, with its groups numbered from the largest down."""

    space: GroupSpace
    model: Any  # None if there are no groups
    numbers: Ints

    def groups(self, table: pl.DataFrame) -> Ints:
        if self.model is None:
            return np.zeros(len(table), dtype=np.int64)
        return np.asarray(self.numbers[self.model.predict(self.space.transform(table))])


def train(data: Data, settings: Settings) -> Result:
    """Find groups in a sample of the rows, and test them."""
    rows = sampled(data, settings.fit_rows, settings.seed)
    _require_enough(rows, settings)
    space = GroupSpace(rows, settings.seed)
    x = space.transform(rows.table)
    most = min(settings.max_clusters, len(x) // ROWS_PER_GROUP)
    counts = survey(space, x, most, settings.seed)
    tried = _try_methods(space, x, counts, settings)
    found = _choose(tried, counts, settings)

    sizes = np.bincount(found.labels, minlength=found.k) if found else np.ones(1)
    numbers = np.argsort(np.argsort(-sizes, kind="stable"))
    model = Predictor(space, found.model if found else None, numbers)
    groups = model.groups(rows.table)
    verdict, real = _verdict(found, counts, groups, most)
    count = int(groups.max()) + 1
    metrics = {"clusters": Score(count)} | (_scores(found, x, settings.seed) if found else {})
    judged, matter, against = _judge(data, model, settings)
    return Result(
        model=model,
        verdict=[*verdict, *[matter.evidence] * bool(judged), *sample_note(len(rows), len(data))],
        metrics=metrics | judged,
        headline="stability" if found else None,
        no_headline_because=None if found else verdict[0],
        baselines={
            f"{each.method.name}, {each.k} groups": _scores(each, x, settings.seed)
            for each in tried
            if each is not found and each.k > 1 and (not found or each.k == found.k)
        },
        sections=[
            report.the_groups(rows, x, groups, found),
            *against,
            report.how_many(counts, tried, found),
        ],
        checks=[real, matter],
        facts={
            "shipped": found.method.name if found else "one group",
            "clusters": count,
            "clusters_by_bic": counts.best_bic,
            "gap_rule_finds_groups": counts.gap_finds_groups,
            "rows_read": len(data),
            "rows_used": len(rows),
        },
    )


def _require_enough(rows: Data, settings: Settings) -> None:
    require_rows(len(rows), "find groups in")
    if settings.clusters and settings.clusters > len(rows) // ROWS_PER_GROUP:
        raise InputError(
            f"{len(rows):,} rows are too few for {settings.clusters} groups. Add rows, or set "
            f"`clusters` to {len(rows) // ROWS_PER_GROUP} or less."
        )


def _try_methods(
    space: GroupSpace, x: Floats, counts: Survey, settings: Settings
) -> list[Grouping]:
    """Start at the most that BIC or the silhouette suggests, and go down until some hold up."""
    tried = []
    fixed = settings.clusters
    for k in [fixed] if fixed else range(counts.most_likely, 1, -1):
        notice(f"Testing {k} groups")
        for method in (replace(counts.mixtures[:k][-1], k=k), Method("k-means", k)):
            tried.append(examine(method, counts, space, x, settings.seed, always=bool(fixed)))
        if any(each.is_real(counts) for each in tried):
            break
    # These two settle on a number by themselves, and find groups of uneven size or odd shape.
    joined = replace(counts.mixtures[counts.best_bic - 1], name="joined mixture")
    others = [joined] * (joined.k > 2) + [Method("density")]
    return [*tried, *(examine(method, counts, space, x, settings.seed) for method in others)]


def _choose(tried: list[Grouping], counts: Survey, settings: Settings) -> Grouping | None:
    """The most groups that are real. If they must be made anyway, k-means cuts most evenly."""
    real = [each for each in tried if each.is_real(counts) and settings.clusters in (None, each.k)]
    if not real:
        return next((e for e in tried if settings.clusters and e.method.name == "k-means"), None)
    best = [each for each in real if each.k == max(other.k for other in real)]
    emptiest = min(each.valley for each in best)
    return next(each for each in best if each.valley <= emptiest + AS_GOOD)


def _verdict(
    found: Grouping | None, counts: Survey, groups: Ints, most: int
) -> tuple[list[str], Check]:
    if found is None:
        evidence = "No method found groups that are both stable and apart from each other."
        advice = (
            "Every row gets group 0. Small or overlapping groups can be missed, and unrelated "
            "columns can hide them: try `exclude`. To cut the rows into handy segments anyway, "
            "set `clusters` in spec.yaml."
        )
        answer = "No real clusters were found in these columns."
        return [answer, f"{evidence} {advice}"], Check("clusters-real", "fail", evidence)
    shares = np.bincount(groups) / len(groups)
    k, method = len(shares), report.ABOUT[found.method.name]
    held = f"Redone on part of the rows, the groups come out {found.stability.value:.0%} the same."
    if why := report.shortfall(found, counts):
        answer = f"The rows were cut into {k} segments, as asked, but these are not real clusters."
        evidence = f"{why}, so treat the borders as a convenience. {held}"
        return [answer, evidence], Check("clusters-real", "fail", evidence)
    answer = f"The rows fall into {k} groups; the smallest holds {shares.min():.0%} of them."
    evidence = f"Rows thin out between every two groups. {held}"
    limit = [f"There may be more than {most}: raise `max_clusters` to see."] * (k == most)
    verdict = [answer, f"They were found by {method}. {evidence}", *limit]
    return verdict, Check("clusters-real", "pass", evidence)


def _scores(grouping: Grouping, x: Floats, seed: int) -> dict[str, Score]:
    few = at_most(np.arange(len(x)), QUICK_ROWS, seed)
    widths = silhouettes(x[few], grouping.labels[few])
    means = [w @ widths / w.sum(axis=1) for w in Resampler([few], seed).weights()]
    silhouette = interval(np.concatenate(means), "higher")
    return {"stability": grouping.stability, "silhouette": silhouette}


def _judge(
    data: Data, model: Predictor, settings: Settings
) -> tuple[dict[str, Score], Check, list[Section]]:
    """Compare the groups with the target, which no fit has seen."""
    why = "Name an outcome as `target` to hold it aside and compare the groups with it."
    if name := next(iter(settings.target), None):
        known = data.take(data.table[name].is_not_null().to_numpy())
        table = sampled(known, 4 * settings.fit_rows, settings.seed).table
        why = f"{name} needs two or more values, in at least {MIN_ROWS} rows."
        if model.model is None:
            why = f"There are no groups to compare with {name}."
        elif len(table) >= MIN_ROWS and table[name].n_unique() > 1:
            score, check, section = report.against_outcome(
                table[name], model.groups(table), settings.seed
            )
            return {"ari": score}, check, [section]
    return {}, Check("clusters-matter", "skip", why), []


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row the number of its group."""
    return pl.DataFrame({"prediction": predictor.groups(table)})


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in three groups, or as many as `clusters` asks for."""
    rng = np.random.default_rng(settings.seed + 1)
    k = settings.clusters or 3
    group = np.arange(ROWS) % k
    levels = np.linspace(-1.7, 2.3, k)

    def hidden(at: int) -> Floats:
        order = rng.permutation(k) if k > 3 else np.roll(np.arange(k), at)
        return np.asarray(levels[order][group] + rng.normal(0, 0.4 / k, ROWS))

    outcome = pl.Series(group).cast(pl.String)
    return planted(settings, hidden).with_columns(outcome.alias(n) for n in settings.target)

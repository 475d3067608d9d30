"""The clustering report: the verdict, the clusters, and the evidence for their number."""

from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.model_selection.task import Metrics, as_metrics
from advisor_runtime.reporting.plots import GREY, ORANGE
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Section
from advisor_runtime.tasks.unsupervised.scatter import scatter
from advisor_runtime.utils.arrays import Floats

from .metrics import QUICK_ROWS
from .profiles import profile
from .representation import Points
from .search import ClusterSearch
from .validity import Clustering


def validity(search: ClusterSearch, metrics: Metrics) -> Evidence:
    """Whether there are clusters. Each metric is given the points and their labels."""
    best, points, indices = search.best, search.points, as_metrics(metrics)
    verdict, check = _verdict(search)
    count = int(search.clusters.max()) + 1
    rivals = [c for c in search.tried if c is not best and c.k > 1 and (not best or c.k == best.k)]
    return Evidence(
        verdict=verdict,
        metrics={"clusters": Score(count)} | (_scores(best, points, indices) if best else {}),
        headline="stability" if best else None,
        no_headline_because=None if best else verdict[0],
        baselines={
            f"{c.candidate.name}, {c.k} groups": _scores(c, points, indices) for c in rivals
        },
        checks=[check],
        facts={
            "shipped": best.candidate.name if best else "one group",
            "clusters": count,
            "clusters_by_bic": search.curves.k_by_bic,
            "gap_rule_finds_groups": search.curves.gap_finds_clusters,
            "tried": {f"{c.candidate.name}, {c.k} groups": _fate(search, c) for c in search.tried},
        },
    )


def _verdict(search: ClusterSearch) -> tuple[list[str], Check]:
    if (found := search.best) is None:
        evidence = "No method found groups that are both stable and apart from each other."
        advice = (
            "Every row gets group 0. Small or overlapping groups can be missed, and unrelated "
            "columns can hide them: try `exclude`. To cut the rows into handy segments anyway, "
            "set `clusters` in spec.yaml."
        )
        answer = "No real clusters were found in these columns."
        return [answer, f"{evidence} {advice}"], Check("clusters-real", "fail", evidence)
    shares = np.bincount(search.clusters) / len(search.clusters)
    k, method = len(shares), found.candidate.about
    held = f"Redone on part of the rows, the groups come out {found.stability.value:.0%} the same."
    if why := search.shortfall(found):
        answer = f"The rows were cut into {k} segments, as asked, but these are not real clusters."
        evidence = f"{why}, so treat the borders as a convenience. {held}"
        return [answer, evidence], Check("clusters-real", "fail", evidence)
    answer = f"The rows fall into {k} groups; the smallest holds {shares.min():.0%} of them."
    evidence = f"Rows thin out between every two groups. {held}"
    verdict = [answer, f"They were found by {method}. {evidence}"]
    if k == search.points.max_clusters:
        verdict.append(f"There may be more than {k}: raise `max_clusters` to see.")
    return verdict, Check("clusters-real", "pass", evidence)


def _scores(clustering: Clustering, points: Points, metrics: list[Metric]) -> dict[str, Score]:
    few = at_most(np.arange(len(points.x)), QUICK_ROWS, points.settings.seed)
    x, labels = points.x[few], clustering.labels[few].astype(float)
    scores, resampler = {"stability": clustering.stability}, Resampler([few], points.settings.seed)
    if np.ptp(labels):
        scores |= {m.name: resampler.score(m, x, m.terms(x, labels)) for m in metrics}
    return scores


def _fate(search: ClusterSearch, clustering: Clustering) -> str:
    return "Used" if clustering is search.best else search.shortfall(clustering) or "Holds up too"


def cluster_profiles(search: ClusterSearch) -> Evidence:
    """What sets each cluster apart, and a map."""
    data, x, groups, found = search.points.rows, search.points.x, search.clusters, search.best
    directions = np.linalg.svd(x, full_matrices=False)[2][:2]
    picture = scatter(
        "Rows seen from the side that spreads them most. Groups that overlap here may be apart "
        "in another direction.",
        x @ directions.T,
        ["Main direction", "Second direction"],
        pl.Series([f"Group {group}" for group in range(groups.max() + 1)]).gather(groups),
    )
    if found is None or found.overlaps is None:
        return Evidence(sections=[Section("The rows", [picture])])
    rows = []
    for group in np.unique(groups):
        inside = groups == group
        overlap = found.overlaps[:, found.labels[inside][0]].mean()
        rows.append([group, f"{inside.mean():.0%}", f"{overlap:.2f}", profile(data, groups, group)])
    guide = (
        'Have someone who knows the field name each group. Figures after "against" are for all '
        "rows. Stability is how well the group comes back when a third or more of the rows are "
        f"left out: 1 is exactly, and under {search.criteria.min_jaccard} is doubtful."
    )
    table = Grid(["Group", "Rows", "Stability", "What sets it apart"], rows)
    return Evidence(sections=[Section("The groups", [guide, table, picture])])


def number_of_clusters(search: ClusterSearch) -> Evidence:
    """Everything that was tried, and the usual curves."""
    counts, found = search.curves, search.best
    rows = [
        [
            each.candidate.name,
            each.k,
            f"{each.fullness:.2f}" if each.k > 1 else "",
            "not tested" if each.overlaps is None else f"{each.overlaps.mean(axis=0).min():.2f}",
            _fate(search, each),
        ]
        for each in search.tried
    ]
    guide = (
        "Any method will cut rows into groups, so they count only if each is stable and rows thin "
        "out between every two (a density gap). Fullness is that of the gap between the closest "
        f"two: 0 is empty, 1 is no dip at all, and up to {search.criteria.max_fullness} passes. "
        "The dotted lines below mark the number used."
    )
    curves = {
        "BIC over the best": (
            counts.bic - counts.bic.min(),
            "BIC weighs fit against complexity; lower is better. It spends groups on mere skew.",
        ),
        "Spread left": (
            counts.spread_left,
            "The elbow. Spread within k-means groups always falls; a sharp bend hints at a number.",
        ),
        "Silhouette": (
            counts.silhouette,
            "How well k-means groups are set apart. It cannot tell if there is only one.",
        ),
        "Gap": (
            counts.gap,
            "Evenly spread rows stay in the band. Groups rise above it, but so can skew.",
        ),
    }
    plots = [
        _curve(name, values, caption, found.k if found else 1, 2 * counts.gap_noise)
        for name, (values, caption) in curves.items()
    ]
    header = ["Method", "Groups", "Fullness", "Lowest stability", "Outcome"]
    return Evidence(sections=[Section("How many groups?", [guide, Grid(header, rows), *plots])])


def _curve(name: str, values: Floats, caption: str, chosen: int, band: Floats) -> Plot:
    def draw(axes: Any) -> None:
        counts = np.arange(1, len(values) + 1)
        if name == "Gap":
            axes.fill_between(counts, -band, band, color=GREY, alpha=0.25, linewidth=0)
        axes.plot(counts, values, "o-")
        axes.axvline(chosen, linestyle=":", color=ORANGE)
        axes.set(xlabel="Groups", ylabel=name, xticks=counts)

    return Plot(caption, draw, 1.9)

"""The clustering report: the groups, the evidence for their number, and the outside judge."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from scipy.stats import chi2_contingency

from advisor_runtime.columns.cells import as_spelled
from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score, figure
from advisor_runtime.reporting.plots import GREY, ORANGE
from advisor_runtime.reporting.result import Check, Grid, Plot, Section
from advisor_runtime.tasks.unsupervised.scatter import kinds_of, scatter
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import listed

from .density_gap import THIN
from .profiles import profile
from .validity import STABLE, Grouping, Survey

ABOUT = {
    "mixture": "fitting a bell shape to each (a Gaussian mixture)",
    "joined mixture": "fitting bell shapes, and joining those that run together",
    "k-means": "k-means, which gives each row its nearest centre",
    "density": "a search for crowded regions (HDBSCAN)",
}


def the_groups(data: Data, x: Floats, groups: Ints, found: Grouping | None) -> Section:
    """A profile of each group, and a map."""
    directions = np.linalg.svd(x, full_matrices=False)[2][:2]
    picture = scatter(
        "Rows seen from the side that spreads them most. Groups that overlap here may be apart "
        "in another direction.",
        x @ directions.T,
        ["Main direction", "Second direction"],
        pl.Series([f"Group {group}" for group in range(groups.max() + 1)]).gather(groups),
    )
    if found is None or found.overlaps is None:
        return Section("The rows", [picture])
    rows = []
    for group in np.unique(groups):
        inside = groups == group
        overlap = found.overlaps[:, found.labels[inside][0]].mean()
        rows.append([group, f"{inside.mean():.0%}", f"{overlap:.2f}", profile(data, groups, group)])
    guide = (
        'Have someone who knows the field name each group. Figures after "against" are for all '
        "rows. Stability is how well the group comes back when a third or more of the rows are "
        f"left out: 1 is exactly, and under {STABLE} is doubtful."
    )
    table = Grid(["Group", "Rows", "Stability", "What sets it apart"], rows)
    return Section("The groups", [guide, table, picture])


def how_many(counts: Survey, tried: Sequence[Grouping], found: Grouping | None) -> Section:
    """Everything that was tried, and the usual curves."""
    rows = [
        [
            each.method.name,
            each.k,
            f"{each.valley:.2f}" if each.k > 1 else "",
            "not tested" if each.overlaps is None else f"{each.overlaps.mean(axis=0).min():.2f}",
            "Used" if each is found else shortfall(each, counts) or "Holds up too",
        ]
        for each in tried
    ]
    guide = (
        "Any method will cut rows into groups, so they count only if each is stable and rows thin "
        "out between every two. Valley is how full it is between the closest two: 0 is empty, 1 is "
        f"no dip at all, and up to {THIN} passes. The dotted lines below mark the number used."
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
    header = ["Method", "Groups", "Valley", "Lowest stability", "Outcome"]
    return Section("How many groups?", [guide, Grid(header, rows), *plots])


def shortfall(grouping: Grouping, counts: Survey) -> str:
    """Why some groups do not count as real; nothing if they do."""
    if grouping.k < 2:
        return "Finds one crowd"
    if not grouping.separated:
        return "Some groups run together"
    if not grouping.stable:
        return "Some groups change with the sample"
    return "" if grouping.is_real(counts) else "No tighter than in noise"


def _curve(name: str, values: Floats, caption: str, chosen: int, band: Floats) -> Plot:
    def draw(axes: Any) -> None:
        counts = np.arange(1, len(values) + 1)
        if name == "Gap":
            axes.fill_between(counts, -band, band, color=GREY, alpha=0.25, linewidth=0)
        axes.plot(counts, values, "o-")
        axes.axvline(chosen, linestyle=":", color=ORANGE)
        axes.set(xlabel="Groups", ylabel=name, xticks=counts)

    return Plot(caption, draw, 1.9)


def _adjusted_rand(kinds: Floats, groups: Floats, weights: Floats) -> Floats:
    def pairs(codes: Floats) -> Floats:
        """The weight of pairs of different rows that share a code."""
        place = np.unique(codes, return_inverse=True)[1]
        member = sparse.csr_array((np.ones(len(place)), (np.arange(len(place)), place)))
        return np.asarray(((weights @ member) ** 2).sum(axis=1) - (weights**2).sum(axis=1))

    by_kind, by_group = pairs(kinds), pairs(groups)
    chance = by_kind * by_group / pairs(0 * kinds)
    both = pairs(kinds * (groups.max() + 1) + groups)
    return (both - chance) / ((by_kind + by_group) / 2 - chance)


ARI = Metric("ari", "Adjusted Rand index", "", "higher", _adjusted_rand)


def against_outcome(outcome: pl.Series, groups: Ints, seed: int) -> tuple[Score, Check, Section]:
    """Compare the groups with a column that played no part in finding them."""
    kinds = kinds_of(outcome)
    codes = kinds.rank("dense").to_numpy().astype(np.int64) - 1
    resampler = Resampler([np.arange(len(codes))], seed)
    score = resampler.score(ARI, codes.astype(float), groups.astype(float))
    present, place = np.unique(groups, return_inverse=True)
    counts = np.zeros((len(present), codes.max() + 1))
    np.add.at(counts, (place, codes), 1)
    differs = chi2_contingency(counts).pvalue < 0.01
    evidence = (
        f"The column {outcome.name} was held aside, and "
        + ("differs between the groups." if differs else "is much the same in every group.")
        + f" Their agreement (adjusted Rand index) is {score}, where 0 is chance and 1 means that "
        "the groups are its very values."
    )
    rows = [[g, f"{(groups == g).sum():,}", _summary(outcome.filter(groups == g))] for g in present]
    table = Grid(["Group", "Rows", outcome.name], rows)
    section = Section(f"Against {outcome.name}", [evidence, table])
    return score, Check.of("clusters-matter", differs, evidence), section


def _summary(cells: pl.Series) -> str:
    if cells.dtype.is_numeric() and cells.n_unique() > 10:
        low, middle, high = map(figure, np.quantile(cells.to_numpy(), [0.25, 0.5, 0.75]))
        return f"typically {middle}; half lie from {low} to {high}"
    shares = as_spelled(cells).alias("value").value_counts(normalize=True, name="share")
    shares = shares.sort("share", "value", descending=[True, False])
    return listed((f"{value}: {share:.0%}" for value, share in shares.iter_rows()), 4)

"""How much each source votes, how often it is opposed, and how far to trust it."""

from collections.abc import Mapping

import numpy as np

from ...core import plots
from ...core.dataset import Floats
from ...core.errors import listed
from ...core.result import Grid, Section
from ...core.scores import Score
from .combining import Combiner, Votes

MAX_LISTED, MAX_PLOTTED = 200, 20
ABOUT = (
    "Coverage is the share of examples that a source votes on. Conflict is the share of its votes "
    "that another source opposes. Estimated accuracy comes from agreement alone (Dawid-Skene), "
    "and can be far off when sources overlap or exclude each other for other reasons than the "
    "class, as rules often do. Checked accuracy is measured: trust that."
)


def describe_votes(
    names: list[str], votes: Votes, combiners: Mapping[str, Combiner], truth: Floats
) -> tuple[str, Section, dict[str, Score]]:
    """A sentence, a section, and figures that describe the votes without scoring them."""

    def each_source(values: object) -> Floats:
        return np.bincount(votes.source, np.asarray(values, float), len(names)).astype(float)

    totals = votes.counts.sum(axis=1)
    given = each_source(np.ones(len(votes.row)))
    opposed = each_source(votes.counts[votes.row, votes.choice] < totals[votes.row])
    believed = each_source(combiners["dawid_skene"].chances(votes)[votes.row, votes.choice])
    checked = each_source(~np.isnan(truth[votes.row]))
    right = each_source(truth[votes.row] == votes.choice)
    busiest = [at for at in np.argsort(-given, kind="stable") if given[at]]
    rows = [
        [
            names[at],
            f"{given[at] / len(totals):.1%}",
            f"{opposed[at] / given[at]:.0%}",
            f"{believed[at] / given[at]:.0%}",
            f"{right[at] / checked[at]:.0%} of {checked[at]:,.0f}" if checked[at] else "",
        ]
        for at in busiest[:MAX_LISTED]
    ]
    plot = plots.bars(
        "The sources that vote most. The numbers in front are their places in the table.",
        {
            f"{n + 1}. {names[at]}": believed[at] / given[at]
            for n, at in enumerate(busiest[:MAX_PLOTTED])
        },
        "Estimated accuracy",
    )
    covered, disputed = np.mean(totals > 0), np.mean(votes.counts.max(axis=1) < totals)
    summary = (
        f"{len(names):,} source{'s vote' if len(names) > 1 else ' votes'} on {covered:.0%} of the "
        f"{len(totals):,} examples, and {disputed:.0%} are disputed."
    )
    if silent := [f'"{name}"' for name, count in zip(names, given, strict=True) if not count]:
        summary += f" No vote came from {listed(silent)}."
    header = ["Source", "Coverage", "Conflict", "Estimated accuracy", "Checked accuracy"]
    figures = {"vote_coverage": Score(float(covered)), "vote_conflict": Score(float(disputed))}
    return summary, Section("The votes", [ABOUT, Grid(header, rows), plot]), figures

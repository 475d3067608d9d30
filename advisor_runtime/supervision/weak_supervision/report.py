"""How much each source votes, how often it is opposed, and how far to trust it."""

import numpy as np

from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from .label_models import DawidSkene
from .weak_labels import WeakLabels

MAX_LISTED, MAX_PLOTTED = 200, 20
ABOUT = (
    "Coverage is the share of examples that each votes on, and conflict the share of its votes "
    "that another opposes. {} Checked accuracy is measured: trust that."
)
# Rules share their mistakes, so their agreement is no estimate of how often they are right.
BELIEF = {
    "rule": ("Agreement", "Agreement is with all votes combined, and is no estimated accuracy."),
    "rater": ("Estimated accuracy", "Estimated accuracy takes raters to err independently."),
}


def describe_votes(weak: WeakLabels) -> Evidence:
    """Each source's coverage, conflict and accuracy, which describe the votes and score nothing."""
    panel, truth, votes = weak.panel, weak.truth, weak.panel.votes(weak.data.table)
    posterior = DawidSkene(panel.rules).fit(votes).predict_proba(votes)
    names, voter = panel.names, "rule" if panel.rules else "rater"
    belief, meaning = BELIEF[voter]

    def each_source(values: object) -> Floats:
        return np.bincount(votes.source, np.asarray(values, float), len(names)).astype(float)

    totals = votes.counts.sum(axis=1)
    given = each_source(np.ones(len(votes.row)))
    opposed = each_source(votes.counts[votes.row, votes.choice] < totals[votes.row])
    believed = each_source(posterior[votes.row, votes.choice])
    checked = each_source(~np.isnan(truth[votes.row]))
    right = each_source(truth[votes.row] == votes.choice)
    busiest = [at for at in np.argsort(-given, kind="stable") if given[at]]
    rows = [
        [
            f"{place}. {names[at]}",
            f"{given[at] / len(totals):.1%}",
            f"{opposed[at] / given[at]:.0%}",
            f"{believed[at] / given[at]:.0%}",
            f"{right[at] / checked[at]:.0%} of {checked[at]:,.0f}" if checked[at] else "",
        ]
        for place, at in enumerate(busiest[:MAX_LISTED], start=1)
    ]
    bars = {rows[n][0]: believed[at] / given[at] for n, at in enumerate(busiest[:MAX_PLOTTED])}
    plot = plots.bars(f"The {voter}s that vote most.", bars, belief)
    covered, disputed = np.mean(totals > 0), np.mean(votes.counts.max(axis=1) < totals)
    summary = (
        f"{len(names):,} {voter}{'s vote' if len(names) > 1 else ' votes'} on {covered:.0%} of the "
        f"{len(totals):,} examples, and {disputed:.0%} are disputed."
    )
    if silent := [f'"{name}"' for name, count in zip(names, given, strict=True) if not count]:
        summary += f" No vote came from {listed(silent)}."
    header = [voter.capitalize(), "Coverage", "Conflict", belief, "Checked accuracy"]
    figures = {"vote_coverage": Score(float(covered)), "vote_conflict": Score(float(disputed))}
    section = Section("The votes", [ABOUT.format(meaning), Grid(header, rows), plot])
    return Evidence(verdict=[summary], metrics=figures, sections=[section])

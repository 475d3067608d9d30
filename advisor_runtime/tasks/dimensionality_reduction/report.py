"""The reduction report: the variance kept, the loadings, a map, and the number of components."""

from typing import Any

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting.plots import GREY, intervals
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Section
from advisor_runtime.tasks.unsupervised.scatter import kinds_of, scatter

from .selection import HELD_OUT_ROWS, Reduction
from .settings import Settings

SHOWN = 10  # components in the report


def variance_kept(reduction: Reduction) -> Evidence:
    """What the components keep of held-out rows, and whether the columns overlap at all."""
    curve, count, name = reduction.curve, reduction.count, reduction.selected.name
    scores = {each: reduction.scores(each) for each in reduction.errors}
    overlap = curve.against_average(curve.errors[0, :, curve.fewest_components()])
    evidence = (
        "A hidden cell of a new row is guessed from the rest of that row with "
        f"{overlap.gain.value:.0%} less error than by its column's average{_range(overlap.gain)}."
    )
    check = Check.of("columns-overlap", overlap.better, evidence)
    verdict = _verdict(curve.rows, count, scores[name]["explained_variance"], check, curve.settings)
    sections = []
    if len(scores) > 1:
        verdict.append(f"What ships is {reduction.selected.about}.")
        rebuilt = {each: found["hidden_cells_rebuilt"] for each, found in scores.items()}
        caption = "A later candidate is selected only if it is better by over one standard error."
        plot = intervals(caption, rebuilt, "Share of hidden cells rebuilt, with 95% interval", name)
        sections.append(Section("The candidates", [plot]))
    shares = [float(share) for share in reduction.model.components.shares[:SHOWN]]
    return Evidence(
        verdict=verdict,
        metrics={
            **scores[name],
            "components": Score(count),
            **{f"variance_share_{at}": Score(share) for at, share in enumerate(shares, start=1)},
        },
        headline="explained_variance",
        baselines=scores,
        sections=sections,
        checks=[check],
        facts={
            "shipped": name,
            "components": count,
            "variance_shares": [round(share, 4) for share in shares],
        },
    )


def _range(share: Score) -> str:
    return "" if share.low is None else f" (95% interval {share.low:.0%} to {share.high:.0%})"


def _verdict(rows: Data, count: int, kept: Score, check: Check, settings: Settings) -> list[str]:
    columns = f"{len(rows.features)} {'columns' if len(rows.features) > 1 else 'column'}"
    answer = (
        f"{count} component{'s keep' if count > 1 else ' keeps'} {kept.value:.0%} of the variation "
        f"in {columns}{_range(kept)}."
    )
    if check.status == "fail":
        return ["The columns have too little in common to summarise. Use them as they are.", answer]
    if settings.components:
        why = "`components` fixes that number."
    elif count >= 0.9 * settings.max_components:
        why = "More may help: raise `max_components` to see."
    else:
        why = "More would not help to guess a hidden cell; to keep more anyway, set `components`."
        if count < 2:
            why += " `predict` adds a second one, for drawing maps."
    meaning = "A component is one score for columns that move together."
    return [answer, f"{meaning} The share is measured on rows that the fit never saw. {why}"]


def loadings(reduction: Reduction) -> Evidence:
    """The columns that each component rises and falls with."""
    fitted, count = reduction.model.components, reduction.count
    shown = range(min(max(count, 4), SHOWN, len(fitted.shares)))
    rows = [
        [
            f"{at + 1}{'' if at < count else ' (not kept)'}",
            f"{fitted.shares[at]:.1%}",
            *(fitted.leading(at, sign) for sign in (1, -1)),
        ]
        for at in shown
    ]
    guide = (
        "Numbers are first put on one scale, so their units do not matter. The figures in brackets "
        "are loadings: the weight of each column in the component, from -1 to 1."
    )
    table = Grid(["Component", "Share of variation", "Rises with", "Falls with"], rows)
    return Evidence(sections=[Section("What the components mean", [guide, table])])


def component_map(reduction: Reduction) -> Evidence:
    """The rows on the first two components, coloured by the target if there is one."""
    fitted, settings = reduction.model.components, reduction.curve.settings
    table = sampled(reduction.curve.rows, HELD_OUT_ROWS, settings.seed).table
    kinds = kinds_of(table[settings.target[0]]) if settings.target else None
    names = [f"Component {at} ({s:.0%})" for at, s in enumerate(fitted.shares[:2], start=1)]
    caption = "Rows that are far apart here differ. Rows that are close may still differ elsewhere."
    if kinds is not None:
        caption += f" Colours show {kinds.name}, which was held aside."
    plot = scatter(caption, fitted.scores(table), names, kinds)
    return Evidence(sections=[Section("The map", [plot])])


def number_of_components(reduction: Reduction) -> Evidence:
    """The reconstruction curve of PCA."""
    (hidden, whole), count = reduction.curve.errors, reduction.count

    def draw(axes: Any) -> None:
        for label, errors in {"Variation kept": whole, "Hidden cells rebuilt": hidden}.items():
            gain = 1 - errors.sum(axis=0) / errors[:, 0].sum()
            axes.plot(100 * gain.clip(0), ".-", label=label)
        axes.axvline(count, linestyle=":", color=GREY, label="Number kept")
        axes.set(xlabel="Components", ylabel="% on held-out rows")
        axes.locator_params(axis="x", integer=True)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)

    caption = (
        "Variation kept always rises, even for noise. Hidden cells must be guessed from the rest "
        "of their row, so that line falls once the real patterns are used up. At 0, the guesses "
        "are no better than the average."
    )
    return Evidence(sections=[Section("How many components?", [Plot(caption, draw)])])

"""The labels themselves: who has one, how rare a class is, and whether there are enough."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.data.findings import Finding
from advisor_runtime.utils.errors import listed

from . import sample_size
from .view import View, clearly_explained, codes, group_means, standard

MAX_SITES, MIN_SITE_ROWS = 30, 20
MAX_SKEWNESS = 1


def positives_only(view: View) -> Iterator[Finding]:
    """Find a target that is either yes or blank."""
    if (labels := view.labels) and view.marks_only and not labels.values.all():
        yield Finding(
            id="positives_only",
            columns=view.settings.target,
            evidence=f"{view.target} is {labels.classes[1]} in {labels.values.mean():.0%} of "
            "rows and blank in all the others.",
            consequence="Unchecked positives may hide among the blanks.",
        )


def selective_labels(view: View) -> Iterator[Finding]:
    """Find columns that tell who has a label."""
    known = view.known
    if min(known.sum(), (~known).sum()) < 15 or not view.outcome.size:
        return
    names: list[str] = []
    left, candidates = known.astype(float), view.inputs()[:500]
    while candidates and len(names) < 3:  # each further column must explain what the others leave
        shares = {name: clearly_explained(view.bins(name), left, 0.02) for name in candidates}
        candidates = sorted(filter(shares.__getitem__, shares), key=shares.__getitem__)
        if candidates:
            names.append(candidates.pop())
            left = left - group_means(view.bins(names[-1]), left)[view.bins(names[-1])]
    if not names:
        return
    groups = view.bins(names[0])
    rates = group_means(groups, known.astype(float))[np.bincount(groups) >= 10]
    span = f": from {rates.min():.0%} to {rates.max():.0%} of rows have one" if len(rates) else ""
    yield Finding(
        id="selective_labels",
        columns=names,
        evidence=f"Who has a label for {view.target} depends on {listed(names, 4)}{span}.",
        consequence="The model could learn who gets checked in place of who has the outcome, "
        "and its score holds only for rows like the labelled ones.",
        unsafe=[name for name in names if _teaches_access(view, name)],
    )


def _teaches_access(view: View, name: str) -> bool:
    """A source that seldom checks labels only its likeliest cases, and so looks high-risk.

    A real risk factor shows the reverse: those who have it are checked more and are positive more.
    """
    if view.survey.columns[name].kind != "category" and view.table[name].n_unique() > 12:
        return False
    groups = view.bins(name)
    checked = group_means(groups, view.known.astype(float))[groups[view.known]]
    if not checked.std() or not (view.labels and view.labels.is_binary):
        return view.survey.columns[name].kind == "category"
    return bool(np.corrcoef(checked, view.outcome[:, 0])[0, 1] * np.sqrt(len(checked)) < 2)


def unlabelled_sites(
    table: pl.DataFrame, names: list[str], known: NDArray[np.bool_]
) -> tuple[str, NDArray[np.bool_]] | None:
    """Find a column whose values have either no label or nearly all, and the former's rows."""
    for cells in table.select(names):
        if not 2 <= cells.n_unique() <= min(MAX_SITES, len(table) / MIN_SITE_ROWS):
            continue
        groups = codes(cells)
        new = np.bincount(groups, known)[groups] == 0
        named = groups[new].all()  # a column that is just blank with the target names no place
        if named and MIN_SITE_ROWS <= new.sum() < len(new) and known[~new].mean() >= 0.95:
            return cells.name, new
    return None


def imbalance(view: View) -> Iterator[Finding]:
    """Find a class so rare that accuracy says little."""
    labels = view.labels
    if (
        not (labels and labels.classes and view.outcome.size)
        or view.marks_only
        or labels.values.ndim > 1
    ):
        return
    shares = np.bincount(labels.values[view.known].astype(np.int64)) / view.known.sum()
    rarest = int(np.where(shares > 0, shares, 1).argmin())
    if shares[rarest] < (0.15 if labels.is_binary else 0.2 / len(shares)):
        yield Finding(
            id="imbalance",
            columns=view.settings.target,
            evidence=f"{view.target} is {labels.classes[rarest]} in only {shares[rarest]:.1%} of "
            "labelled rows.",
            consequence=f"Always giving the most common answer is {shares.max():.0%} accurate.",
        )


def skewed_target(view: View) -> Iterator[Finding]:
    """Find an amount that is never negative, and has a long upper tail."""
    labels = view.labels
    if labels is None or labels.classes or labels.values.ndim > 1 or view.known.sum() < 20:
        return
    values = labels.values[view.known]
    if values.min() >= 0 and np.ptp(values) and np.mean(standard(values) ** 3) > MAX_SKEWNESS:
        yield Finding(
            id="skewed_target",
            columns=view.settings.target,
            evidence=f"{view.target} is never negative, and "
            f"{np.mean(values < values.mean()):.0%} of its values lie below their mean.",
            consequence="A few large values decide a squared error, and errors grow with the size.",
        )


def count_parameters(table: pl.DataFrame, names: list[str]) -> int:
    """The weights that a linear model needs for some columns."""
    levels = {n: table[n].n_unique() for n in names if table[n].dtype == pl.String}
    return max(1, sum(min(levels.get(name, 2) - 1, 30) for name in names))


def too_few_rows(view: View) -> Iterator[Finding]:
    """Compare the labelled rows with what a fairly good model of this many columns needs."""
    labels = view.labels
    if labels is None or not view.known.any() or not np.ptp(values := labels.values[view.known]):
        return
    parameters = count_parameters(view.table, view.inputs())
    rows = round(view.survey.rows * view.known.mean())
    if labels.classes:
        share = float(np.clip(view.outcome.mean(axis=0).min(initial=0.5), 1e-4, 1 - 1e-4))
        share = float(f"{share:.3g}")  # as the spec records it
        needed = sample_size.rows_for_binary(parameters, sample_size.r2_from_auc(0.8, share), share)
    else:
        needed = sample_size.rows_for_number(parameters, 0.5)
    if rows < needed and len(values):
        basis = "AUC 0.8" if labels.classes else "R² 0.5"
        yield Finding(
            id="too_few_rows",
            columns=[],
            evidence=f"There are {rows:,} labelled rows for {parameters:,} model parameters; about "
            f"{needed:,} are needed (Riley's criteria, at {basis}).",
            consequence="The model may fit noise, and its score will be uncertain.",
        )

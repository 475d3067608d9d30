"""Missing values: those in disguise, and those that carry information."""

from collections.abc import Iterator

import numpy as np

from ..decisions import Finding
from ..errors import listed
from .view import Floats, View, clearly_explained, numbers

NEGATIVE = {-1, -9, -99, -999, -9999, -99999}
NINES = {99, 999, 9999, 99999, 999999}


def sentinel_values(view: View) -> Iterator[Finding]:
    """Find 0, -1 or 999 standing far from a column's other values."""
    quantity = view.labels and not view.labels.classes
    targets = [n for n in view.settings.target if quantity and view.table[n].dtype.is_numeric()]
    for name in [*targets, *view.inputs("number")]:
        values = numbers(view.table[name].drop_nulls())
        if len(values) < 30:
            continue
        found = [float(end) for end in (values.min(), values.max()) if _is_sentinel(end, values)]
        if found := [value for value in found if name not in targets or abs(value) >= 99]:
            count = int(np.isin(values, found).sum())
            yield Finding(
                id="sentinel_values",
                columns=[name],
                evidence=f"{name} is {listed((f'{v:g}' for v in found), word='or')} in {count:,} "
                f"row{'s' * (count > 1)}, well apart from its other values.",
                consequence="That usually stands for missing; as a number it would mislead.",
                blanks={name: found},
            )


def _is_sentinel(value: float, values: Floats) -> bool:
    if value not in {0, *NEGATIVE, *NINES}:
        return False
    count = (values == value).sum()
    rest = values[~np.isin(values, [value, *NINES, *NEGATIVE])]
    if len(np.unique(rest)) < (15 if value == 0 else 3):
        return False
    gap, spread = np.abs(rest - value).min(), rest.std()
    if value == 0:
        apart = rest.min() > 0.6 * spread and np.median(rest) > 2.7 * spread
        return bool(apart and count < len(values) / 2 and (count > 2 or gap > 3 * spread))
    if value in NEGATIVE:
        return bool(count > 1 and (rest.min() >= 0 or gap > 3 * spread))
    return bool(count > 1 and gap > max(spread, 0.05 * value))


def informative_missing(view: View) -> Iterator[Finding]:
    """Find blanks that depend on the target or on other columns, and columns nearly all blank."""
    rows, missing = view.survey.rows, view.survey.missing
    names = view.inputs("number", "category", "date", "text", "empty")
    if sparse := [name for name in names if missing[name] >= 0.9 * rows]:
        yield Finding(
            id="informative_missing",
            columns=sparse,
            evidence=f"At least 90% of rows are blank in {listed(sparse)}.",
            consequence="The model can learn little there but who was measured.",
        )
    gappy = [name for name in names if max(10, 0.01 * rows) <= missing[name] < 0.9 * rows]
    causes = {name: cause for name in gappy[:60] if (cause := _cause(view, name))}
    if causes:
        links = (f"{n} ({missing[n] / rows:.0%} blank, by {cause})" for n, cause in causes.items())
        yield Finding(
            id="informative_missing",
            columns=list(causes),
            evidence=f"Blanks are not at random in {listed(links, 4)}.",
            consequence="Dropping those rows would bias the model, and it will suffer if recording "
            "habits change. The data alone cannot tell whether a blank also depends on the "
            "missing value itself (MAR or MNAR): ask whoever collected it.",
        )


def _cause(view: View, name: str) -> str | None:
    blank = view.table[name].is_null().to_numpy()
    groups = blank[view.known].astype(np.int64)
    causes = [view.target] * any(clearly_explained(groups, y, 0.005) for y in view.outcome.T)
    # A column that is blank in the same rows says no more than this one does.
    shares = {
        other: clearly_explained(view.bins(other)[filled], blank[filled].astype(float), 0.02)
        for other in view.leading(25)
        if other != name and (filled := view.bins(other) > 0).any()
    }
    if any(shares.values()):
        causes.append(max(shares, key=shares.__getitem__))
    return " and ".join(causes)

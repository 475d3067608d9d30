"""Missing values: those in disguise, and those that carry information."""

from collections.abc import Iterator

import numpy as np

from advisor_runtime.columns.names import AMOUNTS, VITALS, hints
from advisor_runtime.data.findings import Finding
from advisor_runtime.settings import name_key
from advisor_runtime.utils.errors import listed

from .view import Floats, View, clearly_explained, numbers

NEGATIVE = {-1, -9, -99, -999, -9999, -99999}
NINES = {99, 999, 9999, 99999, 999999}
MEASURES = "age|years|count|days|months|weight|length|duration|distance|income|salary|price"


def sentinel_values(view: View) -> Iterator[Finding]:
    """Find 0, -1 or 999 standing apart from a column's other values.

    Only one that cannot be real is read as blank unasked, and none in the target.
    """
    quantity = view.labels and not view.labels.classes
    targets = [n for n in view.settings.target if quantity and view.table[n].dtype.is_numeric()]
    stated = set(map(name_key, view.settings.missing_codes))
    for name in [*targets, *view.inputs("number")]:
        values = numbers(view.table[name].drop_nulls())
        ends = {float(end(values)) for end in (np.min, np.max) if len(values)}
        codes = sorted(ends & {0, *NEGATIVE, *NINES})
        rest = values[~np.isin(values, [*codes, *NINES, *NEGATIVE])] if codes else values
        found = [code for code in codes if len(values) >= 30 and _stands_apart(code, values, rest)]
        if name_key(name) in stated:
            found = sure = found or [code for code in codes if code] or codes
        else:
            sure = [code for code in found if _is_impossible(code, name, rest)]
            found, sure = (sure, []) if name in targets else (found, sure)
        if found:
            count = int(np.isin(values, found).sum())
            yield Finding(
                id="sentinel_values",
                columns=[name],
                evidence=f"{name} is {listed((f'{v:g}' for v in found), word='or')} in {count:,} "
                f"row{'s' * (count > 1)}, well apart from its other values.",
                consequence=f"That {'usually stands' if sure else 'may stand'} for missing, and "
                f"as a number {'it would' if sure else 'would then'} mislead.",
                blanks={name: sure} if sure else {},
                marked={name: [code for code in found if code not in sure]}
                if sure != found
                else {},
            )


def _stands_apart(value: float, values: Floats, rest: Floats) -> bool:
    count, steps = (values == value).sum(), np.unique(rest)
    if len(steps) < (15 if value == 0 else 3):
        return False
    gap, spread = np.abs(rest - value).min(), rest.std()
    if value == 0:
        apart = rest.min() > 0.6 * spread and np.median(rest) > 2.7 * spread
        return bool(apart and count < len(values) / 2 and (count > 2 or gap > 3 * spread))
    if value in NEGATIVE:
        # A floor or a temperature of -1 is one more step, and about as common as the next.
        step = gap <= np.median(np.diff(steps)) and count < 3 * (rest == steps[0]).sum() + 5
        return bool(count > 1 and not step and (rest.min() >= 0 or gap > 3 * spread))
    # Among a few scattered values, such as the prices of plans, a last leap is nothing strange.
    scattered = len(steps) < 15 and np.ptp(steps) > 2 * len(steps)
    return bool(count > 1 and gap > max(spread, 0.05 * value, 2 * np.ptp(steps) * scattered))


def _is_impossible(value: float, name: str, rest: Floats) -> bool:
    """Working no hours looks just like a cholesterol of 0, so there the name must decide."""
    if hints(name, f"{AMOUNTS}|temp|temperature|change|diff|delta|hours|dose|units"):
        return value <= -999 or (value < 0 <= rest.min() and hints(name, MEASURES))
    if value == 0:
        return hints(name, VITALS)
    gap, span = np.abs(rest - value).min(), np.ptp(rest)
    if value > 0:
        return bool(gap > 2 * span and value > 3 * rest.max())
    far = gap > (span if value < -1 else 2 * rest.std() + 2)
    return bool(far or (rest.min() >= 0 and hints(name, f"{VITALS}|{MEASURES}")))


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

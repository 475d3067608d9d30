"""Finding leaks as a set. One hides another, so each find is set aside and the search repeats."""

from collections.abc import Iterator

from advisor_runtime.data.findings import Finding
from advisor_runtime.data_checks.view import View

from .certainty import certainties, copied_values
from .dates import outcome_dates
from .follow_up import follow_up, later_measurements
from .formulas import formulas, parts_of_count
from .kin import kin
from .recodings import cuts, recodings
from .scoring import KINDS, Leak
from .single_columns import single_columns

CONSEQUENCE = "If that is only known afterwards, the model would look excellent and fail in use."
# These judge a column by itself. The others compare it with the rest, which each find changes.
ONCE = [
    recodings,
    formulas,
    parts_of_count,
    follow_up,
    later_measurements,
    outcome_dates,
    cuts,
    copied_values,
]
AGAIN = [single_columns, certainties]
MAX_ROUNDS = 4


def target_leaks(view: View) -> Iterator[Finding]:
    """Leave out what gives the target away, until what remains is plausible."""
    if not view.outcome.size:
        return
    found = view.leaks

    def taken(leaks: Iterator[Leak]) -> Iterator[Finding]:
        for leak in list(leaks):
            playing = view.inputs(*KINDS)
            if names := [name for name in leak.columns if name in playing]:
                view.set_aside(names)
                found.extend(names)
                yield Finding(
                    id="target_leak",
                    columns=names,
                    evidence=leak.evidence,
                    consequence=CONSEQUENCE,
                    unsafe=names,
                    survival=leak.survival,
                )

    for detect in ONCE:
        yield from taken(detect(view))
    followed = 0
    for _ in range(MAX_ROUNDS):
        before = len(found)
        for detect in AGAIN:
            yield from taken(detect(view))
        while followed < len(found):
            followed += 1
            yield from taken(kin(view, found[followed - 1]))
        if len(found) == before:
            return

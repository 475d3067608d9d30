"""A follow-up time beside a yes or no, and the events that were timed on the same clock.

Such a time can be a leak while barely related to the outcome, so here a name decides.
"""

import re
from collections.abc import Iterator

import numpy as np

from advisor_runtime.columns.names import hints, words_in
from advisor_runtime.data_checks.view import Floats, View, is_timestamp, is_year
from advisor_runtime.utils.errors import listed

from .formulas import stays_within
from .scoring import Leak, amount, auc, correlation, has_classes, values

_UNIT = "times?|tm|days?|weeks?|wks?|months?|mos?|years?|yrs?|hours?|dur|durat|duration"
_ENDS = (
    "death|dead|died?|dth|mort(ality)?|expired?|surviv(al|ed?)|surv|alive|relapsed?|recur(rence)?"
    "|progress(ion)?|fail(ed|ure)?|event|cens(or|ored|oring)?|os|pfs|dfs|rfs|efs|dss"
)
FOLLOW_UP = (
    r"^(fu|f u|fup|os|pfs|dfs|rfs|efs|dss|survt?|survival|t ?stop|ttr|tte|ttp|tt[a-z]?event"
    r"|len ?fol|life( ?(time|span))?|p(erson)? ?(years|yrs|time))$"
    rf"|\bfollow(ed)? ?(up)?( ?({_UNIT}|length|period))?$"
    rf"|(\b|^)({_ENDS}|fu|follow ?up|obs|observed|exit) ?({_UNIT})$"
    rf"|^({_UNIT}|t) ?(to|2|until|till|of|at)? ?(last ?)?({_ENDS}|fu|follow ?up)"
)
# These are follow-up times only if the target, or their own values, say so too.
BARE = rf"^(l(og|n)? ?)?({_UNIT}|t|stop|exit|spell|length)( ?\d)?$|^[a-z]{{1,3}} ?time$"
STAY = r"^[a-z]{0,4} ?los( days)?$|length ?of ?stay|^stay$|discharge ?offset$"
EVENT = rf"({_ENDS}|status|stat|delta|outcome|fustat|^d ?\d?)( ?\d| flag| ind| event| status)?$"
LATER = f"^({_ENDS}|status|cause( of death)?|recovery|remission|response|complications?)$"
CENSORING = r"\b(cens|censor|censored|censoring|delta|fustat|event)\b"
TIMED = rf"({_UNIT})$|^({_UNIT})"
STAMPED = r"(\D*)(\d+)(\D*)"
PAST = "since|prior|prev|previous|before|ago|age|last year|history|pro|pre|over|part"


def follow_up(view: View) -> Iterator[Leak]:
    """The time for which each case was watched is known only once the watching has ended."""
    if not has_classes(view):
        yield from _event_of_duration(view)
        return
    times = [name for name in view.leading(200, "number") if _is_follow_up(view, name)]
    if not times and re.search(CENSORING, words_in(view.target)):  # so there must be one
        timed = (n for n in view.leading(200, "number") if re.search(TIMED, words_in(n)))
        times = [name for name in timed if _could_be_duration(view, name)]
        times = [name for name in times if not _is_regular(view, name)][:1]
    if view.outcome.shape[1] > 4 or not times:
        return
    clock = max(times, key=lambda name: np.nanmean(values(view, name)))
    yield Leak(
        times,
        f"{listed(times)} may be the time until {view.target}, or until a case was last seen.",
        [clock, view.target] if len(view.settings.target) == 1 else [],
    )
    yield from _later_events(view, times)


def _could_be_duration(view: View, name: str) -> bool:
    x = values(view, name)
    if np.isnan(x).mean() > 0.5 or view.table[name].n_unique() < 6 or np.nanquantile(x, 0.01) < 0:
        return False
    return not (
        is_year(x)
        or is_timestamp(x)
        or hints(name, f"{PAST}|wait|waiting")
        or name.lower() == "protime"
    )


def _is_regular(view: View, name: str) -> bool:
    """A loan's term has a few round values, and a calendar has as many rows in each step."""
    x = values(view, name)
    sizes = np.unique(x[np.isfinite(x)], return_counts=True)[1]
    is_term = np.nanmean(x % 6 == 0) > 0.6 and np.sort(sizes)[-2:][0] > 0.1 * len(x)
    is_calendar = len(sizes) <= 53 and sizes.std() < 0.3 * sizes.mean()
    return bool(is_term or is_calendar or (hints(name, "month|day|hour") and len(sizes) <= 31))


def _is_follow_up(view: View, name: str) -> bool:
    words, target = words_in(name), words_in(view.target)
    stem = re.escape(target[:5])
    named = re.search(
        rf"{FOLLOW_UP}|^({_UNIT}|t) ?(to|until|2) ?{stem}|^{stem}\w* ?({_UNIT})$", words
    )
    if not named and _is_targets_own(view, name):
        return True
    if not (named or re.search(f"{BARE}|{STAY}", words)) or not _could_be_duration(view, name):
        return False
    if re.search(STAY, words):
        return bool(re.search(f"{_ENDS}|discharge", target))
    if named:
        return True
    x = values(view, name)
    if _is_regular(view, name):
        return False
    if re.search(EVENT, target):
        return True
    related = max(abs(auc(x, y) - 0.5) for y in view.outcome.T)
    in_order = (np.diff(x) >= 0).mean() > 0.99
    plain = re.fullmatch(r"time|durat|duration|dur|stop|exit|spell", words)
    from_zero = np.nanmin(x) <= 0.2 * np.nanmedian(x)  # a film's length and a time of day are not
    return bool(
        plain and from_zero and view.outcome.shape[1] == 1 and not in_order and related > 0.03
    )


def _is_targets_own(view: View, name: str) -> bool:
    """An event and its time often share a short name, as `rel` and `edrel` do."""
    own, target = (re.sub(r"[\W_]", "", each.lower()) for each in (name, view.target))
    short, long = sorted((own, target), key=len)
    if (
        len(short) < 3
        or len(long) > len(short) + 2
        or short not in (long[: len(short)], long[-len(short) :])
    ):
        return False
    if (
        view.outcome.shape[1] > 1
        or view.codes(name).max() <= 20
        or not _could_be_duration(view, name)
    ):
        return False
    return abs(auc(values(view, name), view.outcome[:, 0]) - 0.5) > 0.2


def _later_events(view: View, times: list[str]) -> Iterator[Leak]:
    """The time to another event stops with the follow-up, or is blank, where that never came."""
    clocks, others = {name: values(view, name) for name in times}, view.leading(200, "number")
    for name in (name for name in others if name not in times):
        x = values(view, name)
        for clock, time in list(clocks.items()):
            timed = re.search(f"({_UNIT})$|^({_UNIT}) ?to", words_in(name)) and not hints(
                name, PAST
            )
            if timed and np.isnan(x).mean() > 0.1:
                later = stays_within(x, time, 3)
            else:
                later = shares_the_clock(x, time) or bool(timed and hints(name, "to"))
            if later and name not in clocks:
                clocks[name] = x
                yield Leak([name], f"{name} is timed on the same clock as {clock}.")
    for name in view.leading(200, "number", "category"):
        if re.search(LATER, words_in(name)) or all(
            "discharge" in n.lower() for n in (name, times[0])
        ):
            yield Leak([name], f"{name} looks like an event during {times[0]}.")
        elif view.table[name].drop_nulls().n_unique() == 2:
            groups = view.bins(name)[view.known]
            for first, second in ((a, b) for a in clocks for b in clocks if a < b):
                apart = clocks[first] != clocks[second]
                paired = name[1:].lower() in (first[1:].lower(), second[1:].lower())  # t2 and d2
                paired |= words_in(name).split()[:1] in ([first.lower()], [second.lower()])
                if abs(correlation(apart.astype(float), groups.astype(float))) > (
                    0.2 if paired else 0.7
                ):
                    yield Leak([name], f"{name} says whether {first} differs from {second}.")


def shares_the_clock(x: Floats, time: Floats) -> bool:
    """Whether two times are often the same. A contract's term is too, but has far fewer values."""
    same, at_random = x == time, x == np.random.default_rng(0).permutation(time)
    varied = len(np.unique(time[same])) >= max(8, len(np.unique(time)) / 25)
    return bool(same.mean() > 4 * at_random.mean() + 0.05 and varied)


def _event_of_duration(view: View) -> Iterator[Leak]:
    """If the target is the follow-up time, how each case ended is what comes later."""
    y, words = amount(view), words_in(view.target)
    if y is None or y.min() < 0 or not re.search(f"{FOLLOW_UP}|{BARE}", words):
        return
    ends = rf"^({_ENDS}|status|delta|fustat)$"
    few = [name for name in view.inputs("number", "category") if view.table[name].n_unique() <= 4]
    for name in (name for name in few if re.search(ends, words_in(name))):
        evidence = f"{name} looks like how each case ended, after {view.target} had run."
        yield Leak([name], evidence, [view.target, name])


def later_measurements(view: View) -> Iterator[Leak]:
    """Find the target again, at a later visit or in a later year."""
    if not (own := re.fullmatch(STAMPED, words_in(view.target))):
        return
    for name in view.leading(60, "number", "category"):
        other = re.fullmatch(STAMPED, words_in(name))
        if other and other.group(1, 3) == own.group(1, 3) and int(other[2]) > int(own[2]):
            dated = re.search(rf"\b({_UNIT}|visit|wave|[dwmyt])\b", own[1] + own[3])
            if (dated or 1900 < int(own[2]) < 2100) and view.relevance[name] > 0.05:
                yield Leak([name], f"{name} looks like {view.target}, measured later.")

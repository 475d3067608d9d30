"""Reading the event column: which values are the event, a competing event, or a censored case."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.columns.names import hints
from advisor_runtime.data.labels import NO, YES, Labels, read_labels
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, UnclearError, listed

from .outcomes import COMPETING, MIN_EVENTS
from .settings import Settings

OUTCOMES = {"event", "dead", "died", "death", "deceased", "failed", "churned", "relapsed"}
ENDED = YES | OUTCOMES
OPEN = NO | {"censored", "alive", "living", "active", "open", "ongoing"}
STILL_OPEN = (
    r"\w*censor\w*|cens|alive|living|active|open|ongoing|current|still|running|working|surviv\w+"
    r"|retained|stayed|lost|ltfu|drop ?outs?|dropped|withdr\w+|event ?free|no event"
)
OUT_OF_VIEW = (
    r"moved|emigrated|unknown|pending|waiting|follow ?up|end of study|study end\w*|admin\w*"
)
CNSR = r"\w*cnsr\w*"  # CDISC's flag: 0 is the event, and each other number a kind of censoring
WHICH = "Which values of {} mean that the event happened?"


@dataclass(frozen=True)
class Status:
    """How each row ended."""

    event: Labels
    codes: Floats  # 0, EVENT or COMPETING; NaN if not known
    competing: list[str]  # the values that were read as competing events


def read_status(table: pl.DataFrame, time: Floats, settings: Settings) -> Status:
    """Read the event column by the settings and the usual codings, or ask."""
    name = settings.event
    keys = as_keys(table[name])
    values = set(keys.drop_nulls())
    if len(values) == 1 and table[name].has_nulls() and settings.blank_means != "negative":
        raise UnclearError(
            f"{name} holds one value and blanks. Dropping the blanks would drop every open case. "
            "If a blank means that the event has not happened:",
            "blank_is_no",
            [name],
        )
    event = _holding(table, settings, settings.event_is or _event_values(keys, time), "event_is")
    others = keys.is_not_null().to_numpy() & (event.values == 0)
    if settings.censored_is:
        competes = others & (
            _holding(table, settings, settings.censored_is, "censored_is").values == 0
        )
    else:
        blank_is_open = keys.has_nulls() and bool(event.known.all())
        found = _competing_values(name, set(keys.filter(others)), blank_is_open)
        competes = others & keys.is_in(found).fill_null(False).to_numpy()
    codes = np.where(competes, COMPETING, event.values)
    return Status(event, codes, sorted(set(keys.filter(competes))))


def _holding(table: pl.DataFrame, settings: Settings, values: list[str], answer: str) -> Labels:
    reading = {"target": [settings.event], "output": "category", "positive": values, "classes": []}
    try:
        return read_labels(table, settings.model_copy(update=reading))
    except InputError as error:
        raise InputError(str(error).replace("`positive`", f"`{answer}`")) from None


def _event_values(keys: pl.Series, time: Floats) -> list[str]:
    """Tell the event from the open cases by the usual codings, or ask."""
    name, values = keys.name, set(keys.drop_nulls())
    if hints(name, CNSR) and "0" in values and all(value.isdecimal() for value in values):
        return ["0"]
    if values <= OPEN:
        raise InputError(f"{name} shows no event in any row, so there is nothing to learn yet.")
    if not (ended := _usual_coding(values)):
        raise UnclearError(WHICH.format(name), "event_is", sorted(values))
    if not set(ended) <= OUTCOMES:
        flagged = keys.is_in(ended).fill_null(False).to_numpy()
        if doubt := _marks_censoring(name, values, flagged, time):
            raise UnclearError(f"{doubt} {WHICH.format(name)}", "event_is", sorted(values))
    return ended


def _usual_coding(values: set[str]) -> list[str]:
    if values == {"1", "2"}:  # as R's survival package codes it
        return ["2"]
    if values <= ENDED | OPEN:
        return sorted(values & ENDED)
    ended = [value for value in values if not _is_open(value)]
    return ended if len(ended) == 1 else []


def _marks_censoring(name: str, values: set[str], flagged: np.ndarray, time: Floats) -> str:
    """Why the value that is usually the event may here mark the open cases."""
    if np.isnan(time).all():
        return ""
    if hints(name, f"{STILL_OPEN}|{CNSR}") and values & YES:
        # R's data sets call the event `cens`. The longest cases bear that out by being open.
        longest = time >= np.nanquantile(time, 0.9)
        if not (name.casefold() == "cens" and flagged[longest].mean() < flagged.mean() / 2):
            return f"By its name, {name} may mark the censored cases, and not the event."
    last = time == np.nanmax(time)
    if last.sum() >= max(MIN_EVENTS, len(time) / 20) and flagged[last].all() and not flagged.all():
        return (
            f"All {last.sum():,} cases with the longest duration would have had the event just "
            f"then, so {name} may mark those that were censored when the study ended."
        )
    return ""


def _is_open(value: str) -> bool:
    if value in OPEN:
        return True
    return hints(value, f"{STILL_OPEN}|{OUT_OF_VIEW}") and not hints(value, "|".join(OUTCOMES))


def _competing_values(name: str, others: set[str], blank_is_open: bool) -> list[str]:
    """Of the values that are not the event, those that end a case in another way."""
    if hints(name, CNSR):
        return []
    ending = sorted(value for value in others if not _is_open(value))
    if blank_is_open or len(ending) < len(others):
        return ending
    if all(hints(value, "|".join(OUTCOMES)) for value in ending):
        return ending
    if len(others) == 1:
        return []
    raise UnclearError(
        f"Besides the event, {name} holds {listed(ending)}. Which mean that a case was still open "
        "when last seen? The others count as competing events, after which the event cannot come.",
        "censored_is",
        ending,
    )

"""Labels from later records. A window that runs past the end of the data is never a no."""

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.conditions import holds, parse_conditions
from advisor_runtime.settings import Column, LaterLabel
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .examples import reach, span
from .history import Records
from .keys import shown
from .paths import has_dates
from .reading import ENTITY, KNOWN, TIME
from .timeline import MOMENT, Timeline
from .windows import EVER, Values, Window, mean, total

EVENT = "event"  # beside the time to it
ENDED = "(ended)"  # the event happens only once, and already has


def from_later_records(records: Records, places: pl.DataFrame, label: LaterLabel) -> pl.DataFrame:
    """Each example's label, from its moment on. It is blank where that is not yet known."""
    setup, events = records.setup, _events(records, label)
    moment, width = places[MOMENT].to_numpy(), label.window or EVER
    # The label runs by when things happened; the delay only cuts the end of the data short.
    line = Timeline(events.with_columns(pl.col(KNOWN) - setup.delay), KNOWN, places)
    low, high = line.start(0), line.start(-width)
    if ROW in places and label.table == setup.examples:  # a stay is not its own readmission
        low = low + ((low < high) & (np.append(events[ROW], 0)[low] == places[ROW].to_numpy()))
    x = events[label.column].to_numpy() if label.column else np.ones(len(events))
    window = Window(Values(line.entity, line.time, x), line.first, low, high, moment, high - low)
    end = (
        _own_ends(records, places)
        if setup.own_clocks
        else np.full(len(places), _end(records, label))
    )
    once = label.rule in ("any_event", "time_to_event") and _happens_once(records, events)
    # On its own clock, an entity's records stop with an event that ends it.
    known = (moment + width <= end) | (setup.own_clocks and once and window.size > 0)
    if label.rule == "time_to_event":
        watched = np.minimum(end - moment, width)
        until = (window.pick(line.time, low) - moment).clip(min(0.5, setup.step / 60))
        happened = until <= watched
        found = {label.name: np.where(happened, until, watched), EVENT: 1.0 * happened}
        known = watched > 0
    else:
        rules = {
            "any_event": 1.0 * (window.size > 0),
            "no_event": 1.0 * (window.size == 0),
            "count": 1.0 * window.size,
            "sum": total(window).round(9),
            "mean": mean(window).round(9),
        }
        found = {label.name: rules[label.rule]}
    if not known.any() and len(places):
        dated = has_dates(setup)
        raise InputError(
            f"No label is known yet: {label.table} ends at {shown(np.nanmax(end), dated)}, "
            f"and the first window at {shown(np.nanmin(moment) + width, dated)}. Shorten "
            "`label_window`, or add later records."
        )
    columns = [pl.Series(n, np.where(known, y, np.nan), nan_to_null=True) for n, y in found.items()]
    return pl.DataFrame([*columns, pl.Series(ENDED, once & (line.start(0) > line.first))])


def _happens_once(records: Records, events: pl.DataFrame) -> bool:
    """A few events may be each entity's only one by chance, unless its records stop there."""
    if events[ENTITY].n_unique() < 0.99 * len(events):
        return False
    if len(events) >= 30:
        return True
    return bool(np.mean(_own_ends(records, events.select(ENTITY)) <= events[TIME].to_numpy()) > 0.9)


def _own_ends(records: Records, places: pl.DataFrame) -> Floats:
    seen = pl.concat(table.select(ENTITY, TIME) for table in records.tables.values())
    ends = places.join(seen.group_by(ENTITY).max(), ENTITY, "left", maintain_order="left")
    return ends[TIME].to_numpy()


def _end(records: Records, label: LaterLabel) -> float:
    """Rare events may stop well before the data does, but no longer than they ever pause."""
    times = records.tables[label.table][TIME].to_numpy()
    start, end = reach(times, has_dates(records.setup))
    pause = np.diff(np.unique(times[(times >= start) & (times <= end)])).max(initial=0)
    whole = span(records)[1]
    return float((whole if whole - end <= pause else end) - records.setup.delay)


def _events(records: Records, label: LaterLabel) -> pl.DataFrame:
    events = records.tables[label.table]
    if label.where:
        known: dict[str, Column] = records.setup.tables[label.table].columns
        columns = records.columns[label.table] | {n: c for n, c in known.items() if n in events}
        texts = events.with_columns(pl.col(pl.Categorical).cast(pl.String))
        events = events.filter(holds(parse_conditions(label.where, "label_where", columns), texts))
        if events.is_empty():
            raise InputError(f'No row of {label.table} meets "{label.where}". Check `label_where`.')
    return events.drop_nulls(label.column) if label.column else events

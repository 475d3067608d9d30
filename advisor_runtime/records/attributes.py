"""Undated columns that an example has through its links. They may have been overwritten since."""

from collections.abc import Iterator
from dataclasses import dataclass

from advisor_runtime.settings import RecordSettings, Settings, name_key

from .paths import MAX_HOPS, Hop, entity_table, is_dated


@dataclass(frozen=True)
class Attribute:
    """From the example's column `start`, each hop finds a row by its key and takes one cell."""

    start: str
    hops: list[Hop]


def attributes(setup: RecordSettings, settings: Settings) -> dict[str, Attribute]:
    """By the name that each has in the learning table."""
    tables, home = setup.tables, entity_table(setup.tables, setup.entity)
    own = tables[setup.examples] if setup.examples else None
    starts = [(setup.entity, home)] if home else []
    starts += (
        [(c, p) for c, p in own.links.items() if p != home]
        if own and setup.examples != home
        else []
    )
    # A table with one undated row for each entity is more columns of it.
    twins = [
        n
        for n, t in tables.items()
        if t.key and t.links.get(t.key) == home and not is_dated(tables, n)
    ]
    starts += [(setup.entity, name) for name in twins if name != setup.examples]
    roles = set(map(name_key, [*settings.split.columns, *settings.subgroups, *settings.keep]))

    def reached(name: str, way: list[Hop]) -> Iterator[tuple[str, list[Hop]]]:
        table = tables[name]
        for column in table.columns:
            wanted = column in table.features or name_key(column) in roles or name == setup.examples
            if wanted and column != table.key:
                yield name, [*way, (name, column)]
        for column, parent in table.links.items() if len(way) < MAX_HOPS - 1 else ():
            if parent != home:
                yield from reached(parent, [*way, (name, column)])

    made = [setup.label.name] if setup.label else []
    taken = {name_key(n) for n in [setup.entity, "moment", "event", *made]}
    taken |= set(map(name_key, own.columns)) if own and setup.examples != home else set()
    found = {}
    for start, first in starts:
        for table, hops in reached(first, []):
            column = hops[-1][1]
            name = (
                f"{table}.{column}"
                if name_key(column) in taken and table != setup.examples
                else column
            )
            if name not in found:
                taken.add(name_key(name))
                found[name] = Attribute(start, hops)
    return found


def by_place(setup: RecordSettings) -> dict[str, str]:
    """The learning table's name for each `table.column` that it can hold."""
    own = setup.tables[setup.examples].columns if setup.examples else {}
    everything = [name for table in setup.tables.values() for name in table.columns]
    reachable = attributes(setup, Settings(keep=everything))
    names = {name_key(".".join(found.hops[-1])): name for name, found in reachable.items()}
    return names | {name_key(f"{setup.examples}.{name}"): name for name in own}

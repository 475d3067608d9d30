"""How each table reaches the entity, and so whether it is history, attributes, or of no use."""

from advisor_runtime.settings import RecordSettings, SourceTable, name_key

Schema = dict[str, SourceTable]
MAX_HOPS = 3
Hop = tuple[str, str]  # a table, and its column to follow


def entity_table(tables: Schema, entity: str) -> str | None:
    """The table that lists the entities, if there is one. Of several keyed by `id`, the first."""
    key = name_key(entity)
    linked = (p for table in tables.values() for c, p in table.links.items() if name_key(c) == key)
    keyed = (name for name, table in tables.items() if name_key(table.key or "") == key)
    return next(linked, None) or next(keyed, None)


def route(tables: Schema, name: str, entity: str) -> list[Hop] | None:
    """The shortest way up from a table to a column that holds the entity."""
    home, ways = entity_table(tables, entity), [(name, list[Hop]())]
    for _ in range(MAX_HOPS):
        for at, way in ways:
            table = tables[at]
            # Another table's `id` is its own.
            own = [c for c in table.columns if name_key(c) == name_key(entity) and c != table.key]
            own += [c for c, parent in table.links.items() if parent == home]
            own += [table.key] if at == home and table.key else []
            if own:
                return [*way, (at, own[0])]
        ways = [(p, [*way, (at, c)]) for at, way in ways for c, p in tables[at].links.items()]
    return None


def is_dated(tables: Schema, name: str) -> bool:
    """Whether its rows have a time, their own or their parent's."""
    return bool(tables[name].time or tables[name].dated_by)


def histories(records: RecordSettings) -> list[str]:
    """The tables of dated rows that belong to an entity."""
    tables, home = records.tables, entity_table(records.tables, records.entity)
    names = [
        n for n in tables if n != home and is_dated(tables, n) and route(tables, n, records.entity)
    ]
    # A table that only lists moments says who was later predicted for, which is no history.
    lists_moments = [n for n in names if n == records.examples and tables[n].time == records.at]
    is_needed = records.label and records.label.table == records.examples
    return names if is_needed else [name for name in names if name not in lists_moments] or names


def has_dates(records: RecordSettings) -> bool:
    """Whether time is told by dates, and not by offsets."""
    kinds = (t.columns[t.time].kind for t in records.tables.values() if t.time)
    return all(kind == "date" for kind in kinds)

"""From raw records and the answers to a proposal of examples, moments and labels."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from advisor.knowledge.values import as_names
from advisor.spec.answers import Answers
from advisor_runtime.columns.names import PEOPLE, hints
from advisor_runtime.data_checks.duplicates import UNIT_NAME
from advisor_runtime.io.tables import Table, open_table
from advisor_runtime.records import paths
from advisor_runtime.records.examples import active, span
from advisor_runtime.records.history import Records
from advisor_runtime.records.keys import shown
from advisor_runtime.records.labels import EVENT
from advisor_runtime.records.raw import RawRecords
from advisor_runtime.records.reading import ENTITY, TIME
from advisor_runtime.records.schema import Proposal, Schema, propose
from advisor_runtime.records.sources import Source, open_source, stem
from advisor_runtime.records.timeline import MOMENT
from advisor_runtime.settings import LaterLabel, RecordSettings, Settings, find_columns, name_key
from advisor_runtime.utils.errors import UnclearError, listed

STEPS = [1 / 24, 1, 7, 30, 90]  # days
MOST_EXAMPLES, FEWEST_MOMENTS = 100_000, 8
OUTPUTS = {
    "any_event": "category",
    "no_event": "category",
    "count": "count",
    "time_to_event": "time_to_event",
}
DIRECT = ("active_days", "every", "delay", "on_the_moment")


def built(path: Path, answers: Answers) -> tuple[Table, RecordSettings]:
    """The examples with their labels and attributes, and how a project is to build them again."""
    settings = _reading(answers)
    source, examples, from_file = _with_examples(open_source(path, settings), answers, settings)
    found = propose(
        source, settings, as_names(answers.get("foreign_keys")), as_names(answers.get("entity"))
    )
    tables = found.tables
    if not any(
        table.time for name, table in tables.items() if name != examples or len(tables) == 1
    ):
        raise UnclearError(
            f"No table of {path} has a column of dates or offsets, so nothing shows what was known "
            "when. Add one or, if a column of numbers counts time,",
            "time",
        )
    examples = examples or _holding_target(tables, answers)
    entity = _entity(found, examples, answers)
    setup = RecordSettings(
        entity=entity, examples=examples, at=_at(tables, examples, answers), tables=tables
    )
    setup = setup.model_copy(
        update={"label": _label(setup, answers), "file": examples if from_file else None}
    )
    if not paths.histories(setup):
        raise UnclearError(
            f"No table with a time leads to {entity}. Name the link in `foreign_keys`, or", "entity"
        )
    raw = RawRecords(source, settings.model_copy(update={"records": setup}))
    stated = {key: answers[name] for key in DIRECT if (name := _asked_as(key)) in answers}
    setup = RecordSettings.model_validate(
        dict(setup) | _spans(raw.records, answers) | _clocks(raw.records) | stated
    )
    raw = raw.under(setup)
    rows = raw.listed() if examples else raw.snapshots(setup.every, setup.active_days)
    rows = raw.with_labels(rows, setup.label) if setup.label else rows
    table = raw.learning_table(rows)
    table.notes |= {*found.notes, *_unused(setup), *_rate_over_time(rows, setup)}
    return replace(table, implies=_implied(setup)), setup


def _asked_as(key: str) -> str:
    return {"every": "snapshot_days", "delay": "record_delay"}.get(key, key)


def _reading(answers: Answers) -> Settings:
    keys = ("sheet", "encoding", "header", "decimal", "date_order")
    lists = (
        "exclude",
        "categories",
        "numbers",
        "text",
        "keep",
        "subgroups",
        "target",
        "odd_as_blank",
    )
    values: dict[str, object] = {key: answers[key] for key in keys if key in answers}
    values |= {key: _listed(answers, key) for key in lists}
    split = {key: names[0] for key in ("time", "site") if (names := as_names(answers.get(key)))}
    return Settings.model_validate(values | {"split": split | {"group": _listed(answers, "group")}})


def _listed(answers: Answers, key: str) -> list[str]:
    return [part.strip() for name in as_names(answers.get(key)) for part in name.split(",")]


def _with_examples(
    source: Source, answers: Answers, settings: Settings
) -> tuple[Source, str | None, bool]:
    """`examples` names a table of the source, or a file from elsewhere."""
    if "examples" not in answers:
        return source, None, False
    file = Path(str(answers["examples"]))
    if not file.is_file() or source.path in (file, file.parent):
        return source, source.require(file.name, "`examples`"), False
    table = open_table(file, Settings(encoding=settings.encoding))
    return replace(source, tables=source.tables | {stem(file): table}), stem(file), True


def _holding_target(tables: Schema, answers: Answers) -> str | None:
    if "label_rule" in answers or answers.get("labels") == "later" or "target" not in answers:
        return None
    target = as_names(answers["target"])[0]
    find_columns(
        [target], (column for table in tables.values() for column in table.columns), "`target`"
    )
    holders = [n for n, table in tables.items() if name_key(target) in map(name_key, table.columns)]
    if len(holders) > 1:
        raise UnclearError(
            f"Several tables have {target}. Which has one row per prediction?", "examples", holders
        )
    return holders[0]


def _entity(found: Proposal, examples: str | None, answers: Answers) -> str:
    """If it is not stated: the key that most dated tables lead to."""
    tables = found.tables
    within = [tables[examples]] if examples else list(tables.values())
    if "entity" in answers:
        names = dict.fromkeys(column for table in within for column in table.columns)
        return find_columns([str(answers["entity"])], names, "`entity`")[0]
    keys = [*dict.fromkeys(column for table in within for column in table.links)]
    keys += [table.key for table in within if examples and table.key]
    for name, rows in found.samples.items() if not keys else ():
        keys += [
            c for c in tables[name].columns if hints(c, UNIT_NAME) and rows[c].is_duplicated().any()
        ]
    offsets = not paths.has_dates(RecordSettings(entity="", tables=tables))

    dating = {table.dated_by for table in tables.values()}

    def rank(key: str) -> tuple[bool, bool, bool, bool]:
        setup = RecordSettings(entity=key, examples=examples, tables=tables)
        # Offsets run from the start of each stay, so only rows of one stay share a clock.
        is_own = bool(examples) and key == tables[examples or ""].key
        is_person = bool(re.search(PEOPLE, key.lower()))
        shares_clock = (
            not offsets or is_own or any(key in t.links for t in tables.values() if t.time)
        )
        return (
            bool(paths.histories(setup)) and shares_clock,
            is_own == offsets,
            is_person,
            key not in dating,
        )

    best = [key for key in keys if rank(key) == max(map(rank, keys))]
    if len(best) != 1 and ("labels" in answers or examples or not best):
        raise UnclearError(
            "Which column names whoever, or whatever, is predicted for?", "entity", keys
        )
    return best[0]


def _at(tables: Schema, examples: str | None, answers: Answers) -> str | float | None:
    if not examples:
        if "at" in answers:
            raise UnclearError(
                "`at` is the moment of each row of a table of examples.", "examples", list(tables)
            )
        return None
    table, dated = tables[examples], paths.has_dates(RecordSettings(entity="", tables=tables))
    times = [name for name, c in table.columns.items() if c.kind == ("date" if dated else "number")]
    if "at" not in answers and not (dated and len(times) == 1):
        raise UnclearError(
            f"At which moment is each row of {examples} predicted?", "at", times if dated else []
        )
    at = str(answers.get("at", times and times[0]))
    if not dated and (number := pl.Series([at]).cast(pl.Float64, strict=False)[0]) is not None:
        return float(number)
    if (name := find_columns([at], table.columns, "`at`")[0]) not in times:
        what = "dates" if dated else "offsets"
        raise UnclearError(f"The records are timed by {what}, and {name} holds none.", "at", times)
    return name


def _label(setup: RecordSettings, answers: Answers) -> LaterLabel | None:
    if "label_rule" not in answers:
        if answers.get("labels") == "later":
            rules = ["any_event", "no_event", "count", "sum", "mean", "time_to_event"]
            raise UnclearError("What in the later records is the answer?", "label_rule", rules)
        return None
    rule, tables = str(answers["label_rule"]), setup.tables
    if rule != "time_to_event" and "label_window" not in answers:
        raise UnclearError("For how many days after the moment do records count?", "label_window")
    names = [
        n for n in tables if paths.is_dated(tables, n) and paths.route(tables, n, setup.entity)
    ]
    names = [name for name in names if name != paths.entity_table(tables, setup.entity)]
    if "label_table" in answers:
        wanted = name_key(stem(Path(str(answers["label_table"]))))
        if not (chosen := [name for name in names if name_key(name) == wanted]):
            cause = (
                f"{answers['label_table']} is no table with a time and a link to {setup.entity}."
            )
            raise UnclearError(cause, "label_table", names)
        names = chosen
    elif len(names) > 1:
        column = name_key(str(answers.get("label_column", "")))
        holding = [name for name in names if column in map(name_key, tables[name].columns)]
        names = holding or [name for name in names if name != setup.file] or names
    if len(names) != 1:
        raise UnclearError("In which table does the answer show up?", "label_table", names)
    amounts = [n for n, c in tables[names[0]].columns.items() if c.kind == "number"]
    amounts = [name for name in amounts if name != tables[names[0]].time]
    stated = as_names(answers.get("label_column")) or (amounts if len(amounts) == 1 else [])
    summed = [name for name in amounts if name_key(name) in map(name_key, stated)]
    if rule in ("sum", "mean") and not summed:
        raise UnclearError(
            f"Of which column of numbers is the {rule} taken?", "label_column", amounts
        )
    return LaterLabel.model_validate(
        {
            "rule": rule,
            "window": answers.get("label_window"),
            "table": names[0],
            "where": answers.get("label_where"),
            "column": summed[0] if rule in ("sum", "mean") else None,
            "name": next(iter(as_names(answers.get("target"))), rule),
        }
    )


def _clocks(records: Records) -> dict[str, object]:
    """Offsets are each entity's own if nearly all begin together and they end far apart."""
    if paths.has_dates(records.setup):
        return {}
    seen = pl.concat(table.select(ENTITY, TIME) for table in records.tables.values())
    ends = seen.group_by(ENTITY).agg(pl.col(TIME).quantile(0.02).alias("first"), pl.col(TIME).max())
    first, last = (np.ptp(np.quantile(ends[name], [0.1, 0.9])) for name in ("first", TIME))
    start, end = span(records)
    stays = isinstance(records.setup.at, float) or not records.setup.label
    own = bool(
        stays
        or (
            last > 4 * first
            and last > (end - start) / 5
            and records.setup.label
            and records.setup.label.rule != "no_event"
        )
    )
    return {"own_clocks": own, "active_days": max(365, end - start) if own else 365}


def _spans(records: Records, answers: Answers) -> dict[str, float]:
    """A window that holds a few of an entity's records, and snapshots that are enough but no flood."""
    setup, (start, end) = records.setup, span(records)
    if isinstance(setup.at, float):
        return {"step": abs(setup.at) / 12 or 1}
    largest = max(records.tables.values(), key=len).head(1_000_000)
    gaps = largest.select(pl.col(TIME).diff().over(ENTITY)).to_series().to_numpy()
    usual = 1.5 * float(np.median(gaps[gaps > 0])) if (gaps > 0).any() else end - start
    steps = (
        STEPS if paths.has_dates(setup) else [m * 10.0**p for p in range(-2, 12) for m in (1, 2, 5)]
    )
    fitting = [step for step in steps if step <= (end - start) / 12] or steps[:1]
    step = next((step for step in fitting if step >= usual), fitting[-1])
    if setup.examples or not setup.label:
        return {"step": step}
    window = setup.label.window or step
    usable = end - start - step - window
    every = max([s for s in steps if s <= min(window, usable / FEWEST_MOMENTS)] or steps[:1])
    within = float(str(answers.get("active_days", setup.active_days)))
    middle = len(active(records, [(start + 3 * end) / 4], within))
    crowded = min(middle * usable / MOST_EXAMPLES, usable / FEWEST_MOMENTS)
    return {"step": step, "every": every * max(1, int(crowded / every))}


def _implied(setup: RecordSettings) -> dict[str, str]:
    implied = {"entity": setup.entity, "data_kind": "table"}
    if not (label := setup.label):
        return implied
    implied |= {"target": label.name, "output": OUTPUTS.get(label.rule, "number")}
    if label.rule != "time_to_event":
        return implied
    return (
        implied
        | {"event": EVENT, "entry": "none"}
        | ({"duration_unit": "days"} if paths.has_dates(setup) else {})
    )


def _unused(setup: RecordSettings) -> list[str]:
    tables, used = setup.tables, {*paths.histories(setup), setup.examples}
    used |= {parent for table in tables.values() for parent in table.links.values()}
    used |= {name for name, table in tables.items() if table.key in table.links}
    notes = []
    for name in (name for name in tables if name not in used):
        if paths.route(tables, name, setup.entity):
            notes.append(
                f"{name} has no time, so its rows may come from after the moment, and it is not "
                "used. Add a column of dates to it, or name its offset as `time`."
            )
        else:
            notes.append(
                f"{name} does not lead to {setup.entity}, and is not used. `foreign_keys` adds a link."
            )
    return notes


def _rate_over_time(rows: pl.DataFrame, setup: RecordSettings) -> list[str]:
    """A rate that jumps shows a label that means something else than was thought."""
    if not (label := setup.label):
        return []
    name = EVENT if label.rule == "time_to_event" else label.name
    known = rows.drop_nulls(name)
    part = ((pl.col(MOMENT).rank("dense") - 1) * 6 // pl.col(MOMENT).n_unique()).alias("part")
    means = known.group_by(part).agg(pl.col(MOMENT).min(), pl.col(name).mean()).sort("part")
    form, dated = ".0%" if label.rule.endswith("event") else ",.3g", paths.has_dates(setup)
    parts = (f"{mean:{form}} from {shown(time, dated)}" for _, time, mean in means.iter_rows())
    return [f"{OVER_TIME} {name} is {listed(parts)}."]


OVER_TIME = "The label over time:"

"""Adding each example's history to the training data."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.columns.offsets import instants
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.feature_step import as_feature
from advisor_runtime.settings import Settings, name_key
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import listed

from .attributes import attributes
from .examples import longest_silence
from .history import Records
from .keys import on_axis
from .layout import YEAR, AsOf, History, ages, history_of
from .made_up import made_up_records
from .paths import has_dates
from .raw import RawRecords
from .schema import filled_in_later
from .timeline import MOMENT

LATER = "dated after the moment"
LATE_SHARE = 0.01
ERAS = 5 * 365  # days; over so long, the same history means something else


def records_for(data: Data, settings: Settings, raw: RawRecords | None) -> Records:
    """The real records or made-up ones, with the kinds that these examples will be told about."""
    assert settings.records
    drivers = (data.table[name] for name in [*settings.target, *data.of_kind("number")])
    records = (
        raw.records if raw else made_up_records(settings.records, data.table, next(drivers, None))
    )
    return records.with_vocabulary(data.table)


def with_history(
    data: Data, settings: Settings, records: Records, made_up: bool, history: History
) -> tuple[Data, Settings]:
    """These features skip the findings: nothing built as of the moment comes from after it."""
    moment, setup = records.places(data.table)[MOMENT].to_numpy(), records.setup
    dates = data.of_kind("date") if has_dates(setup) else []
    vouched = set(map(name_key, [*settings.keep, *settings.known_in_time]))
    later = {n: np.sum(on_axis(instants(data.table, n)) > moment) for n in dates if not made_up}
    late = [n for n, count in later.items() if count > LATE_SHARE * data.table[n].count()]
    late += [name for name in filled_in_later(setup) if name in data.features]
    late = [name for name in late if name_key(name) not in vouched]
    plain = [name for name in data.features if name not in [*dates, *late, records.moment]]
    dates = [name for name in dates if name not in [*late, records.moment]]
    if has_dates(setup) and np.ptp(moment) > ERAS:
        dates.append(records.moment)
    summaries = history_of(history, data.table, records)
    added = [*ages(data.table, records, dates), *summaries]
    if taken := [cells.name for cells in added if cells.name in data.table]:
        raise OwnerError(
            f"history makes {listed(taken)}, which the examples have already. Rename it."
        )
    excluded = set(map(name_key, settings.exclude))
    added = _distinct([cells for cells in added if name_key(cells.name) not in excluded])
    columns = data.columns | {cells.name: as_feature(cells.head(1))[1] for cells in added}
    linked = {} if made_up else attributes(setup, settings)
    starts = [linked[name].start for name in [*plain, *dates] if name in linked]
    own = [setup.entity, records.moment, *starts, *(n for n in [*plain, *dates] if n not in linked)]
    layout = AsOf(
        needs={name: data.columns[name] for name in own if name in data.columns},
        looked_up={name: data.columns[name] for name in [*plain, *dates] if name in linked},
        dates=dates,
        history=history,
        vocabulary=records.vocabulary,
        settings=Settings.model_construct(
            **{k: getattr(settings, k) for k in Settings.model_fields}
        ),
        silence=longest_silence(records),
        trained_until=float(moment.max()),
        made_up=records if made_up else None,
    )
    data = replace(
        data,
        table=data.table.with_columns(added),
        columns=columns,
        features=[*plain, *(cells.name for cells in added)],
        left_out=data.left_out | dict.fromkeys(late, LATER),
        layout=layout,
        as_of=frozenset([*summaries.columns, YEAR]),
    )
    return data, settings.model_copy(update={"columns": columns})


def _distinct(features: list[pl.Series]) -> list[pl.Series]:
    """Drop what never varies, and what repeats an earlier feature, as most counts of values do."""
    kept: dict[int, pl.Series] = {}
    for cells in features:
        if cells.count() and (cells.null_count() or cells.min() != cells.max()):
            kept.setdefault(hash(cells.hash().to_numpy().tobytes()), cells)
    return list(kept.values())

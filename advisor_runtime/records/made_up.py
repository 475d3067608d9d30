"""Made-up records in the shape of the real ones, for tests and for a project with no data yet."""

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.settings import RecordSettings

from .history import Records
from .paths import histories
from .reading import ENTITY, FINAL, KNOWN, TIME
from .schema import summarised
from .timeline import MOMENT


def made_up_records(setup: RecordSettings, rows: pl.DataFrame, driver: pl.Series | None) -> Records:
    """The higher an example is in `driver`, the more records it has. Some lie after its moment."""
    rng, places = np.random.default_rng(0), Records(setup, {}, {}).places(rows)
    level = (
        np.full(len(rows), 0.5)
        if driver is None
        else (driver.rank() / len(rows)).fill_null(0.5).to_numpy()
    )
    tables, columns = {}, {}
    for name in histories(setup):
        about = setup.tables[name]
        owner = np.repeat(np.arange(len(rows)), rng.poisson(2 + 12 * level))
        time = places[MOMENT].to_numpy()[owner] - setup.step * rng.uniform(-2, 12, len(owner))
        cells = {ENTITY: places[ENTITY].gather(owner), TIME: time, KNOWN: time, FINAL: time}
        columns[name] = {column: about.columns[column] for column in summarised(about)}
        for column, kind in columns[name].items():
            numbers = (50 + 10 * rng.normal(level[owner])).round(1)
            words = pl.Series(rng.choice(["a", "b", "c"], len(owner)), dtype=pl.Categorical)
            cells[column] = numbers if kind.kind == "number" else words
        tables[name] = pl.DataFrame(cells).with_row_index(ROW).sort(ENTITY, KNOWN)
    return Records(setup, tables, columns)

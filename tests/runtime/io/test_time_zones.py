from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.offsets import instants
from advisor_runtime.columns.reader import Reader
from advisor_runtime.features.windows import in_order
from advisor_runtime.model_selection.splits import outer_folds
from advisor_runtime.settings import Column, Settings
from helpers import Generated

ZONED = {"at": Column(kind="date", zoned=True)}
CELLS = {
    "2024-07-06T00:30:00+02:00": -120,
    "2024-07-06 00:30:00.000-0500": 300,
    "2024-07-06 00:30+09": -540,
    "2024-07-06 00:30:00 -03:30": 210,
    "2024-07-06 12:30 AM +01:00": -60,
    "2024-07-06T00:30:00Z": 0,
    "2024-07-06 00:30:00": 0,
}


def typed(cells):
    return Reader(pl.DataFrame({"at": cells}).with_row_index(ROW, 1), Settings()).typed(ZONED)


def test_a_time_keeps_both_its_clock_and_its_instant_whatever_its_neighbours():
    local, rows = datetime(2024, 7, 6, 0, 30), typed(list(CELLS))
    assert rows["at"].to_list() == [local] * len(CELLS)
    assert instants(rows, "at").to_list() == [local + timedelta(minutes=m) for m in CELLS.values()]
    assert pl.concat(typed([cell]) for cell in CELLS).drop(ROW).equals(rows.drop(ROW))


def test_readings_stay_in_order_when_the_clocks_go_back():
    utc = pl.datetime_range(datetime(2023, 10, 29), datetime(2023, 10, 29, 3), "10m", eager=True)
    rows = typed(utc.dt.replace_time_zone("UTC").dt.convert_time_zone("Europe/Paris"))
    assert not rows["at"].is_sorted()
    assert in_order(rows, [], "at")[0].tolist() == list(range(len(rows)))


def written(minutes, hours):
    start = datetime(2024, 3, 1)
    return [
        f"{start + timedelta(minutes=int(m), hours=int(h)):%Y-%m-%dT%H:%M:%S}{h:+03}:00"
        for m, h in zip(minutes, hours, strict=True)
    ]


@pytest.mark.slow
def test_a_split_goes_by_the_instant_and_a_feature_can_span_zones():
    rng = np.random.default_rng(0)
    minutes, zones = 10 * np.arange(400), rng.choice([-8, 1, 9], (3, 400))
    left, flown = rng.integers(0, 5_000, 400), rng.integers(60, 600, 400)
    table = pl.DataFrame(
        {
            "at": written(minutes, zones[0]),
            "left": written(left, zones[1]),
            "landed": written(left + flown, zones[2]),
            "fuel": flown + rng.normal(0, 80, 400),
        }
    )
    made = Generated.new(table, target="fuel", time="at").edit_setup(models=["linear"])
    utc = "(pl.col('{0}') - pl.col('(offset of {0})'))"
    made.add_feature(f"flown={utc.format('landed')} - {utc.format('left')}")
    assert made.train()["metrics"]["rmse"]["value"] == pytest.approx(80, rel=0.15)
    assert np.corrcoef(made.predict(table)["prediction"], flown)[0, 1] > 0.98
    data, settings = made.project().load(Path("data.csv"))
    split = settings.split.model_copy(update={"gap_days": 0.25})
    for fold in outer_folds(data, settings.model_copy(update={"split": split})):
        assert minutes[fold.test].min() - minutes[fold.train].max() in (360, 370)

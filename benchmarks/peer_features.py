"""Times fastdfs on formula1, in its own environment: FOLDER EXAMPLES RUNS OUT.json.

It has its default settings, and the same tables of history as ours, dated through their races.
"""

import json
import sys
import time
from pathlib import Path

import fastdfs
import pandas as pd

KEYS = {
    "drivers": "driverId",
    "races": "raceId",
    "constructors": "constructorId",
    "status": "statusId",
    "results": "resultId",
    "qualifying": "qualifyId",
    "driver_standings": "driverStandingsId",
}
folder, examples, runs, out = sys.argv[1:]


def read():
    tables = {name: pd.read_csv(f"{folder}/{name}.csv.gz", na_values="\\N") for name in KEYS}
    dates = pd.to_datetime(tables["races"].set_index("raceId")["date"])
    dated = [name for name, rows in tables.items() if "raceId" in rows]
    for name in dated:
        tables[name]["date"] = tables[name]["raceId"].map(dates)
    links = [
        (name, key, parent, key)
        for name, rows in tables.items()
        for parent, key in KEYS.items()
        if key in rows and parent != name
    ]
    return fastdfs.create_rdb(
        name="formula1",
        tables=tables,
        primary_keys=KEYS,
        foreign_keys=links,
        time_columns=dict.fromkeys(dated, "date"),
    )


rows, times = pd.read_csv(examples, parse_dates=["moment"])[["driverId", "moment"]], []
for _ in range(int(runs)):
    start = time.process_time()
    database, ready = read(), time.process_time()
    features = fastdfs.compute_dfs_features(
        database, rows, {"driverId": "drivers.driverId"}, cutoff_time_column="moment"
    )
    times.append([ready - start, time.process_time() - ready])
found = {"times": times, "features": features.shape[1] - rows.shape[1]}
Path(out).write_text(json.dumps(found), encoding="utf-8")

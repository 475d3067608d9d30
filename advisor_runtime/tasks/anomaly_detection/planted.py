"""Fault injection: a test of a detector that needs no labels."""

import base64

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data


def with_a_fault(data: Data, table: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Copy rows, and in each make one cell unlike any that `data` holds."""
    rng = np.random.default_rng(seed)
    names = [name for name in data.features if data.columns[name].kind != "array"]
    struck, changes = rng.integers(len(names), size=len(table)), []
    for at, name in enumerate(names):
        if data.columns[name].kind == "number":
            values = data.table[name].drop_nulls().to_numpy()
            wild = pl.lit(values.max() + 3 * np.ptp(values) + 1 if len(values) else 1.0)
        elif data.columns[name].kind == "vector":
            entries = np.nan_to_num(data.table[name].to_numpy())
            far = entries.max(axis=0) + 3 * np.ptp(entries, axis=0) + 1
            wild = pl.lit(far.tolist(), table.schema[name])
        elif data.columns[name].kind == "image":
            static = base64.b64encode(b"P6 16 16 255 " + rng.bytes(3 * 16 * 16))
            wild = pl.lit(f"data:image/x-portable-pixmap;base64,{static.decode()}")
        else:
            wild = pl.lit("qzxj 7f3k9 wvq 0x41 " * 3)
        changes.append(
            pl.when(pl.Series(struck == at)).then(wild).otherwise(table[name]).alias(name)
        )
    return table.with_columns(changes)

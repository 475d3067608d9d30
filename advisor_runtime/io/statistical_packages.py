"""SPSS, Stata and SAS files, in which numbers may stand for value labels."""

import io
from pathlib import Path
from typing import Any

import polars as pl

from advisor_runtime.columns.cells import as_text
from advisor_runtime.settings import Settings, name_key
from advisor_runtime.utils.errors import InputError

READERS = {
    "SPSS": "read_sav",
    "SPSS portable": "read_por",
    "Stata": "read_dta",
    "SAS": "read_sas7bdat",
    "SAS transport": "read_xport",
}


def read_labelled(path: Path, content: bytes, format_: str, settings: Settings) -> pl.DataFrame:
    """The rows, with labels in place of codes. Values declared as missing are blank."""
    import pyreadstat

    if format_ == "SAS transport" and len(content) % 80:  # it has no count of its rows
        raise InputError(f"{path} ends in the middle of a record. Copy or export it again.")
    read = getattr(pyreadstat, READERS[format_])
    options = {"encoding": settings.encoding} if settings.encoding else {}
    try:
        rows, about = read(io.BytesIO(content), output_format="polars", **options)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise InputError(
            f"Cannot read {path} as a {format_} file: {error}. Check that it is complete, or "
            "export it as CSV."
        ) from None
    kinds = {name_key(name): column.kind for name, column in settings.columns.items()}
    kinds |= dict.fromkeys(map(name_key, settings.numbers), "number")
    frame: pl.DataFrame = rows
    return frame.with_columns(
        _labelled(frame[name], labels, kinds.get(name_key(name)))
        for name, labels in about.variable_value_labels.items()
    )


def _labelled(codes: pl.Series, labels: dict[Any, str], kind: str | None) -> pl.Series:
    """A scale with only its ends labelled, or an amount with a labelled code, stays numbers."""
    cells = as_text(codes)
    keys = as_text(pl.Series(list(labels), strict=False))
    named = dict(zip(keys, labels.values(), strict=True))
    unnamed = cells.filter(~cells.is_in(list(named)))
    coded = unnamed.n_unique() <= len(named) / 2 and unnamed.count() <= 0.05 * cells.count()
    return cells.replace(named) if (kind != "number" if kind else coded) else codes

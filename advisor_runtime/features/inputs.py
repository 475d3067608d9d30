"""What the runtime must know about a kind of data, such as tables, texts or pictures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from advisor_runtime.data.dataset import Data, MakeEncoder
from advisor_runtime.io.tables import Table, open_table
from advisor_runtime.settings import Settings


@dataclass(frozen=True)
class Inputs:
    """Each module for a kind of data exports one as `INPUTS`."""

    name: str
    kinds: Sequence[str]  # of the columns that its encoders take
    encoder: MakeEncoder
    open_data: Callable[[Path, Settings], Table] = open_table
    # Turns rows into examples, where a row does not hold all of one.
    arrange: Callable[[Data, Settings, Path | None], tuple[Data, Settings]] | None = None
    # Makes up data of this kind from an approach's made-up table.
    sample: Callable[[Callable[[Any], pl.DataFrame], Settings], Table] | None = None
    files: Callable[[Path, Settings], list[Path]] | None = None  # all that the data consists of

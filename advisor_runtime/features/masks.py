"""Pictures with a mask each. Only the picture is an input."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import polars as pl
from PIL import ImageOps

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.io.masks import files, open_data, picture_column
from advisor_runtime.io.pictures import locate
from advisor_runtime.io.tables import Table
from advisor_runtime.settings import Column, Settings
from advisor_runtime.utils.errors import InputError, listed

from .inputs import Inputs
from .picture_paths import located
from .pixels import opened, shown

KINDS = ("image",)


def encoder(features: dict[str, Column], style: Style) -> Encoder:
    """The models read the pixels themselves, so no matrix is made here."""
    raise InputError("These pictures can only be outlined. Run `advisor update --set output=mask`.")


def size_of(cell: str) -> tuple[int, int]:
    """The width and height of a picture the right way up. It is read whole, so damage shows."""
    with opened(cell) as picture:
        return ImageOps.exif_transpose(picture).size


def arrange(data: Data, settings: Settings, source: Path | None) -> tuple[Data, Settings]:
    """Find and measure every picture and mask now, so that a bad one stops the run at its start."""
    target = settings.target[0]
    if not data.features or data.columns[target].kind != "image":
        raise InputError(
            f"The data needs a column of different pictures, and their masks' paths in {target}. "
            "Check `target` and `exclude`."
        )
    picture, *others = data.features
    rows, masked = data.table, data.table[target].is_not_null()
    masks = locate(rows[target].filter(masked), rows[ROW].filter(masked), source)
    rows = rows.with_columns(
        locate(rows[picture], rows[ROW], source),
        rows[target].clone().scatter(masked.arg_true(), masks),
    )
    with ThreadPoolExecutor() as pool:
        if faults := list(filter(None, pool.map(_fault, rows[picture].filter(masked), masks))):
            raise InputError(f"{listed(faults, 3)}. Save each mask at the size of its picture.")
    left_out = data.left_out | dict.fromkeys(others, f"only {picture} is outlined")
    data = replace(data, table=rows, features=[picture], left_out=left_out)
    return located(data, source), settings


def _fault(picture: str, mask: str) -> str | None:
    if picture == mask:
        raise InputError(f"{shown(mask)} is given as its own mask. Put the folder in each path.")
    of_mask, of_picture = ("{} x {}".format(*size_of(cell)) for cell in (mask, picture))
    fault = f"{shown(mask)} is {of_mask} pixels but {shown(picture)} is {of_picture}"
    return fault if of_mask != of_picture else None


def sample(make: Callable[[Settings], pl.DataFrame], settings: Settings) -> Table:
    """The approach draws its own pictures and masks."""
    known = dict.fromkeys([picture_column(settings), *settings.target], Column(kind="image"))
    cells = make(settings.model_copy(update={"columns": settings.columns or known}))
    return replace(Table.of(Path("sample"), cells), known=known)


INPUTS = Inputs("masks", KINDS, encoder, open_data, arrange, sample, files)

"""Pictures described by their colours and edges. Add your own traits in `_traits`."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data, Style
from advisor_runtime.io.pictures import files, open_data
from advisor_runtime.io.tables import Table
from advisor_runtime.settings import Column, Settings
from advisor_runtime.utils.arrays import Floats, Vectors

from . import table
from .cache import Memory
from .inputs import Inputs
from .made_up_factors import Make, with_traits
from .picture_paths import located
from .pixels import as_url, squares
from .vectors import VectorEncoder

KINDS = (*table.KINDS, "image")
SIDE, CELL, DIRECTIONS, SHADES = 32, 8, 8, 4
_DESCRIBED = Memory()


def describe(cells: pl.Series) -> Vectors:
    """A thumbnail, the share of each colour, and which way the edges run in each part."""

    def work(new: list[str]) -> list[Vectors]:
        batches = (squares(new[at : at + 500], SIDE) for at in range(0, len(new), 500))
        return [row for batch in batches for row in _traits(batch / 255)]

    return _DESCRIBED.recall(cells.to_list(), None, work)


def _traits(x: Floats) -> Vectors:
    count, parts = len(x), SIDE // CELL
    thumbnail = x.reshape(count, 3, SIDE // 4, 4, SIDE // 4, 4).mean(axis=(3, 5))
    colour = np.tensordot((x * (SHADES - 0.001)).astype(int), SHADES ** np.arange(3), (1, 0))
    shares = np.array([np.bincount(each.ravel(), minlength=SHADES**3) for each in colour]) / SIDE**2
    down, across = np.gradient(x.mean(axis=1), axis=(1, 2))
    direction = (np.arctan2(down, across) / (2 * np.pi) * DIRECTIONS).round() % DIRECTIONS
    edges = np.hypot(down, across)[..., None] * (direction[..., None] == np.arange(DIRECTIONS))
    edges = edges.reshape(count, parts, CELL, parts, CELL, DIRECTIONS).mean(axis=(2, 4))
    blocks = [thumbnail, 3 * np.sqrt(shares), 5 * np.sqrt(edges)]
    return np.hstack([block.reshape(count, -1) for block in blocks], dtype=np.float32)


def encoder(features: dict[str, Column], style: Style) -> VectorEncoder:
    """Make an unfitted encoder for a style of model."""
    pictures = [name for name, column in features.items() if column.kind == "image"]
    return VectorEncoder(pictures, describe, table.encoder(features, style), style)


def arrange(data: Data, settings: Settings, source: Path | None) -> tuple[Data, Settings]:
    """Find and decode every picture now, so that a bad one stops the run at its start."""
    data = located(data, source)
    for name in data.of_kind("image"):
        describe(data.table[name])
    return data, settings


def sample(make: Make, settings: Settings) -> Table:
    """Small pictures of a disc, whose colour and size follow what the approach planted."""
    names = [n for n, column in settings.columns.items() if column.kind == "image"] or ["image"]
    cells, traits = with_traits(make, settings, [n for n in names if n not in settings.target])
    rng = np.random.default_rng(settings.seed)
    distance = np.hypot(*(np.mgrid[:16, :16] - 7.5))
    disc = (5 + 0.7 * traits[:, 3, None, None] - distance).clip(0, 1)[..., None]
    pixels = 60 + disc * (90 + 30 * traits[:, None, None, :3]) + rng.normal(0, 4, disc.shape)
    urls = pl.Series([as_url(picture) for picture in pixels.clip(0, 255)])
    cells = cells.with_columns(urls.alias(name) for name in names if name not in cells.columns)
    return replace(
        Table.of(Path("sample"), cells), known=dict.fromkeys(names, Column(kind="image"))
    )


INPUTS = Inputs("image", KINDS, encoder, open_data, arrange, sample, files)

"""Small pictures as arrays for a generator, and back again as files."""

import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import numpy as np
import polars as pl
from PIL import Image

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.pixels import Pixels, squares, usual_side
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed
from advisor_runtime.utils.files import writing

from .generator import DownstreamTask, Settings
from .marginals import Levels

PIXELS, CLASS = "pixels", "class"
USUAL_SIDE, MAX_SIDE = 32, 64
# What a classifier sees. Any finer, and a background that is nearly black gives every one away.
SEEN_SIDE, SEEN_STEPS = 12, 10


@dataclass(frozen=True)
class Pictures:
    """Square pictures of one size, each with a class that may be blank."""

    column: str
    target: str | None
    shape: tuple[int, int, int]  # colours, rows, columns
    shades: Floats  # the values that pixels take, from the darkest
    classes: Levels
    noun = "pictures"

    @classmethod
    def of(cls, data: Data, people: Ints, settings: Settings) -> "Pictures":
        """Settle the size, the colours and the classes."""
        if len(names := data.of_kind("image")) != 1:
            raise InputError(
                f"One column of pictures is needed, and there are {len(names)}: {listed(names)}. "
                "Name any others in `exclude`."
            )
        cells = data.table[names[0]].to_list()
        side = settings.inputs.side or min(usual_side(cells), 8 if data.smoke_test else USUAL_SIDE)
        if side > MAX_SIDE:
            raise InputError(
                f"`side` is {side}, and these generators draw at most {MAX_SIDE} pixels a side. "
                "Lower it, or fine-tune a pretrained diffusion model on a GPU."
            )
        pixels = squares(cells, side)
        colours = 1 if (pixels == pixels[:, :1]).all() else 3
        target = next(iter(settings.target), None)
        classes = Levels.of(_classes(data.table, target), people, settings.min_people)
        shades = np.flatnonzero(np.bincount(pixels.ravel())).astype(float)
        return cls(names[0], target, (colours, side, side), shades, classes)

    def examples(self, table: pl.DataFrame) -> pl.DataFrame:
        """The examples that some rows name."""
        pixels = squares(table[self.column].to_list(), self.shape[1])[:, : self.shape[0]]
        return self._examples(pixels, self.classes.codes(_classes(table, self.target)))

    def encode(self, examples: pl.DataFrame) -> tuple[Ints, Floats]:
        """The code of each class, and each picture as values from -1 to 1."""
        pixels = self.pixels(examples).astype(np.float32)
        low, span = float(self.shades[0]), float(np.ptp(self.shades)) or 1
        return self.classes.codes(examples[CLASS]), 2 * (pixels - low) / span - 1

    def decode(self, codes: Ints, values: Floats) -> pl.DataFrame:
        """Examples from codes and values, in the shades that real pictures have."""
        wanted = np.interp(values, (-1, 1), self.shades[[0, -1]])
        pixels = self.shades[np.searchsorted((self.shades[1:] + self.shades[:-1]) / 2, wanted)]
        return self._examples(pixels.astype(np.uint8), codes)

    def some_classes(self, count: int, rng: np.random.Generator) -> Ints:
        """Codes of classes, as common as the real ones."""
        return rng.choice(len(self.classes.shares), count, p=self.classes.shares)

    def _examples(self, pixels: Pixels, codes: Ints) -> pl.DataFrame:
        flat = pl.Series(PIXELS, pixels.reshape(len(codes), -1))
        return pl.DataFrame([flat, self.classes.values.gather(codes)])

    def pixels(self, examples: pl.DataFrame) -> Pixels:
        """As picture by colour by row by column."""
        return examples[PIXELS].to_numpy().reshape(-1, *self.shape)

    def points(self, examples: pl.DataFrame) -> Floats:
        """Every pixel."""
        return self.encode(examples)[1].reshape(len(examples), -1)

    def features(self, examples: pl.DataFrame) -> Floats:
        """A thumbnail, and how sharp the whole picture is."""
        x, side = np.round((self.encode(examples)[1] + 1) / 2 * SEEN_STEPS), self.shape[1]
        sharpness = [np.abs(np.diff(x, axis=axis)).mean(axis=(1, 2, 3)) for axis in (2, 3)]
        starts = np.unique(np.arange(SEEN_SIDE) * side // SEEN_SIDE)
        small = np.add.reduceat(np.add.reduceat(x, starts, axis=2), starts, axis=3)
        return np.column_stack([small.reshape(len(x), -1), *sharpness])

    def tasks(self) -> list[DownstreamTask]:
        """Predict the class, if there are several."""
        if not self.target or len(self.classes.values) < 3:
            return []
        return [DownstreamTask(self.target, self.features, self.classes.answers)]

    def contents(self, examples: pl.DataFrame) -> Iterator[bytes]:
        """Each picture's pixels, whatever its class."""
        return (picture.tobytes() for picture in self.pixels(examples))

    def write(self, batches: Iterator[pl.DataFrame], out: Path) -> None:
        """Write PNG files, in a folder for each class. `out` appears only when it is complete."""
        out = out.resolve()
        out.parent.mkdir(parents=True, exist_ok=True)
        with (
            writing(out),
            tempfile.TemporaryDirectory(
                prefix=f".{out.name}.", suffix=".tmp", dir=out.parent
            ) as scratch,
        ):
            made, done = Path(scratch, "made"), 0
            for batch in batches:
                for picture, name in zip(self.pixels(batch), batch[CLASS], strict=True):
                    done += 1
                    folder = made / _folder_name(name or "")
                    folder.mkdir(parents=True, exist_ok=True)
                    plain = picture[0] if len(picture) == 1 else picture.transpose(1, 2, 0)
                    Image.fromarray(plain).save(folder / f"made-up-{done:06}.png")
            if out.exists():
                out.rmdir()
            shutil.move(made, out)


def _classes(rows: pl.DataFrame, target: str | None) -> pl.Series:
    if target is None:
        return pl.Series(CLASS, dtype=pl.String).clear(len(rows))
    cells = rows[target].cast(pl.String).alias(CLASS)
    return cells.str.strip_suffix(".0") if rows[target].dtype.is_float() else cells


def _folder_name(name: str) -> str:
    """A class as one folder's name, which cannot lead anywhere else."""
    safe = "".join(c if c.isalnum() else quote(c, safe=" ()+,") for c in name[:60])
    return safe.replace(".", "%2E") if safe.startswith(".") or safe.endswith(".") else safe

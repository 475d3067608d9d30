"""Decoding pictures, and making some up."""

import base64
import io
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from advisor_runtime.io.pictures import INLINE
from advisor_runtime.utils.errors import InputError

from .cache import Memory

Pixels = NDArray[np.uint8]
FORMATS = ["PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM"]
_SQUARES = Memory()
warnings.simplefilter("error", Image.DecompressionBombWarning)  # over 89 million pixels


def shown(cell: str) -> str:
    """What to call a picture in a message."""
    return "A picture given as a data URL" if cell.startswith(INLINE) else cell


@contextmanager
def opened(cell: str) -> Iterator[Image.Image]:
    """Open a path or a data URL. Damage may show only once the pixels are read."""
    try:
        inline = cell.startswith(INLINE)
        source = io.BytesIO(base64.b64decode(cell.partition(",")[2])) if inline else Path(cell)
        with Image.open(source, formats=FORMATS) as picture:
            yield picture
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        limit = f"{Image.MAX_IMAGE_PIXELS:,} pixels"
        raise InputError(f"{shown(cell)} has over {limit}. Shrink it, or cut it up.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(
            f"{shown(cell)} is damaged, or is not a picture. Save it again, or leave it out."
        ) from None


def in_colour(picture: Image.Image) -> Image.Image:
    """A picture the right way up, as red, green and blue from 0 to 255."""
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith(("I", "F")):  # scanners use 12 or 16 bits, and seldom all of them
        values = np.nan_to_num(np.asarray(picture, dtype=np.float32))
        picture = Image.fromarray(np.uint8(255 * (values - values.min()) / (np.ptp(values) or 1)))
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    return picture.convert("RGB")


def squares(cells: Sequence[str], side: int) -> Pixels:
    """Pictures stretched to one size, as picture by colour by row by column."""

    def square(cell: str) -> Pixels:
        with opened(cell) as picture:
            picture.draft("RGB", (2 * side, 2 * side))
            small = in_colour(picture).resize((side, side), Image.Resampling.BICUBIC)
        return np.asarray(small).transpose(2, 0, 1)

    def decode(new: list[str]) -> list[Pixels]:
        with ThreadPoolExecutor() as pool:
            return list(pool.map(square, new))

    return _SQUARES.recall(cells, side, decode)


def usual_side(cells: Sequence[str]) -> int:
    """The typical side of some pictures, in pixels."""
    sides = []
    for cell in cells[:: len(cells) // 25 + 1]:
        with opened(cell) as picture:
            sides.append(np.sqrt(picture.width * picture.height))
    return round(float(np.median(sides)))


def as_url(pixels: NDArray[np.generic]) -> str:
    """A picture (row by column, then any colours) as a cell."""
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, dtype=np.uint8)).save(file, "PNG", compress_level=1)
    return f"{INLINE}png;base64,{base64.b64encode(file.getvalue()).decode()}"

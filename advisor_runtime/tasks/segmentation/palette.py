"""What the values in masks stand for, whether they are grey levels, palette indices or colours."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage

from advisor_runtime.features.pixels import Pixels, opened, shown
from advisor_runtime.utils.errors import InputError, listed, notice

from .settings import Settings

# A pixel's value: a grey level or index as it is, a colour packed above COLOUR, or CLEAR.
Values = NDArray[np.int32]
COLOUR, CLEAR = 1 << 24, -1
IGNORED = 255  # in place of a class's position
MAX_CLASSES = 64
MAX_VALUES = 200_000  # beyond this they are photographs
NOISE, GAP = 8, 48  # in smeared masks, values this near are one class, and classes lie this apart
COUNTS = 4  # masks that count from 1 to so many different ends number objects, and not classes
STRAYS = 0.05  # and at most this share of the pixels is far from every class


@dataclass(frozen=True)
class Palette:
    """The classes, the background first, and how their masks are stored."""

    values: tuple[int, ...]
    names: tuple[str, ...]
    ignored: tuple[int, ...]
    mode: str  # as Pillow names it
    colours: bytes | None  # if the values are palette indices
    smeared: bool

    def read(self, cell: str) -> Pixels:
        """A mask as the position of each pixel's class."""
        with opened(cell) as mask:
            values = _values(mask, by_index=self.mode == "P")
        found = np.unique(values)
        places = np.array([*range(len(self.values)), *[IGNORED] * len(self.ignored)], np.uint8)
        nearest = _distances(found, [*self.values, *self.ignored]).argmin(axis=1)
        return np.asarray(places[nearest][np.searchsorted(found, values)])

    def draw(self, classes: Pixels) -> Image.Image:
        """A mask in the values that the training masks had."""
        if self.mode in ("RGB", "RGBA"):
            return Image.fromarray(_channels(self.values).astype(np.uint8)[classes]).convert(
                self.mode
            )
        kind = {"1": np.bool_, "L": np.uint8, "P": np.uint8}.get(self.mode, np.uint16)
        mask = Image.fromarray(np.array(self.values).astype(kind)[classes])
        if self.colours:
            mask.putpalette(self.colours.ljust(3 * 256, b"\0"))
        return mask


def _values(mask: Image.Image, by_index: bool) -> Values:
    mask = ImageOps.exif_transpose(mask)
    if by_index or mask.mode[0] in "IF" or (mask.mode == "L" and not mask.has_transparency_data):
        return np.asarray(mask).astype(np.int32)
    red, green, blue, alpha = np.asarray(mask.convert("RGBA"), dtype=np.int32).transpose(2, 0, 1)
    packed = np.where((red == green) & (red == blue), red, COLOUR | red << 16 | green << 8 | blue)
    return np.where(alpha < 128, CLEAR, packed).astype(np.int32)


def _channels(values: Sequence[int] | Values) -> Values:
    """Red, green, blue and opacity for each value."""
    v = np.asarray(values, dtype=np.int32)[:, None]
    colours = np.where(v >= COLOUR, v >> np.array([16, 8, 0]) & 255, v.clip(0))
    return np.hstack([colours, np.where(v == CLEAR, 0, 255)], dtype=np.int32)


def _distances(values: Sequence[int] | Values, others: Sequence[int]) -> Values:
    return np.asarray(np.abs(_channels(values)[:, None] - _channels(others)).max(axis=2))


def written(value: int) -> str:
    """A value as the settings and the report write it.

    >>> written(128), written(COLOUR | 0xFF0000)
    ('128', '255-0-0')
    """
    if value >= COLOUR:
        return "-".join(map(str, _channels([value])[0, :3]))
    return "transparent" if value == CLEAR else str(value)


@dataclass
class _Census:
    """How many pixels have each value: in all, inside a patch of that value, and on the rim."""

    pixels: Counter[int] = field(default_factory=Counter)
    solid: Counter[int] = field(default_factory=Counter)
    rim: Counter[int] = field(default_factory=Counter)
    modes: Counter[str] = field(default_factory=Counter)
    numbered: list[int] = field(default_factory=list)  # objects, in each mask that counts them
    lossy: bool = False
    busiest: tuple[int, str] = (0, "")  # the mask with the most values

    def add(self, cell: str, by_index: bool) -> None:
        with opened(cell) as mask:
            values = _values(mask, by_index)
            if mask.mode in ("I", "F") and (values.clip(0, 2**16 - 1) != np.asarray(mask)).any():
                raise InputError(f"{shown(cell)} must hold whole numbers from 0 to 65,535.")
            self.modes[mask.mode] += 1
            self.lossy |= mask.format == "JPEG"
        counts = _count(values)
        self.pixels += counts
        if 1 < len(counts) <= MAX_CLASSES and set(counts) == set(range(len(counts))):
            pieces = (
                ndimage.label(values == at, np.ones((3, 3)))[1] for at in range(1, len(counts))
            )
            self.numbered += [len(counts) - 1] * all(count == 1 for count in pieces)
        self.solid += _count(
            values[ndimage.minimum_filter(values, 3) == ndimage.maximum_filter(values, 3)]
        )
        self.rim += _count(np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]]))
        self.busiest = max(self.busiest, (len(counts), cell))
        if len(self.pixels) > MAX_VALUES:
            raise self.unreadable()

    def unsmeared(self) -> list[int]:
        """The values that fill whole patches, if every other value is plainly a blur of them."""
        kept: list[int] = []
        for value, count in self.solid.most_common(1_000):
            patchy = count >= max(20, self.pixels[value] / 5)
            if patchy and (not kept or _distances([value], kept).min() > NOISE):
                kept.append(value)
        if not 2 <= len(kept) <= MAX_CLASSES:
            return []
        gap = np.sort(_distances(kept, kept))[:, 1].min()
        far = _distances(list(self.pixels), kept).min(axis=1) > gap / 4
        strays = np.average(far, weights=list(self.pixels.values()))
        return kept if gap >= GAP and strays <= STRAYS else []

    def unreadable(self) -> InputError:
        count, cell = self.busiest
        return InputError(
            f"The masks' classes cannot be told apart: {shown(cell)} alone holds {count:,} values. "
            "JPEG and smooth resizing smear them. Export the masks again as PNG, with one value "
            f"for each class (not each object), and at most {MAX_CLASSES} classes."
        )


def _count(values: Values) -> Counter[int]:
    found, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(found.tolist(), counts.tolist(), strict=True)))


def _shared_colours(cells: Sequence[str]) -> bytes | None:
    """The palette, if an index has the same colour in every mask. Optimisers renumber them."""
    shared: dict[int, bytes] = {}
    for cell in cells:
        with opened(cell) as mask:
            if mask.mode != "P":
                return None
            colours = bytes(mask.getpalette() or []).ljust(3 * 256, b"\0")
            used = {
                at: colours[3 * at : 3 * at + 3] for at in np.flatnonzero(mask.histogram()).tolist()
            }
        if any(shared.setdefault(at, colour) != colour for at, colour in used.items()):
            return None
    return b"".join(shared.get(at, b"\0\0\0") for at in range(256))


def survey(cells: Sequence[str], settings: Settings) -> Palette:
    """Find the classes in some masks."""
    colours, census = _shared_colours(cells), _Census()
    for cell in cells:
        census.add(cell, by_index=bool(colours))
    values = sorted(census.pixels)
    unusable = len(values) > MAX_CLASSES or (census.lossy and len(values) > 1)
    soft_edged = max(values) < COLOUR and len(values) > 3 * len(census.solid) and not colours
    if (unusable or soft_edged) and (kept := census.unsmeared()):
        values = sorted(kept)
    elif unusable:
        raise census.unreadable()

    counted = len(census.numbered) >= 0.8 * len(cells) and len(set(census.numbered)) >= COUNTS
    if counted and not settings.names:
        raise InputError(
            f"The masks seem to number each object, from 1 up to at most {max(census.numbered)}, "
            "and a model cannot learn which gets which. Export them with one value for each "
            "class. If these are classes, give them `names` under `setup` in spec.yaml."
        )

    named = {*settings.names, *settings.ignore, *filter(None, [settings.background])}
    if unknown := sorted(named - set(map(written, values))):
        notice(f"spec.yaml names {listed(unknown)}; the masks hold {listed(map(written, values))}.")
    ignored = tuple(value for value in values if written(value) in settings.ignore)
    classes = [value for value in values if value not in ignored]
    if len(classes) < 2:
        held = listed(map(written, classes)) or "ignored values"
        raise InputError(f"The masks hold only {held}, so nothing is outlined. Export them again.")
    background = _background(classes, census, settings)
    classes.sort(key=lambda value: value != background)
    names = tuple(settings.names.get(name, name) for name in map(written, classes))
    if len(set(names)) < len(names):
        raise InputError(f"`names` gives two classes one name: {listed(names, 20)}. Change one.")
    mode = "P" if colours else _mode(classes, census)
    return Palette(tuple(classes), names, ignored, mode, colours, len(values) < len(census.pixels))


def _background(classes: list[int], census: _Census, settings: Settings) -> int:
    """The stated one; else black, unless that seldom touches the rim; else what most does."""
    stated = [value for value in classes if written(value) == settings.background]
    black = [value for value in (CLEAR, 0) if census.rim[value] > census.rim.total() / 10]
    usual = max(classes, key=lambda value: census.rim[value])
    return next(value for value in [*stated, *black, usual] if value in classes)


def _mode(classes: list[int], census: _Census) -> str:
    """The mode of most masks, if it can hold every class."""
    usual = census.modes.most_common(1)[0][0]
    if CLEAR in classes:
        return "RGBA"
    if max(classes) >= COLOUR:
        return "RGBA" if usual == "RGBA" else "RGB"
    if max(classes) > 255 or usual[0] == "I":
        return "I;16"
    return usual if usual in ("RGB", "RGBA") or set(census.modes) == {"1"} else "L"

"""Pictures and their masks as a table: from two columns of paths, or matched by file name."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import polars as pl

from advisor_runtime.columns.cells import ROW, as_text
from advisor_runtime.columns.reader import SIDES
from advisor_runtime.settings import Column, Settings, name_key
from advisor_runtime.utils.errors import InputError, UnclearError, listed

from . import pictures
from .pictures import INLINE, locate, picture_columns
from .tables import Table, open_table

MASK_WORDS = {
    *("mask", "label", "annotation", "ann", "anno", "seg", "segmentation", "segmentationclass"),
    *("gt", "ground", "truth", "groundtruth", "trimap"),
}
PICTURE_WORDS = {"image", "img", "picture", "photo", "jpegimage"}
PREDICTED = ".predicted.json"  # marks a folder that `predict` wrote
Words = tuple[str, ...]


def open_pictures(path: Path, settings: Settings) -> Table:
    """Open a table, a folder or one picture, without looking for masks."""
    if path.is_dir() and (own := _table_in(path, settings)):
        path = own
    if not (path.is_dir() or pictures.is_picture(path)):
        return pictures.open_data(path, settings)
    folder = path if path.is_dir() else path.parent
    found = _sorted_out(folder)[0] if path.is_dir() else [Path(path.name)]
    if not found:
        raise InputError(f"{path} holds no pictures ({listed(pictures.ENDINGS, 10, 'or')}).")
    name = picture_column(settings)
    table = Table.of(folder, pl.DataFrame({name: [p.as_posix() for p in found]}), first_row=1)
    return replace(table, known={name: Column(kind="image")})


def open_data(path: Path, settings: Settings) -> Table:
    """Open pictures, with a column for their masks unless none has one."""
    table = open_pictures(path, settings)
    if not (target := _mask_column(table, settings)):
        target = settings.target[0] if settings.target else "mask"
        table = table if pictures.is_picture(path) else _with_masks(table, target)
    implies = {"data_kind": "image", "output": "mask"}
    if target in table.known:
        implies |= {"target": target, "labels": "all"}
    return replace(table, implies=implies)


def open_masked(path: Path, settings: Settings) -> Table:
    """Open data to learn from, which must have masks."""
    table = open_data(path, settings)
    if "target" not in table.implies:
        instead = f" {settings.target[0]} names none." if settings.target else ""
        raise InputError(
            f"No masks were found for the pictures of {path}.{instead} Give the folder that holds "
            "both images/001.png and masks/001.png (or 001_mask.png), or a table with a column of "
            "paths for each, and the masks' column as `target`."
        )
    return table


def picture_column(settings: Settings) -> str:
    """What the spec calls the column of pictures."""
    others = {*settings.target, *settings.exclude}
    names = (n for n, column in settings.columns.items() if column.kind == "image")
    return next((name for name in names if name not in others), "image")


def files(path: Path, settings: Settings) -> list[Path]:
    """The table, if there is one, and every picture and mask."""
    table = open_data(path, settings)
    cells = table.whole()
    named = (cells.select(ROW, as_text(cells[name])).drop_nulls() for name in table.known)
    located = (locate(rows.to_series(1), rows[ROW], table.path) for rows in named)
    return [table.path, *(Path(c) for paths in located for c in paths if not c.startswith(INLINE))]


def words(name: str) -> Words:
    """A name in parts, with the words that mark pictures and masks in the singular.

    >>> words("Train_Masks"), words("img007")
    (('train', 'mask'), ('img', '007'))
    """
    marks = MASK_WORDS | PICTURE_WORDS
    parts = re.findall(r"\d+|[^\W\d_]+", name_key(name))
    return tuple(part[:-1] if part[:-1] in marks and part[-1] == "s" else part for part in parts)


def _table_in(folder: Path, settings: Settings) -> Path | None:
    """The table that lists a folder's pictures. One that `predict` wrote does not count."""
    paths = (p for p in sorted(folder.glob("[!.~]*")) if p.suffix.lower() in pictures.TABLES)
    tables = (open_table(path, settings) for path in paths)
    found = [t.path for t in tables if "prediction" not in t.names and picture_columns(t)]
    if len(found) > 1:
        raise InputError(f"Name one of the tables in {folder}: {listed(p.name for p in found)}.")
    return next(iter(found), None)


def _mask_column(table: Table, settings: Settings) -> str | None:
    """The table's own column of masks, if it has one."""
    spelled = {name_key(name): name for name in table.names}
    if settings.target:
        return spelled.get(name_key(settings.target[0]))
    if len(table.known) < 2:
        return None
    first = next(table.batches())
    cells = {name: as_text(first[name]).drop_nulls()[0][:200] for name in table.known}
    for texts in ({name: name for name in cells}, cells):
        if len(likely := [n for n, text in texts.items() if MASK_WORDS & set(words(text))]) == 1:
            return likely[0]
    raise UnclearError("Several columns name pictures. For the masks,", "target", [*table.known])


def _sorted_out(folder: Path) -> tuple[list[Path], list[Path]]:
    """The pictures and the masks under a folder, told apart by their folders or else by name."""
    written = {marker.parent for marker in folder.glob(f"*/**/{PREDICTED}")}
    found = [p.relative_to(folder) for p in pictures.pictures_in(folder) if p.parent not in written]
    for is_mask in (_in_mask_folder, lambda path: not MASK_WORDS.isdisjoint(words(path.stem))):
        plain, masks = [p for p in found if not is_mask(p)], [p for p in found if is_mask(p)]
        if {_key(path)[1] for path in plain} & {_key(path)[1] for path in masks}:
            return plain, masks
    return [path for path in found if not _in_mask_folder(path)] or found, []


def _in_mask_folder(path: Path) -> bool:
    """The nearest folder that says which it holds decides."""
    said = (set(words(name)) & (MASK_WORDS | PICTURE_WORDS) for name in path.parts[-2::-1])
    return bool(next(filter(None, said), set()) & MASK_WORDS)


def _key(path: Path) -> tuple[Words, Words]:
    """What a picture and its mask share: their folders and name, less the words that mark them.

    >>> _key(Path("train/images/img_7.jpg")) == _key(Path("masks/train/7_mask.png"))
    True
    """
    marks = MASK_WORDS | PICTURE_WORDS | set(pictures.ENDINGS)
    folders, name = (
        tuple(word for word in words(text) if word not in marks)
        for text in (path.parent.as_posix(), path.stem)
    )
    return folders, name


def _matched(shown: list[Path], plain: list[Path], masks: list[Path]) -> list[Path | None]:
    """Each picture's mask. Their folders may differ only if no other picture has that name."""
    by_name: dict[Words, list[Path]] = defaultdict(list)
    by_key: dict[tuple[Words, Words], list[Path]] = defaultdict(list)
    for mask in masks:
        by_key[key := _key(mask)].append(mask)
        by_name[key[1]].append(mask)
    namesakes = Counter(_key(path)[1] for path in {*shown, *plain})
    matched = []
    for path in shown:
        key = _key(path)
        found = by_key[key] or (by_name[key[1]] if namesakes[key[1]] == 1 else [])
        found = found if len(found) < 2 else [p for p in found if p.stem == path.stem] or found
        if len(found) > 1:
            raise InputError(
                f"{path} has several masks: {listed(found, 3)}. Keep one, or give a table with a "
                "column of pictures and a column of masks."
            )
        matched.append(next(iter(found), None))
    return matched


def _with_masks(table: Table, target: str) -> Table:
    """Add each picture's mask, and what its folders say of the split and of groups."""
    home = (table.path if table.path.is_dir() else table.path.parent).resolve()
    cells = table.whole()
    named = as_text(cells[next(iter(table.known))])
    if target in table.names or named.str.starts_with(INLINE).any():
        return table
    located = map(Path, locate(named, cells[ROW], table.path))
    shown = [path.relative_to(home) if path.is_relative_to(home) else path for path in located]
    plain, masks = _sorted_out(home)
    if not any(matched := _matched(shown, plain, masks)):
        return table
    sides = [next((SIDES[w] for w in _key(p)[0] if w in SIDES), None) for p in shown]
    added = {target: [mask and mask.as_posix() for mask in matched]}
    if any(sides):  # test pictures without masks are no test
        added["split"] = [side if m else None for side, m in zip(sides, matched, strict=True)]
    if len({_key(path)[0] for path in shown}) > len(set(sides)):
        added["folder"] = [path.parent.as_posix() for path in shown]
    taken = set(map(name_key, table.names))
    cells = cells.with_columns(pl.Series(n, v) for n, v in added.items() if n not in taken)
    if spare := sorted(set(masks) - set(matched)):
        table.notes.add(f"Masks without a picture were not used: {listed(spare, 3)}.")
    known = table.known | {target: Column(kind="image")}
    return replace(table, names=cells.drop(ROW).columns, source=lambda: [cells], known=known)

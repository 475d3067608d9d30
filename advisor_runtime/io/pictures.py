"""Pictures as a table: from a folder for each class, or a file with a column of paths."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from advisor_runtime.columns.cells import ROW, as_text
from advisor_runtime.columns.reader import SIDES
from advisor_runtime.settings import Column, Settings, name_key
from advisor_runtime.utils.errors import InputError, listed

from .tables import WORKBOOKS, Table, open_table

ENDINGS = ("png", "jpg", "jpeg", "bmp", "gif", "tif", "tiff", "webp", "ppm", "pgm")
TABLES = (".csv", ".tsv", ".parquet", ".jsonl", *WORKBOOKS)
INLINE = "data:image/"  # a cell may hold the picture itself, as a data URL
NAMES_A_PICTURE = rf"(?i)^{INLINE}|\.({'|'.join(ENDINGS)})$"
NO_CLASS = ("unlabeled", "unlabelled", "images", "pictures")


def open_data(path: Path, settings: Settings) -> Table:
    """Open a table of paths, a folder that holds one, a folder of pictures, or one picture."""
    if path.is_dir():
        tables = [p for p in sorted(path.iterdir()) if p.suffix.lower() in TABLES and _shown(p)]
        # A table of predictions may have been written beside the pictures.
        opened = (open_table(p, settings) for p in tables if "prediction" not in p.stem)
        if len(found := [table for table in opened if picture_columns(table)]) > 1:
            several = listed(table.path.name for table in found)
            raise InputError(f"{path} holds several tables of pictures: {several}. Name one.")
        table = found[0] if found else _listing(path, pictures_in(path), settings)
    elif is_picture(path):
        table = _listing(path.parent, [path], settings)
    else:
        table = open_table(path, settings)
    if not (names := picture_columns(table)):
        raise InputError(
            f"No column of {path} names pictures, as in images/001.png. Add one, or give a folder "
            f"with a subfolder for each class. Columns: {listed(table.names, 40)}"
        )
    known = dict.fromkeys(names, Column(kind="image"))
    return replace(table, known=known, implies={"data_kind": "image"} | table.implies)


def picture_columns(table: Table) -> list[str]:
    """The columns whose cells name pictures."""
    return naming_pictures(next(table.batches()))


def naming_pictures(rows: pl.DataFrame) -> list[str]:
    """The same, for rows that are at hand."""
    cells = (as_text(column).drop_nulls() for column in rows.head(200).select(pl.col(pl.String)))
    return [c.name for c in cells if c.str.contains(NAMES_A_PICTURE).sum() > len(c) / 2]


def is_picture(path: Path) -> bool:
    """Whether a path is that of a picture file."""
    return path.suffix.lower()[1:] in ENDINGS and path.is_file()


def pictures_in(folder: Path) -> list[Path]:
    """Every picture under a folder, in order."""
    inside = sorted(filter(_shown, folder.glob("*")))
    below = [path for inner in inside if inner.is_dir() for path in pictures_in(inner)]
    return [*filter(is_picture, inside), *below]


def _shown(path: Path) -> bool:
    """False for what a system leaves behind, such as ._photo.jpg and __MACOSX."""
    return not path.name.startswith((".", "__", "~$"))


def _listing(folder: Path, paths: list[Path], settings: Settings) -> Table:
    """A row for each picture. Its folders give its class, and any side of the split."""
    if not paths:
        raise InputError(
            f"{folder} is a folder with no pictures in it ({listed(ENDINGS, 10, 'or')}). "
            "Give the path of a table file, or of a folder of pictures."
        )
    rows, paths = [], [path.relative_to(folder) for path in paths]
    outer = 0  # an archive wraps the classes in a folder of its own
    while all(len(p.parts) > outer + 2 and p.parts[outer] == paths[0].parts[outer] for p in paths):
        outer += 1
    for path in paths:
        folders = [name for name in path.parts[outer:-1] if name_key(name) not in NO_CLASS]
        side = folders.pop(0) if folders and name_key(folders[0]) in SIDES else None
        rows.append((path.as_posix(), next(iter(folders), None), side))
    image = next((n for n, c in settings.columns.items() if c.kind == "image"), "image")
    label = settings.target[0] if settings.target else "label"
    if len({image, label, "split"}) < 3:
        raise InputError(f"The pictures' folders give the target, so it cannot be called {label}.")
    schema = dict.fromkeys([image, label, "split"], pl.String)
    cells = pl.DataFrame(rows, schema=schema, orient="row")
    cells = cells.select(column.name for column in cells if column.count())
    implies = {"target": label} if label in cells.columns else {}
    if implies and cells[label].str.contains(r"^\d+$").all():  # numbered classes are no amounts
        implies["output"] = "category"
    return replace(Table.of(folder, cells, first_row=1), implies=implies)


def locate(cells: pl.Series, rows: pl.Series, source: Path | None) -> pl.Series:
    """Give each picture its full path. With no `source`, only data URLs are allowed."""
    if cells.null_count():
        blank = listed(rows.filter(cells.is_null()), 5)
        raise InputError(f"{cells.name} is blank in row {blank}. Name a picture, or drop the row.")
    inline = cells.str.starts_with(INLINE)
    if inline.all():
        return cells
    if source is None:
        raise InputError(f"{cells.name} must hold the picture itself, as in {INLINE}png;base64,...")
    names = cells.str.replace_all("\\", "/", literal=True)
    folder = _base(names.filter(~inline).head(20).to_list(), source, cells.name)
    paths = pl.Series(cells.name, [str(folder / name) for name in names])
    absent = ~inline & pl.Series(
        [not i and not Path(p).is_file() for i, p in zip(inline, paths, strict=True)]
    )
    if absent.any():
        named = (
            f"{p} (row {r})" for p, r in zip(paths.filter(absent), rows.filter(absent), strict=True)
        )
        raise InputError(f"These pictures do not exist: {listed(named, 3)}. Correct {cells.name}.")
    return cells.zip_with(inline, paths)


def _base(names: list[str], source: Path, column: str) -> Path:
    """Paths start from the table's folder; failing that, from a subfolder or the current one."""
    home = source.resolve() if source.is_dir() else source.resolve().parent
    inner = sorted(home.glob("*/"))
    usual = (name_key(column), f"{name_key(column)}s", name_key(source.stem), "images")
    ranked = [[home], *([p for p in inner if name_key(p.name) == n] for n in usual), inner]
    for folders in [*ranked, [Path.cwd()]]:
        if len(found := [f for f in folders if any((f / name).is_file() for name in names)]) > 1:
            raise InputError(
                f"{names[0]} could be in {listed((f.name for f in found), word='or')}. "
                f"Put the folder in {column}, as in {found[0].name}/{names[0]}."
            )
        if found:
            return found[0]
    return home


def files(path: Path, settings: Settings) -> list[Path]:
    """The table, if there is one, and every picture."""
    table = open_data(path, settings)
    cells = table.whole()
    located = (locate(as_text(cells[name]), cells[ROW], table.path) for name in table.known)
    return [
        table.path,
        *(Path(c) for column in located for c in column if not c.startswith(INLINE)),
    ]

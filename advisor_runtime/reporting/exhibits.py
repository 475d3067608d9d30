"""A report's tables and figures as files. They are cut from the page, so they cannot disagree."""

import csv
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from html import unescape
from itertools import chain, count
from pathlib import Path

import polars as pl

from advisor_runtime.io.writing import write_csv
from advisor_runtime.utils.files import staged, writing

FOLDER, INDEX = "publication", "index.csv"
HEADER = ["File", "Shows"]  # of the index
FILE = r"[a-z0-9-]+\.(csv|svg)"
PART = re.compile(r'<(h2|table|figure)(?: data-name="([^"]*)")?>(.*?)</\1>', re.S)


@dataclass(frozen=True)
class Exhibit:
    """A table's rows or a figure's SVG, with the file that it goes to."""

    file: str
    about: str
    content: list[list[str]] | str


@contextmanager
def exhibits(page: str, reports: Path, name: str = FOLDER) -> Iterator[None]:
    """Stage the files of a page. They replace those of the last one once the block succeeds.

    A page has files if any of its tables or figures has a name. The owner's own files stay.
    """
    folder, found = reports / name, list(_cut(page)) if ' data-name="' in page else []
    if found:
        listing = [HEADER, *([each.file, each.about] for each in found)]
        found.insert(0, Exhibit(INDEX, "", listing))
    earlier = _listed(folder / INDEX)
    with ExitStack() as stack:
        for each in found:
            scratch = stack.enter_context(staged(folder / each.file))
            with writing(folder / each.file):
                _write(each.content, scratch)
        yield
    for file in earlier - {each.file for each in found}:
        (folder / file).unlink(missing_ok=True)
    if earlier and not any(folder.iterdir()):
        folder.rmdir()


def restore_exhibits(report: Path) -> None:
    """Bring the files in line with a report that has been put back, or taken away."""
    with exhibits(report.read_text(encoding="utf-8") if report.exists() else "", report.parent):
        pass


def _cut(page: str) -> Iterator[Exhibit]:
    section, taken = "", {INDEX}
    prefix = "sample-" if '<p class="sample">' in page else ""
    for tag, name, inner in PART.findall(page):
        if tag == "h2":
            section = _text(inner)
            continue
        stem = prefix + ("-".join(re.findall("[a-z0-9]+", (name or section).lower()))[:60] or tag)
        ending = "csv" if tag == "table" else "svg"
        files = chain([f"{stem}.{ending}"], (f"{stem}-{at}.{ending}" for at in count(2)))
        taken.add(file := next(file for file in files if file not in taken))
        if tag == "table":
            rows = (re.findall("<t[hd].*?>(.*?)</t[hd]>", r, re.S) for r in inner.split("<tr>")[1:])
            yield Exhibit(file, section, [list(map(_text, row)) for row in rows])
        else:
            picture, _, caption = inner.rpartition("<figcaption>")
            yield Exhibit(file, f"{section}: {_text(caption)}", picture)


def _text(markup: str) -> str:
    return unescape(re.sub("<[^>]*>", "", markup))


def _write(content: list[list[str]] | str, path: Path) -> None:
    if isinstance(content, str):
        path.write_bytes(content.encode())
        return
    width = max(map(len, content))
    header, *rows = ([*row, *[""] * (width - len(row))] for row in content)
    names = [n if header.count(n) == 1 else f"{n} ({at + 1})" for at, n in enumerate(header)]
    cells = [[cell or None for cell in row] for row in rows]
    write_csv([pl.DataFrame(cells, dict.fromkeys(names, pl.String), orient="row")], path)


def _listed(index: Path) -> set[str]:
    """The files that the last report left."""
    if not index.is_file():
        return set()
    rows = list(csv.reader(index.read_text("utf-8-sig", "replace").splitlines()))
    names = {row[0] for row in rows if row and re.fullmatch(FILE, row[0])}
    return names | {INDEX} if rows[:1] == [HEADER] else set()

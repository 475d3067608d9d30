"""Putting a rendered project into a folder: whole or not at all, and over nobody's files."""

import json
import os
from contextlib import suppress
from pathlib import Path

from advisor_runtime.settings import SPEC_VERSION
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.files import replacing, writing
from advisor_runtime.utils.gitignore import IGNORE, with_rules

from .hosting import RECORD, holds_project, is_host
from .rendering import SPEC, Files


def record_text(files: Files, placed: dict[str, str]) -> str:
    """What was rendered and where it went, which is all that `update` needs to merge."""
    record = {"spec_version": SPEC_VERSION, "placed": placed, "files": files}
    return json.dumps(record, indent=1, sort_keys=True) + "\n"


def require_room(folder: Path, package: str | None = None) -> None:
    """Refuse a folder that already holds a project."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder for the project.")
    if holds_project(folder):
        raise InputError(
            f"{folder} already holds an advisor spec, so nothing was written. To change that "
            f"project, run `advisor update {folder}`. For another, give another folder or `name`."
        )
    if is_host(folder):  # the project gets a folder of its own
        return
    for name in filter(None, [SPEC, package, package and f"{package}.py"]):
        if (folder / name).exists():
            raise InputError(
                f"{folder} already has {name}, so nothing was written. Use a subfolder: "
                f"`advisor new {folder / 'ml'}`."
            )


def beside(folder: Path, name: str) -> str:
    """A free name next to someone else's file: README.md becomes README.advisor.md."""
    path, marks = Path(name), ""
    while (folder / (free := path.with_stem(path.stem + marks))).is_symlink() or (
        folder / free
    ).exists():
        marks += "_advisor" if path.suffix == ".py" else ".advisor"
    return free.as_posix()


def within(folder: Path, name: str) -> Path:
    """A file's path. A shared one lies above the project, whose folder may not exist yet."""
    return Path(os.path.normpath(folder.resolve() / name)) if name[:3] == "../" else folder / name


def place(folder: Path, files: Files, copies: dict[str, bytes]) -> dict[str, str]:
    """Write a new project. Returns the files that had to go beside someone else's."""
    placed = {n: free for n in files if n != IGNORE and (free := beside(folder, n)) != n}
    contents = {placed.get(name, name): text.encode() for name, text in files.items()}
    contents |= copies
    contents[RECORD] = record_text(files, placed).encode()
    contents[SPEC] = contents.pop(SPEC)  # last, so that a spec always means a whole project
    ignore = folder / IGNORE
    theirs = ignore.read_bytes() if IGNORE in files and ignore.exists() else None
    if theirs is not None:
        del contents[IGNORE]
    made: list[Path] = []
    try:
        for name, content in contents.items():
            _create(within(folder, name), content, made)
        if theirs is not None:
            with replacing(ignore) as scratch:
                scratch.write_bytes(with_rules(theirs, files[IGNORE]))
    except BaseException:
        for path in reversed(made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        raise
    return placed


def _create(path: Path, content: bytes, made: list[Path]) -> None:
    if not path.parent.is_dir():
        for folder in reversed([parent for parent in path.parents if not parent.is_dir()]):
            folder.mkdir()
            made.append(folder)
    with writing(path), path.open("xb") as file:
        made.append(path)
        file.write(content)

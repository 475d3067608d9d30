"""Telling one build of the library from another."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

RELEASE = "0.2.0"
FOLDER = Path(__file__).parents[1]


def version_of(files: Mapping[str, bytes]) -> str:
    """The release, and a digest that changes with any of some files."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + b"\0" + content.replace(b"\r\n", b"\n") + b"\0")
    return f"{RELEASE}+g{digest.hexdigest()[:10]}"


@cache
def runtime_files() -> dict[str, bytes]:
    """The library's source, by its path in an installation."""
    paths = sorted(FOLDER.rglob("*.py"))
    return {path.relative_to(FOLDER.parent).as_posix(): path.read_bytes() for path in paths}


@cache
def runtime_version() -> str:
    """The version that a saved model names."""
    return version_of(runtime_files())

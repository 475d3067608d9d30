"""Pointing at the owner's line when their code fails."""

import contextlib
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from .errors import InputError, no_room
from .version import FOLDER

_RUNTIME = str(FOLDER)


def place_of(filename: str, line: int | None) -> str:
    """A line as its owner would name it, such as `churn/models.py, line 12`."""
    return f"{'/'.join(Path(filename).parts[-2:])}, line {line}"


def caller() -> str:
    """The nearest line outside this library that led here."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith((_RUNTIME, "<string>")):
        frame = frame.f_back
    return place_of(frame.f_code.co_filename, frame.f_lineno)


def summary(error: BaseException) -> str:
    """An error's type, and the first paragraph of its message."""
    text = error.msg if isinstance(error, SyntaxError) else str(error).strip().split("\n\n")[0]
    return f"{type(error).__name__}: {text[:500]}"


def line_in(folder: Path, error: BaseException) -> str | None:
    """The line under a folder that raised an error, itself or in a library other than this."""
    if isinstance(error, SyntaxError) and folder in Path(error.filename or "").parents:
        return f"{place_of(error.filename or '', error.lineno)}\n    {(error.text or '').strip()}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename.startswith(_RUNTIME):
            return None
        if folder in Path(frame.filename).parents and "site-packages" not in frame.filename:
            return f"{place_of(frame.filename, frame.lineno)}\n    {frame.line}"
    return None


class OwnerError(InputError):
    """The owner's code failed. The error that it raised is the cause of this one."""


@contextlib.contextmanager
def blaming(place: str, what: str, hint: str = "") -> Iterator[None]:
    """Name the line that declared something, if running it fails."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        if no_room(error):
            raise
        raise OwnerError(f"{place}: {what} failed. {summary(error)}{hint}") from error

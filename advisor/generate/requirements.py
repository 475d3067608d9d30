"""Which starter files a project needs, and so which libraries: the import closure of its wiring."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from advisor.knowledge.locations import STARTER

# The starter is formatted by ruff, so a pattern finds its imports as surely as parsing does,
# in a tenth of the time. A test holds the two together.
IMPORT = re.compile(
    r"^ *(?:import (?P<module>[\w.]+)(?: as \w+)?(?: +#.*)?$"
    r"|from (?P<dots>\.*)(?P<source>[\w.]*) import (?P<names>\([^)]*\)|.+))",
    re.M,
)


def closure(main: str) -> tuple[dict[str, str], set[str]]:
    """Follow the imports of a `__main__.py`. Returns its files, and all else that they import."""
    files = {"__main__.py": main}
    libraries, waiting = set(), ["__main__.py"]
    tried = set(waiting)
    while waiting:
        path = PurePosixPath(waiting.pop())
        wanted = [str(folder / "__init__.py") for folder in path.parents]
        for match in IMPORT.finditer(files[str(path)]):
            if match["dots"]:
                wanted += _candidates(path, match)
            else:
                libraries.add((match["module"] or match["source"]).split(".")[0])
        for name in set(wanted) - tried:
            tried.add(name)
            if (source := STARTER / name).is_file():
                files[name] = source.read_text(encoding="utf-8")
                waiting.append(name)
    return dict(sorted(files.items())), libraries


def _candidates(path: PurePosixPath, match: re.Match[str]) -> Iterator[str]:
    """`from .a import b` may mean a.py, a/__init__.py, a/b.py or a/b/__init__.py."""
    folder = "/".join(
        [*path.parts[: -len(match["dots"])], *filter(None, match["source"].split("."))]
    )
    names = re.findall(r"(\w+)(?: as \w+)?", match["names"]) if (STARTER / folder).is_dir() else []
    for stem in filter(None, [folder, *(f"{folder}/{name}".lstrip("/") for name in names)]):
        yield from (f"{stem}.py", f"{stem}/__init__.py")

"""Projects inside someone's own Python project: a folder each, and one wheel for them all."""

import os
import shlex
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from advisor.spec.answers import Answers
from advisor.spec.naming import package_name
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.gitignore import IGNORE

from .wheel import NAME, STEM, own_wheel

PYPROJECT = "pyproject.toml"
RECORD = ".advisor/rendered.json"
# Python cannot import these names, so no build tool takes them for more of the host's packages.
PROJECTS, SHARED = "ml-projects", "ml-vendor"
COMMIT_WHEELS = f"# Commit these, whatever the rules above say.\n!/{STEM}-*.whl\n"
ADD = {"uv": "uv add", "poetry": "poetry add", "pdm": "pdm add"}
MAX_BYTES = 20_000_000  # of a file that may name a wheel


@dataclass(frozen=True)
class Host:
    """The folder with someone's own pyproject.toml, and the project's place below it."""

    root: Path
    place: Path

    @classmethod
    def around(cls, folder: Path) -> "Host | None":
        """The nearest one above a project, within its repository."""
        folder = folder.resolve()
        for inner, outer in zip([folder, *folder.parents], folder.parents, strict=False):
            if (inner / ".git").exists() or outer == Path.home():
                break
            if is_host(outer):
                own_clone = _settings(outer).get("project", {}).get("name") == NAME
                return None if own_clone else cls(outer, folder.relative_to(outer))
        return None

    @property
    def wheel(self) -> str:
        """This advisor's wheel, from the host's folder."""
        return f"{SHARED}/{own_wheel().name}"

    @property
    def up(self) -> str:
        """The way from the project to the host."""
        return "../" * len(self.place.parts)

    def missing(self) -> dict[str, bytes]:
        """What the shared folder still lacks, by its path from the project."""
        files = {self.wheel: own_wheel().packed, f"{SHARED}/{IGNORE}": COMMIT_WHEELS.encode}
        return {self.up + n: make() for n, make in files.items() if not (self.root / n).exists()}

    def add_command(self, libraries: list[str], wheel: bool) -> str:
        """The command that adds a project's dependencies, in the host's own build tool."""
        tools = _settings(self.root).get("tool", {})
        locked = (tool for tool in ADD if (self.root / f"{tool}.lock").exists())
        tool = next(locked, None) or next((t for t in reversed(ADD) if t in tools), "")
        needs = [f"./{self.wheel}", *libraries] if wheel else libraries
        return f"{ADD.get(tool, 'python -m pip install')} {shlex.join(needs)}"

    def steps(self, adding: str) -> list[str]:
        """From the current folder to the project's, ready to train."""
        here = [] if self.root == Path.cwd().resolve() else [f"cd {shlex.quote(str(self.root))}"]
        return [*here, adding, f"cd {shlex.quote(str(self.place))}  # with that environment active"]

    def older_wheels(self) -> dict[str, list[str]]:
        """Each other wheel in the shared folder, with the files that name it, bar the project's."""
        found = (path.name for path in sorted(self.root.glob(f"{SHARED}/{STEM}-*.whl")))
        if not (older := [name for name in found if name != own_wheel().name]):
            return {}
        others = (each for each in projects_under(self.root) if each != self.root / self.place)
        files = [*self.root.iterdir(), *self.root.glob(".github/**/*")]
        files += [*self.root.glob("requirements/*"), *(each / PYPROJECT for each in others)]
        texts = {path.relative_to(self.root).as_posix(): _content(path) for path in sorted(files)}
        return {name: [n for n, text in texts.items() if name.encode() in text] for name in older}

    def remarks(self, package: str) -> Iterator[str]:
        """What stands between the host and one environment for all of its projects."""
        for name, users in self.older_wheels().items():
            if users:
                yield (
                    f"{SHARED}/{name} is an older runtime, and stays while it is named in "
                    f"{', '.join(users)}. Run `advisor update` on each project, and add the "
                    "dependencies again."
                )
        for top in (self.root, self.root / "src"):
            if (top / package / "__init__.py").exists() or (top / f"{package}.py").exists():
                yield (
                    f"{top} has its own {package}, so one environment cannot import both. Run the "
                    "project from its folder, or make it again with --set name=ANOTHER."
                )


def is_host(folder: Path) -> bool:
    """Whether a folder is a Python project that the advisor did not make."""
    return (folder / PYPROJECT).is_file() and not holds_project(folder)


def holds_project(folder: Path) -> bool:
    """Whether a folder is one that the advisor made."""
    return (folder / RECORD).exists() or b"spec_version" in _content(folder / "spec.yaml")


def project_folder(folder: Path, answers: Answers) -> Path:
    """Where a new project goes. At the top of a host, its tests and spec would mix with theirs."""
    if not is_host(folder):
        return folder
    target = answers.get("target")
    target = target[0] if isinstance(target, list) and target else target
    name = answers.get("name") or (f"{target}_model" if target else "model")
    return folder / PROJECTS / package_name(str(name))


def only_project(folder: Path) -> Path:
    """The project that is meant by a folder, which may be its host's."""
    found = list(projects_under(folder)) if is_host(folder) else []
    if len(found) > 1:
        commands = "".join(f"\n  advisor update {shlex.quote(str(each))}" for each in found)
        raise InputError(f"{folder} holds several projects. Name one at a time:{commands}")
    return found[0] if found else folder


def projects_under(root: Path) -> Iterator[Path]:
    """The advisor's projects in and below a folder."""
    for folder, inner, files in os.walk(root):
        if is_project := holds_project(Path(folder)):
            yield Path(folder)
        closed = is_project or "pyvenv.cfg" in files
        inner[:] = [] if closed else sorted(n for n in inner if n[0] != "." and n != "node_modules")


def _settings(root: Path) -> dict[str, Any]:
    with suppress(ValueError):  # it is theirs to mend
        return tomllib.loads(_content(root / PYPROJECT).decode("utf-8-sig"))
    return {}


def _content(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size < MAX_BYTES:
            return path.read_bytes().replace(b"%2B", b"+")  # as a URL writes a version
    return b""

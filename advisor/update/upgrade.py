"""Turning a project of the first format, which held a copy of the framework, into a skeleton.

Nothing is removed before the archive has it, and the project runs at every step, so an upgrade that
was interrupted can be run again.
"""

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from advisor.generate.hosting import RECORD
from advisor.generate.rendering import SPEC, Files
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.files import replacing, write_text
from advisor_runtime.utils.gitignore import IGNORE, rule_for, with_rules

from .changes import Change, as_text, content_of
from .spec_merging import setup_of, without_setting

ARCHIVE = "archive/v1"
EDITS = f"{ARCHIVE}/edits.diff"
RULES = """# The project as it was before its upgrade. Data, models and reports stay out of git.
/data/
/models/
/reports/
.*.tmp
__pycache__/
"""
MOVED = ("models", "reports")
COPIED = (SPEC, RECORD, "pyproject.toml", "README.md", "tests", "checklists", "labels")
FIRST = ("/archived.py", "/__main__.py")  # once these are written, the archive is never refilled
# Files of the old package that work unchanged in the new one.
CARRIED = {
    "approaches/online/tutor.py": "environment.py",
    "approaches/online/heater.py": "environment.py",
}


def _files(folder: Path) -> Iterator[Path]:
    found = sorted(folder.rglob("*")) if folder.is_dir() else [folder]
    files = (path for path in found if path.is_file() and "__pycache__" not in path.parts)
    return (path for path in files if not _is_left_over(path))


def _is_left_over(path: Path) -> bool:
    """Whether an interrupted upgrade wrote a file, before it had switched."""
    if path.name == "archived.py":
        return b"run_if_in_use" in path.read_bytes()
    return path.match(".*.tmp")


@dataclass(frozen=True)
class Upgrade:
    """`rendered` holds the files as the earlier advisor wrote them, if they are on record."""

    folder: Path
    package: str
    rendered: Files

    @classmethod
    def due(cls, folder: Path, package: str, rendered: Files) -> "Upgrade | None":
        """The upgrade that a project needs, if any."""
        marker = f"{package}/core/commands.py"
        if marker not in rendered and (rendered or not (folder / marker).exists()):
            return None
        archive = folder / ARCHIVE
        if content_of(archive / IGNORE) != RULES.encode() and any(archive.glob("[!.]*")):
            raise InputError(
                f"{archive} is where the old code would go. Rename it, and run this again."
            )
        return cls(folder, package, rendered)

    @property
    def archive(self) -> Path:
        """Where the old project goes."""
        return self.folder / ARCHIVE

    @property
    def switched(self) -> bool:
        """Whether an interrupted run got as far as the new `__main__.py`, past the archive."""
        main = content_of(self.folder / self.package / "__main__.py")
        return self.archive.exists() and (main is None or b"advisor_runtime" in main)

    def _old_code(self) -> dict[str, bytes]:
        root = self.archive if self.switched else self.folder
        return {p.relative_to(root).as_posix(): p.read_bytes() for p in _files(root / self.package)}

    def _carried(self, new: Files) -> dict[str, str]:
        names = {f"{self.package}/{old}": f"{self.package}/{to}" for old, to in CARRIED.items()}
        old = self._old_code()
        return {
            name: to
            for name, to in names.items()
            if name in old and to in new and as_text(old[name]) != self.rendered.get(name)
        }

    def edits(self, new: Files) -> str:
        """What the owner changed in the old package and must port by hand, as a diff."""
        old, prefix = self._old_code(), f"{self.package}/"
        if not self.rendered:
            return f"{RECORD} is missing, so your edits in {prefix} cannot be told from the rest.\n"
        base = {
            name: text.encode() for name, text in self.rendered.items() if name.startswith(prefix)
        }
        names = sorted({*old, *base} - self._carried(new).keys())
        return "".join(Change(name, "", base.get(name), old.get(name)).diff() for name in names)

    def base(self) -> Files:
        """What to merge against. `setup.models` is then kept only if the owner changed it."""
        if SPEC not in self.rendered:
            return self.rendered
        theirs = setup_of(as_text((self.folder / SPEC).read_bytes())).get("models")
        if theirs == setup_of(self.rendered[SPEC]).get("models"):
            return self.rendered
        return self.rendered | {SPEC: without_setting(self.rendered[SPEC], "models")}

    def code_changes(self, new: Files) -> list[Change]:
        """Switch to the archive by `__main__.py`, write the skeleton, and then remove the rest."""
        old, prefix = self._old_code(), f"{self.package}/"
        code = {name: text.encode() for name, text in new.items() if name.startswith(prefix)}
        carried = {to: old[name] for name, to in self._carried(new).items()}
        changes = [
            Change(
                name, "carried over" if name in carried else "added", None, (code | carried)[name]
            )
            for name in sorted(code, key=lambda n: [not n.endswith(end) for end in FIRST])
            if content_of(self.folder / name) in (None, old.get(name))
        ]
        # A module that the owner added stays too, since their settings or tests may name it.
        gone = [n for n in old if n not in code and (n in self.rendered or not self.rendered)]
        gone.sort(key=lambda name: (not name.endswith("__main__.py"), "core/commands" in name))
        return changes + [Change(n, "", old[n], None) for n in gone if (self.folder / n).exists()]

    def fill_archive(self, new: Files, data: list[str]) -> None:
        """Copy all that the old project needs to run. `data` holds the paths in its spec."""
        if self.switched:
            return
        write_text(self.archive / IGNORE, RULES)
        rule_files = (path.name for path in self.folder.glob("*.yaml"))
        for name in dict.fromkeys([self.package, *COPIED, *rule_files, *MOVED]):
            for path in _files(self.folder / name):
                with replacing(self.archive / path.relative_to(self.folder)) as scratch:
                    shutil.copy2(path, scratch)
        if edits := self.edits(new):
            (self.folder / EDITS).write_bytes(edits.encode(errors="surrogateescape"))
        for name in data:
            self._link(name)

    def _link(self, name: str) -> None:
        """The archived spec stays as it was, so its relative paths need something to lead to."""
        above = self.archive.resolve().parent
        link = Path(os.path.normpath(self.archive.resolve() / name))
        target = self.folder.resolve() / name
        if link.is_relative_to(above) and target.exists():
            rule = rule_for(link.relative_to(above).as_posix())
            with replacing(above / IGNORE) as scratch:
                scratch.write_bytes(with_rules(content_of(above / IGNORE) or b"", rule))
            with suppress(OSError):  # it is there already, or links are not allowed
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(os.path.relpath(target, link.parent), target.is_dir())

    def clear_moved(self, data: list[str]) -> None:
        """Remove the old bytecode, and the models and reports that the archive now holds."""
        in_use = {path.resolve() for name in data for path in _files(self.folder / name)}
        for name in MOVED:
            for path in _files(self.folder / name):
                copy = self.archive / path.relative_to(self.folder)
                moved = copy.exists() and filecmp.cmp(path, copy, shallow=False)
                if moved and path.resolve() not in in_use:
                    path.unlink()
        package = self.folder / self.package
        for cache in list(package.rglob("__pycache__")):
            shutil.rmtree(cache, ignore_errors=True)
        for top in (*(self.folder / name for name in MOVED), package):
            for path in sorted([top, *top.rglob("*")], reverse=True):
                with suppress(OSError):  # only an empty folder goes
                    path.rmdir()

"""`advisor update`: bring a project to a new rendering without losing anyone's work."""

import difflib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from advisor.generate.hosting import RECORD, SHARED, Host
from advisor.generate.placing import beside, record_text, within
from advisor.generate.rendering import SPEC, Files
from advisor.generate.wheel import STEM
from advisor_runtime.settings import SPEC_VERSION
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.files import replacing
from advisor_runtime.utils.gitignore import IGNORE, with_rules
from advisor_runtime.utils.markdown import AGAIN

from .merging import merge_checklist, merge_text
from .spec_merging import merge_spec


@dataclass(frozen=True)
class Change:
    """What is to happen to one file. With `before` equal to `after`, it is only a remark."""

    name: str
    what: str
    before: bytes | None
    after: bytes | None
    conflict: bool = False

    def diff(self) -> str:
        """The change as a unified diff."""
        if self.name.endswith(".whl"):
            return ""
        old, new = (as_text(side or b"").splitlines(True) for side in (self.before, self.after))
        return "".join(difflib.unified_diff(old, new, f"a/{self.name}", f"b/{self.name}"))


def as_text(content: bytes) -> str:
    """A file's text, whatever its line ends."""
    text = content.decode(errors="surrogateescape")
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def _like(original: bytes, text: str) -> bytes:
    """Encode text with the line ends that the owner's file has."""
    if as_text(original) == text:
        return original
    return (text.replace("\n", "\r\n") if b"\r\n" in original else text).encode(
        errors="surrogateescape"
    )


def content_of(path: Path) -> bytes | None:
    """A file's bytes, if it exists."""
    return path.read_bytes() if path.exists() else None


def last_rendered(folder: Path) -> tuple[Files, dict[str, str]]:
    """The files as last rendered, and which of them were placed under another name."""
    path = folder / RECORD
    if not path.exists():
        return {}, {}
    try:
        record = json.loads(path.read_bytes())
        files, placed = dict(record["files"]), dict(record["placed"])
        if record["spec_version"] > SPEC_VERSION:
            raise InputError(f"{path} comes from a newer advisor. Upgrade the advisor.")
        for name in map(PurePosixPath, [*files, *placed.values()]):
            if name.is_absolute() or ".." in name.parts or "\\" in str(name) or ":" in str(name):
                raise ValueError(name)
        if not all(isinstance(text, str) for text in files.values()):
            raise TypeError
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{path} is damaged. Restore it from version control, or delete it: every file that "
            "differs from the new rendering is then treated as a conflict, and kept."
        ) from None
    return files, placed


def plan_update(
    folder: Path, new: Files, old: Files, placed: dict[str, str], apart: str | None = None
) -> list[Change]:
    """Work out every change, writing nothing. The record comes last, so a rerun can finish.

    Files whose names start with `apart` are recorded, but left to the caller.
    """
    placed = {name: path for name, path in placed.items() if name in new or name in old}
    changes = []
    for name in sorted({*old, *new}, key=lambda name: (name != SPEC, name)):
        if apart and name.startswith(apart):
            continue
        target = placed.get(name, name)
        changes += _file_changes(folder, name, target, old.get(name), new.get(name))
    record = record_text(new, {n: path for n, path in placed.items() if n in new})
    stored = content_of(folder / RECORD)
    changes.append(Change(RECORD, "", stored, _like(stored or b"", record)))
    return [
        change
        for change in changes
        if change.before != change.after or change.what.startswith("kept")
    ]


def plan_wheels(
    folder: Path, wheels: dict[str, bytes], changes: list[Change], host: Host | None
) -> list[Change]:
    """Add this advisor's wheel first, and remove any other that nothing will name."""
    planned = (change.after for change in changes if change.name == "pyproject.toml")
    required = next(planned, content_of(folder / "pyproject.toml")) or b""
    added = [Change(n, "added", None, c) for n, c in wheels.items() if not (folder / n).exists()]
    present = (path.relative_to(folder).as_posix() for path in folder.glob(f"vendor/{STEM}-*.whl"))
    unused = [name for name in present if name not in wheels and name.encode() not in required]
    if host:
        older = (name for name, users in host.older_wheels().items() if not users)
        unused += [f"{host.up}{SHARED}/{n}" for n in older if n.encode() not in required]
    return [*added, *changes, *(Change(name, "removed", b"", None) for name in sorted(unused))]


def _file_changes(
    folder: Path, name: str, target: str, base: str | None, ours: str | None
) -> list[Change]:
    content = content_of(folder / target)
    if content is None:
        wanted = ours is not None and base is None  # otherwise the owner deleted it
        return [Change(target, "added", None, ours.encode())] if wanted and ours is not None else []
    theirs = as_text(content)
    if ours is None:
        if theirs == base and name != IGNORE:
            return [Change(target, "removed", content, None)]
        return [
            Change(target, "kept: no longer needed, but it holds your edits", content, content)
        ] * (name != IGNORE)
    if name == IGNORE:  # no rule ever goes, since the file that it hides may still be there
        added = "".join(
            line for line in ours.splitlines(True) if line not in (base or "").splitlines(True)
        )
        return [Change(target, "updated", content, with_rules(content, added))]
    clashes: list[str] = []
    merged: str | None
    if name == SPEC:
        merged, clashes = merge_spec(base or ours, theirs, ours)
    elif base is None:
        merged = ours if theirs == ours else None
    else:
        merged = (merge_checklist if name.startswith("checklists/") else merge_text)(
            base, theirs, ours
        )
    changes = []
    if merged is not None:
        what = "updated" if theirs == base else "merged"
        if name.endswith(".md") and merged.count(AGAIN) > theirs.count(AGAIN):
            what += "; a ticked item now says something else, so confirm it again"
        changes.append(Change(target, what, content, _like(content, merged)))
    if merged is None or clashes:
        aside = f"{target}.new"
        if content_of(folder / aside) not in (None, ours.encode()):
            aside = beside(folder, aside)
        where = f" at {', '.join(clashes)}" if clashes else ""
        what = f"CONFLICT: your {target} stays as it is{where}; this is the advisor's version"
        changes.insert(0, Change(aside, what, None, ours.encode(), conflict=True))
    return changes


def apply(folder: Path, changes: list[Change]) -> None:
    """Make the changes, each file in one step."""
    for change in changes:
        path = within(folder, change.name)
        if change.after is None:
            path.unlink()
            with suppress(OSError):  # tidy the folders that this leaves empty
                for parent in Path(change.name).parents[:-1]:
                    (folder / parent).rmdir()
        elif change.after != change.before:
            with replacing(path) as scratch:
                scratch.write_bytes(change.after)

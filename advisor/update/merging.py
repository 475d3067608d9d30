"""Three-way merges of text, of checklists and of settings."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from advisor_runtime.utils.files import writing
from advisor_runtime.utils.markdown import AGAIN, ITEM, TICKS

RETIRED = "## No longer asked for\n\nThese were on the list once, and hold your marks or notes.\n\n"
# Lists in `setup` whose items are independent of each other.
SETS = (".exclude", ".keep", ".subgroups", ".sign_offs", ".models")
ABSENT: Any = object()


def merge_text(base: str, theirs: str, ours: str) -> str | None:
    """Join the owner's changes and ours, or return None if they touch the same lines."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if theirs.startswith(base) and base.endswith("\n"):
        return ours + theirs[len(base) :]
    if not (git := shutil.which("git")):
        return None
    with tempfile.TemporaryDirectory() as folder, writing(Path(folder)):
        paths = [Path(folder, name) for name in ("theirs", "base", "ours")]
        for path, text in zip(paths, (theirs, base, ours), strict=True):
            path.write_bytes(text.encode(errors="surrogateescape"))
        run = subprocess.run([git, "merge-file", "-p", *paths], capture_output=True, cwd=folder)
    return None if run.returncode else run.stdout.decode(errors="surrogateescape")


def _items(text: str) -> tuple[str, dict[str, tuple[str, str]]] | None:
    """Split a checklist into its opening and each item's mark and text; None if an id repeats."""
    found = list(ITEM.finditer(text))
    ends = [*(match.start() for match in found[1:]), len(text)]
    items = {
        match["id"]: (match["mark"], text[match.end("mark") : end].rstrip("\n") + "\n")
        for match, end in zip(found, ends, strict=False)
    }
    opening = text[: found[0].start()] if found else text
    return (opening, items) if len(items) == len(found) else None


def merge_checklist(base: str, theirs: str, ours: str) -> str | None:
    """Merge item by item, so that ticks and notes follow their id wherever it moves."""
    if ours == base or theirs == base:
        return merge_text(base, theirs, ours)
    parts = [_items(text.replace(RETIRED, "")) for text in (base, theirs, ours)]
    if parts[0] is None or parts[1] is None or parts[2] is None:
        return merge_text(base, theirs, ours)
    (base_top, old), (their_top, mine), (our_top, new) = parts[0], parts[1], parts[2]
    merged = [merge_text(base_top, their_top, our_top)]
    for name, (mark, text) in new.items():
        if name in old and name not in mine:
            continue  # the owner deleted it
        their_mark, their_text = mine.get(name, (mark, text))
        body = _merge_item(old[name][1], their_text, text) if name in old else their_text
        untouched = their_mark in (" ", "auto")
        if body and name in old and their_mark.strip().lower() in TICKS and AGAIN not in body:
            body += _doubt(old[name][1], text)
        merged.append(body and f"- [{mark if untouched else their_mark}{body}\n")
    others = {
        name: item for name, item in mine.items() if name not in new and item != old.get(name)
    }
    retired = [
        name for name in others if name in old or f"`{name}`" in theirs.partition(RETIRED)[2]
    ]
    merged += [f"- [{''.join(others[name])}\n" for name in others if name not in retired]
    merged += [RETIRED] * bool(retired) + [f"- [{''.join(others[name])}\n" for name in retired]
    return None if None in merged else "".join(filter(None, merged)).rstrip("\n") + "\n"


def _doubt(old: str, new: str) -> str:
    """A tick for one column or cost says nothing of another, so it gets a note until confirmed."""
    before, after = (text.split("\n")[0].partition("**")[2].rstrip("*") for text in (old, new))
    named, still = (re.findall(r"`.+?`|\d+(?:\.\d+)?", title) for title in (before, after))
    return f"  - {AGAIN} It was ticked as: {before}\n" if named and named != still else ""


def _merge_item(base: str, theirs: str, ours: str) -> str | None:
    """Lines that the owner added always survive; only a rewording on both sides can conflict."""
    added = [line for line in theirs.splitlines(keepends=True) if line not in base.splitlines(True)]
    if ours != base and set(base.splitlines()) <= set(theirs.splitlines()):
        return ours + "".join(added)
    return merge_text(base, theirs, ours)


def merge_values(base: Any, theirs: Any, ours: Any, conflicts: list[str], path: str) -> Any:
    """Merge settings key by key and lists item by item. On a conflict the owner's value stays."""
    if _same(theirs, base) or _same(theirs, ours):
        return ours
    if _same(ours, base):
        return theirs
    if isinstance(theirs, dict) and isinstance(ours, dict):
        base = base if isinstance(base, dict) else {}
        merged = {
            key: merge_values(
                base.get(key, ABSENT),
                theirs.get(key, ABSENT),
                ours.get(key, ABSENT),
                conflicts,
                f"{path}.{key}",
            )
            for key in {**ours, **theirs}
        }
        return {key: value for key, value in merged.items() if value is not ABSENT}
    if isinstance(theirs, list) and isinstance(ours, list) and path.endswith(SETS):
        base = base if isinstance(base, list) else []
        kept = [item for item in ours if item in theirs or item not in base]
        return kept + [item for item in theirs if item not in base and item not in kept]
    conflicts.append(path)
    return theirs


def _same(first: Any, second: Any) -> bool:
    """Compare values of which one may have been read back as text."""
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_same(first[k], second[k]) for k in first)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_same, first, second))
    if isinstance(first, bool) or isinstance(second, bool):
        return str(first).lower() == str(second).lower()
    return str(first) == str(second)

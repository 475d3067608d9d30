"""Merging spec.yaml: the owner's settings, own keys and comments all survive."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from advisor.spec.document import HEADINGS, spec_text
from advisor_runtime.utils import yaml_text

from .merging import merge_values

Path = tuple[str, ...]


def merge_spec(base: str, theirs: str, ours: str) -> tuple[str, list[str]]:
    """Return the merged text, and the settings that both sides changed."""
    if theirs in (base, ours):
        return ours, []
    old, mine, new = (_values(text) for text in (base, theirs, ours))
    conflicts: list[str] = []
    setup = merge_values(old.get("setup"), mine.get("setup"), new["setup"], conflicts, "setup")
    merged = (
        new | {"setup": setup} | {k: v for k, v in mine.items() if k not in old and k not in new}
    )
    if merged == mine:
        return theirs, conflicts
    return _with_comments(spec_text(merged), list(_comments(theirs))), conflicts


def setup_of(text: str) -> dict[str, Any]:
    """The `setup` of a spec."""
    return dict(_values(text).get("setup") or {})


def without_setting(text: str, key: str) -> str:
    """A rendered spec, as if it had never held one key of `setup`."""
    values = _values(text)
    values["setup"].pop(key, None)
    return spec_text(values)


def _values(text: str) -> Any:
    """Read typed values, but let only plain numbers and true or false be anything but text."""

    def build(node: Any) -> Any:
        if isinstance(node, yaml.MappingNode):
            return {key.value: build(value) for key, value in node.value}
        if isinstance(node, yaml.SequenceNode):
            return [build(item) for item in node.value]
        if getattr(node, "style", None):
            return node.value
        if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+(e[-+]\d+)?)?", node.value):
            number = float(node.value) if "." in node.value else int(node.value)
            return number if str(number) == node.value or "e" in node.value else node.value
        plain = {"true": True, "false": False, "null": None, "~": None, "": None}
        return plain.get(node.value, node.value)

    return build(yaml.compose(text, yaml_text.LOADER))


def _key_lines(node: Any, path: Path = ()) -> Iterator[tuple[int, Path]]:
    """The line of every key that starts its own line."""
    if isinstance(node, yaml.MappingNode) and not node.flow_style:
        for key, value in node.value:
            yield key.start_mark.line, (*path, key.value)
            yield from _key_lines(value, (*path, key.value))


def _comments(text: str) -> Iterator[tuple[Path, str]]:
    """Each comment that the owner wrote, with the key that it stands beside or above."""
    lines = text.split("\n")
    for token in yaml.scan(text, yaml_text.LOADER):
        start, end = token.start_mark, token.end_mark
        if isinstance(token, yaml.ScalarToken) and start and end:  # a value may hold a #
            for at in range(start.line, min(end.line + 1, len(lines))):
                low = start.column if at == start.line else 0
                high = end.column if at == end.line else len(lines[at])
                lines[at] = lines[at][:low] + "x" * (high - low) + lines[at][high:]
    keys = list(_key_lines(yaml.compose(text, yaml_text.LOADER)))
    for at, line in enumerate(lines):
        before, mark, comment = line.partition("#")
        if mark and comment.strip() not in HEADINGS.values():
            above = [path for number, path in keys if number <= at][-1:]
            below = [path for number, path in keys if number > at][:1]
            yield ((above if before.strip() else below) or [()])[0], f"#{comment.rstrip()}"


def _with_comments(text: str, comments: list[tuple[Path, str]]) -> str:
    """Put each comment above its key or, if that is gone, above the nearest key around it."""
    lines = text.split("\n")
    places = {path: at for at, path in _key_lines(yaml.compose(text, yaml_text.LOADER))}
    above: dict[int, str] = {}
    for path, comment in comments:
        while path and path not in places:
            path = path[:-1]
        at = places.get(path, len(lines) - 1)
        above[at] = above.get(at, "") + "  " * max(len(path) - 1, 0) + comment + "\n"
    return "\n".join(above.get(at, "") + line for at, line in enumerate(lines))

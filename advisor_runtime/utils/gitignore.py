"""Keeping data out of git, wherever in the repository it lies."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .files import replacing

IGNORE = ".gitignore"
HEADING = "# Data that a project reads or writes."
NOT_DATA = (".py", ".yaml", ".yml", ".toml", ".md")
MANY = 20  # files of one type in one folder, which then share a rule


def rule_for(relative: str) -> str:
    r"""The rule for exactly one path.

    >>> print(rule_for("raw/my data[1].csv"))
    /raw/my\ data\[1].csv
    """
    return "/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", relative).replace("\n", "?")


def with_rules(existing: bytes, rules: str) -> bytes:
    """Add the ignore rules that a file lacks, in its own style of line ending."""
    present = set(existing.splitlines())
    lines = rules.encode(errors="surrogateescape").splitlines()
    new = [rule for rule in dict.fromkeys(lines) if rule and rule not in present]
    if all(rule.startswith(b"#") for rule in new):
        return existing
    end = b"\r\n" if b"\r\n" in existing else b"\n"
    gap = end * (2 - existing.endswith(b"\n")) if existing else b""
    return existing + gap + end.join(new) + end


def keep_out_of_git(root: Path, paths: Iterable[Path]) -> None:
    """Have git ignore data files and folders, and the scratch files that writing them leaves.

    In a repository the rules go in its own `info/exclude`, so that a scheduled job changes no
    tracked file. Before there is one, they go in the project's .gitignore.
    """
    root = root.resolve()
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    places = {p for path in paths for p in (path.parent.resolve() / path.name, path.resolve())}
    inside = {path for path in places if path.is_relative_to(top)}  # a link, and its file
    inside = {p for p in map(_tidy, inside) if not root.is_relative_to(p) and _may_be_data(p)}
    alike = Counter((path.parent, path.suffix) for path in inside)
    rules = set()
    for path in inside:
        folder = "" if path.parent == top else rule_for(path.parent.relative_to(top).as_posix())
        many = path.suffix and alike[path.parent, path.suffix] > MANY
        name = rule_for(path.suffix if many else path.name)[1:]
        rules |= {f"{folder}/{'*' if many else ''}{name}", f"{folder}/.*.tmp"}
    with suppress(OSError):  # where nothing can be written, nothing can be committed either
        file = _exclude_file(top / ".git") if (top / ".git").exists() else root / IGNORE
        existing = file.read_bytes() if file.exists() else b""
        if (content := with_rules(existing, "\n".join([HEADING, *sorted(rules)]))) != existing:
            with replacing(file) as scratch:
                scratch.write_bytes(content)


def _tidy(path: Path) -> Path:
    return path.resolve() if path.name in ("", "..") else path


def _may_be_data(path: Path) -> bool:
    """A slip such as `-o spec.yaml` must not hide the project's own files."""
    return path.suffix not in NOT_DATA and not (path.is_dir() and any(path.glob("*.py")))


def _exclude_file(git: Path) -> Path:
    if git.is_file():  # a worktree or a submodule, which says where its repository is
        git = git.parent / git.read_text(encoding="utf-8").removeprefix("gitdir:").strip()
    if (common := git / "commondir").is_file():
        git /= common.read_text(encoding="utf-8").strip()
    return git / "info" / "exclude"

"""Reading the owner's rules.yaml: lists of entries, each with an `if` and a `then`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import polars as pl

from advisor_runtime.columns.conditions import Condition, holds, parse_conditions
from advisor_runtime.data.dataset import Data
from advisor_runtime.utils import yaml_text
from advisor_runtime.utils.arrays import Mask
from advisor_runtime.utils.errors import InputError, did_you_mean, listed

FILE = "rules.yaml"
T = TypeVar("T")


@dataclass(frozen=True)
class Rule:
    """Holds when all the conditions of any one of its alternatives do."""

    alternatives: list[list[Condition]]

    def __str__(self) -> str:
        return ", or ".join(" and ".join(map(str, each)) for each in self.alternatives)

    def holds(self, table: pl.DataFrame) -> Mask:
        """Test each row."""
        return np.asarray(np.any([holds(each, table) for each in self.alternatives], axis=0))


def where(entry: yaml_text.Mapping, key: str) -> str:
    """The file and line of a key, or of the entry that lacks it."""
    return f"{FILE}, line {entry.lines.get(key, min(entry.lines.values(), default=1))}"


def read_file(root: Path, sections: Sequence[str]) -> yaml_text.Mapping:
    """Read the file, which may be absent or hold only comments."""
    path = root / FILE
    document = yaml_text.parse(yaml_text.read_text(path) if path.exists() else "", FILE)
    only_keys(document, sections)
    return document


def only_keys(entry: yaml_text.Mapping, keys: Sequence[str]) -> None:
    """Refuse a misspelt key, which would otherwise drop a rule unseen."""
    for key in entry:
        if key not in keys:
            raise InputError(
                f'{where(entry, key)}: "{key}" is not a key here.{did_you_mean(key, keys)} '
                f"Use {listed(keys, word='or')}."
            )


def read_entries(
    document: yaml_text.Mapping, section: str, read: Callable[[yaml_text.Mapping], T]
) -> list[T]:
    """Read each entry of a section, and report the faults of all at once."""
    entries = document.get(section) or []
    if not isinstance(entries, list) or not all(isinstance(e, yaml_text.Mapping) for e in entries):
        raise InputError(
            f"{where(document, section)}: `{section}` must be a list. Start each rule with "
            "`- if:`, and put `then:` on the next line."
        )
    found, faults = [], []
    for entry in entries:
        try:
            found.append(read(entry))
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
    return found


def read_word(entry: yaml_text.Mapping, key: str, expected: str) -> str:
    """Read a value that must be one piece of text."""
    if not isinstance(word := entry.get(key), str) or not word.strip():
        raise InputError(f"{where(entry, key)}: `{key}` must give {expected}.")
    return word.strip()


def read_rule(entry: yaml_text.Mapping, data: Data) -> Rule:
    """Read an entry's `if`, and any `or` after it."""
    others = entry.get("or", [])
    texts = [("if", entry.get("if"))]
    texts += [("or", text) for text in (others if isinstance(others, list) else [others])]
    alternatives = []
    for key, text in texts:
        alternatives.append(parse_conditions(text, where(entry, key), data.columns))
        for condition in alternatives[-1]:
            require_input(condition.column, where(entry, key), data)
    return Rule(alternatives)


def require_input(column: str, place: str, data: Data) -> None:
    """A rule must not be a way round the guard against leaks."""
    if (changed := f"{column} (transformed)") in data.features:
        raise InputError(f'{place}: add_features changes {column}, so write "{changed}" here.')
    if column not in data.features:
        why = data.left_out.get(column, "it is the target, or has another job")
        raise InputError(
            f"{place}: {column} is not an input ({why}), so no rule may use it. Change the "
            "rule or, if the column is known in time, name it in `keep` and not in `exclude`."
        )

"""Who votes on a row: the rules in rules.yaml, labelling functions, and columns of votes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from inspect import isfunction
from operator import itemgetter

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys, as_text
from advisor_runtime.data.dataset import Data
from advisor_runtime.supervision import rule_files
from advisor_runtime.supervision.classes import Classes, revealed
from advisor_runtime.supervision.rule_files import Rule, where
from advisor_runtime.utils import yaml_text
from advisor_runtime.utils.blame import OwnerError, blaming, place_of
from advisor_runtime.utils.errors import InputError, did_you_mean, listed

from .label_models import Votes

LabellingFunction = Callable[[pl.DataFrame], pl.Expr | pl.Series]


@dataclass(frozen=True)
class Source:
    """Gives each row the name of a class, or null."""

    name: str
    words: Callable[[pl.DataFrame], pl.Series]


def _by_rule(rule: Rule, word: str, table: pl.DataFrame) -> pl.Series:
    return pl.Series([None, word]).gather(rule.holds(table).astype(int))


def _source_of(function: LabellingFunction, inputs: list[str]) -> Source:
    if not isfunction(function):
        raise OwnerError(
            f"LABELLING_FUNCTIONS holds a {type(function).__name__}. List the functions "
            "themselves, without calling them."
        )
    return Source(function.__name__, partial(_by_function, function, inputs))


def _by_function(function: LabellingFunction, inputs: list[str], table: pl.DataFrame) -> pl.Series:
    table, code = table.select(inputs), function.__code__
    hint = f"\nIt must give a class or null for each row, from the columns {listed(inputs, 20)}."
    with blaming(place_of(code.co_filename, code.co_firstlineno), function.__name__, hint):
        return table.with_columns(**{"(vote)": function(table.clone())})["(vote)"]


def _when_silent(others: list[Source], word: str, table: pl.DataFrame) -> pl.Series:
    spoken = np.any([as_text(each.words(table)).is_not_null() for each in others], axis=0)
    return pl.Series([word, None]).gather(spoken.astype(int))


def columns_of_votes(names: Sequence[str]) -> list[Source]:
    """Sources whose votes the table already holds."""
    return [Source(name, itemgetter(name)) for name in names]


def read_sources(
    data: Data,
    functions: Sequence[LabellingFunction],
    columns: Sequence[str],
    known: pl.Series,
    cased: bool,
) -> list[Source]:
    """Gather every source. Once two classes are `known`, a rule must vote for one of them."""
    document = rule_files.read_file(data.root, ["rules", "otherwise"])

    def read_class(entry: yaml_text.Mapping, key: str) -> str:
        word = rule_files.read_word(entry, key, "a class")
        classes = revealed(known, pl.Series([word]))
        keys = set(as_keys(classes, cased))
        if len(keys) > 1 and as_keys(pl.Series([word]), cased)[0] not in keys:
            names = sorted(classes.unique())
            raise InputError(
                f'{where(entry, key)}: "{word}" is not a class.{did_you_mean(word, names)} '
                f"Classes: {listed(names, 20)}. To add one, list it in `classes` in spec.yaml."
            )
        return word

    def read(entry: yaml_text.Mapping) -> Source:
        rule_files.only_keys(entry, ["if", "or", "then"])
        rule, word = rule_files.read_rule(entry, data), read_class(entry, "then")
        return Source(f"{rule}: {word}", partial(_by_rule, rule, word))

    sources = [
        *rule_files.read_entries(document, "rules", read),
        *(_source_of(function, data.features) for function in functions),
        *columns_of_votes(columns),
    ]
    if sources and document.get("otherwise"):
        word = read_class(document, "otherwise")
        sources = [*sources, Source(f"otherwise: {word}", partial(_when_silent, sources, word))]
    return sources


def cast_votes(sources: list[Source], classes: Classes, table: pl.DataFrame) -> Votes:
    """Ask every source about every row."""
    grid = np.column_stack([classes.of(source.words(table)) for source in sources])
    row, source = np.nonzero(~np.isnan(grid))
    shape = len(table), len(sources), len(classes.names)
    return Votes(row, source, grid[row, source].astype(np.int64), shape)

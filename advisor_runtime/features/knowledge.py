"""What experts know, as features: codes rolled up to their families, and facts that follow."""

import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import polars as pl
from pydantic import Field, ValidationError

from advisor_runtime.columns.cells import ROW, as_keys
from advisor_runtime.columns.conditions import Condition, holds, parse_conditions
from advisor_runtime.columns.lists import as_items
from advisor_runtime.data.dataset import MakeEncoder, Style
from advisor_runtime.io.tables import open_table
from advisor_runtime.settings import Column, Names, Schema, Settings, name_key
from advisor_runtime.utils import yaml_text
from advisor_runtime.utils.errors import InputError, did_you_mean

from .inputs import Inputs

MAX_DEPTH = 12


class RollUp(Schema):
    """Families of codes: their first few characters, or their ancestors in a table."""

    prefixes: list[int] = []
    hierarchy: str | None = None  # a file of two columns: code, parent


class Rule(Schema):
    """When the condition holds, the fact does."""

    when: Names = Field(alias="if")
    then: str


class Book(Schema):
    """The format of knowledge.yaml."""

    roll_up: dict[str, RollUp] | None = None
    facts: list[Rule] | None = None


@dataclass(frozen=True)
class Fact:
    """A value for the blank cells of a column, in the rows that meet some conditions."""

    conditions: list[Condition]
    column: str
    value: str | float

    def complete(self, table: pl.DataFrame) -> pl.DataFrame:
        """Fill blanks only: what was recorded is never overruled."""
        implied = pl.when(pl.Series(holds(self.conditions, table))).then(pl.lit(self.value))
        return table.with_columns(pl.coalesce(self.column, implied))


class KnowledgeEncoder:
    """Adds the derived columns, then leaves the rest to another encoder."""

    def __init__(
        self, path: Path, inner: MakeEncoder, features: dict[str, Column], style: Style
    ) -> None:
        self.features = dict(features)
        self.origins: dict[str, str] = {}  # derived column: the column that it comes from
        self.families: list[tuple[str, str, int | dict[str, str]]] = []
        self.facts: list[Fact] = []
        self.new_facts: list[str] = []
        document = yaml_text.load(path)
        try:
            book = Book.model_validate(document)
        except ValidationError as error:
            raise yaml_text.explain(error, document, str(path)) from None
        for name, roll_up in (book.roll_up or {}).items():
            self._add_families(name, roll_up, path, document["roll_up"].lines[name])
        for rule, raw in zip(book.facts or [], document.get("facts") or [], strict=True):
            self._add_fact(rule, f"{path}, line {raw.lines['if']}")
        self.inner = inner(self.features, style)

    def _add_families(self, written: str, roll_up: RollUp, path: Path, line: int) -> None:
        codes = {name_key(n): n for n, column in self.features.items() if column.kind == "category"}
        if (name := codes.get(name_key(written))) is None:
            raise InputError(
                f'{path}, line {line}: "{written}" is not an input column of codes.'
                f"{did_you_mean(written, codes.values())} Name it in `categories` in the spec."
            )
        levels: dict[str, int | dict[str, str]] = {f"first {n}": n for n in roll_up.prefixes}
        if roll_up.hierarchy:
            ancestors = _ancestors(path.parent / roll_up.hierarchy)
            levels |= {f"level {depth + 1}": level for depth, level in enumerate(ancestors)}
        for label, how in levels.items():
            self.families.append((f"{name} ({label})", name, how))
            separator = ";" if self.features[name].separator else None
            self.features[f"{name} ({label})"] = Column(kind="category", separator=separator)
            self.origins[f"{name} ({label})"] = name

    def _add_fact(self, rule: Rule, where: str) -> None:
        conditions = parse_conditions(rule.when, where, self.features)
        if not (stated := re.fullmatch(r"(.+?)(?:\s+is\s+|\s*=\s*)(.+)", rule.then.strip())):
            raise InputError(f"{where}: write `then` as COLUMN is VALUE, such as diabetes is yes.")
        if name_key(stated[1]) not in map(name_key, self.features):  # a fact that no column holds
            self.new_facts.append(stated[1])
            self.features[stated[1]] = Column(kind="category")
            self.origins[stated[1]] = self.origins.get(conditions[0].column, conditions[0].column)
        (fact, *more) = parse_conditions(rule.then, where, self.features)
        kind = self.features[fact.column].kind
        if more or fact.test != "is" or len(fact.values) > 1 or kind not in ("number", "category"):
            raise InputError(f"{where}: `then` must give one value to a number or a category.")
        value = fact.numbers[0] if kind == "number" else fact.values[0]
        self.facts.append(Fact(conditions, fact.column, value))

    def _enrich(self, table: pl.DataFrame) -> pl.DataFrame:
        table = table.with_columns(pl.lit(None, pl.String).alias(name) for name in self.new_facts)
        for family, name, how in self.families:
            if separator := self.features[name].separator:
                lists = as_items(table[name], separator).to_frame("code").with_row_index()
                codes = lists.explode("code", empty_as_null=True)
                codes = codes.with_columns(code=_rolled(codes["code"], how))
                rolled = codes.group_by("index", maintain_order=True).agg(
                    pl.col("code").str.join(";")
                )
                table = table.with_columns(rolled["code"].alias(family))
            else:
                table = table.with_columns(_rolled(table[name], how).alias(family))
        for fact in self.facts:  # in order, so that one rule can build on another
            table = fact.complete(table)
        return table

    def fit(self, table: pl.DataFrame) -> Self:
        """Fit the other encoder on the enriched rows."""
        inner = self.inner.fit(self._enrich(table))
        self.names, self.categorical = inner.names, inner.categorical
        self.sources = [self.origins.get(source, source) for source in inner.sources]
        self.spread = inner.spread
        return self

    def transform(self, table: pl.DataFrame) -> Any:
        """Encode rows. The knowledge is saved with the model, so `predict` applies the same."""
        return self.inner.transform(self._enrich(table))


def _rolled(codes: pl.Series, how: int | dict[str, str]) -> pl.Series:
    if isinstance(how, int):
        return _bare(codes).str.head(how)
    return _bare(codes).replace_strict(how, default=None, return_dtype=pl.String)


def _bare(codes: pl.Series) -> pl.Series:
    """E11.9 and e119 are one code."""
    return as_keys(codes).str.replace_all(r"[. ]", "")


def _ancestors(path: Path) -> list[dict[str, str]]:
    """For each depth below the top, every code's ancestor at that depth."""
    table = open_table(path, Settings()).whole().drop(ROW)
    if table.width < 2:
        raise InputError(f"{path} needs two columns: each code, then its parent.")
    pairs = (
        pl.DataFrame([_bare(column) for column in table.get_columns()[:2]]).drop_nulls().unique()
    )
    if len(twice := pairs.filter(pl.first().is_duplicated())):
        raise InputError(f"{path} gives the code {twice[0, 0]} two parents. Keep one.")
    parents: dict[str, str] = dict(pairs.iter_rows())
    levels: list[dict[str, str]] = [{} for _ in range(MAX_DEPTH)]
    for code in {*parents, *parents.values()}:
        line = [code]
        while line[0] in parents:
            line.insert(0, parents[line[0]])
            if len(line) > MAX_DEPTH:
                raise InputError(
                    f"{path}: the parents of {code} loop, or run over {MAX_DEPTH} deep."
                )
        for depth, ancestor in enumerate(line):
            levels[depth][code] = ancestor
    return [level for level in levels if level][:-1]  # the last level is the codes themselves


def with_knowledge(inputs: Inputs, path: Path) -> Inputs:
    """A kind of data, with the knowledge in a YAML file added to its encoders."""
    return replace(inputs, encoder=partial(KnowledgeEncoder, path, inputs.encoder))

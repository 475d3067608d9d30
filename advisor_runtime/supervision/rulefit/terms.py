"""The terms of a rule list: the experts' own, and those grown from the data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.models.boosting import lightgbm
from advisor_runtime.settings import find_columns
from advisor_runtime.supervision import rule_files
from advisor_runtime.supervision.rule_files import Rule, where
from advisor_runtime.utils import yaml_text
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

Origin = Literal["confirmatory", "optional", "data"]
Test = tuple[int, str, float]  # a column of the encoded table, an operator and a value
DIRECTIONS = {"higher": 1, "lower": -1}
LINEAR_SCALE = 0.4  # the spread of a typical rule, so that one penalty suits both kinds of term


@dataclass(frozen=True)
class ExpertTerm:
    """What an expert wrote: a rule or a numeric column, and which way it moves the outcome."""

    what: Rule | str
    direction: int
    origin: Origin
    place: str

    def __str__(self) -> str:
        return str(self.what) if isinstance(self.what, Rule) else f"more {self.what}"

    def values(self, table: pl.DataFrame) -> Floats:
        """1 where the rule holds, or the column's numbers."""
        if isinstance(self.what, Rule):
            return self.what.holds(table).astype(float)
        return table[self.what].cast(pl.Float64).to_numpy()


def read_expert_terms(data: Data) -> list[ExpertTerm]:
    """Read the experts' terms, confirmatory ones first."""
    origins: list[Origin] = ["confirmatory", "optional"]
    document = rule_files.read_file(data.root, origins)
    stated = []
    for origin in origins:

        def read(entry: yaml_text.Mapping, origin: Origin = origin) -> ExpertTerm:
            key = "more" if "more" in entry else "if"
            rule_files.only_keys(entry, ["more", "then"] if key == "more" else ["if", "or", "then"])
            what = _column(entry, data) if key == "more" else rule_files.read_rule(entry, data)
            if (then := str(entry.get("then")).lower()) not in DIRECTIONS:
                raise InputError(f"{where(entry, 'then')}: `then` must be higher or lower.")
            return ExpertTerm(what, DIRECTIONS[then], origin, where(entry, key))

        stated += rule_files.read_entries(document, origin, read)
    return stated


def _column(entry: yaml_text.Mapping, data: Data) -> str:
    name, place = rule_files.read_word(entry, "more", "one column"), where(entry, "more")
    try:
        (name,) = find_columns([name], data.columns, "`more`")
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    rule_files.require_input(name, place, data)
    if data.columns[name].kind != "number":
        raise InputError(f"{place}: {name} does not hold numbers. Write a rule with `if`.")
    return name


@dataclass(frozen=True)
class Inputs:
    """Rows in both the forms that terms read, each worked out once."""

    encoded: Floats
    stated: Floats

    @classmethod
    def of(cls, table: pl.DataFrame, encoder: Encoder, stated: list[ExpertTerm]) -> "Inputs":
        """Encode a table."""
        values = np.array([each.values(table) for each in stated]).reshape(-1, len(table) or 1)
        return cls(np.asfortranarray(encoder.transform(table)), values.T[: len(table)])

    def take(self, rows: NDArray[Any]) -> "Inputs":
        """Keep some rows."""
        return Inputs(np.asfortranarray(self.encoded[rows]), self.stated[rows])


@dataclass(frozen=True)
class ExpertRule:
    """The rule at a position among the stated terms."""

    at: int

    def __call__(self, inputs: Inputs) -> Floats:
        return inputs.stated[:, self.at]


@dataclass(frozen=True)
class DataRule:
    """A path through a tree. A blank number fails every comparison."""

    tests: tuple[Test, ...]

    def __call__(self, inputs: Inputs) -> NDArray[Any]:
        met = np.ones(len(inputs.encoded), dtype=bool)
        for column, operator, value in self.tests:
            cells = inputs.encoded[:, column]
            if operator.endswith("blank"):
                met &= np.isnan(cells) == (operator == "is blank")
            elif operator.startswith("is"):
                met &= (cells == value) == (operator == "is")
            else:
                met &= cells > value if operator == ">" else cells <= value
        return met


@dataclass(frozen=True)
class Line:
    """A number with its tails pulled in, and blanks read as the median."""

    column: int
    low: float
    median: float
    high: float
    scale: float

    def __call__(self, inputs: Inputs) -> Floats:
        cells = inputs.encoded[:, self.column].clip(self.low, self.high)
        return np.asarray(np.nan_to_num(cells - self.median) * self.scale)


Term = ExpertRule | DataRule | Line


def lines(x: Floats, categorical: list[int]) -> dict[int, Line]:
    """A linear term for each numeric column. One that never varies gets a scale of 0."""
    found = {}
    for at in sorted(set(range(x.shape[1])) - set(categorical)):
        cells = np.sort(x[~np.isnan(x[:, at]), at])
        cells = cells if len(cells) else np.zeros(1)
        low, median, high = cells[(np.array([0.025, 0.5, 0.975]) * len(cells)).astype(int)]
        if low == high:
            low, high = cells[0], cells[-1]
        spread = cells.clip(low, high).std() if low < high else np.inf
        found[at] = Line(at, low, median, high, LINEAR_SCALE / spread)
    return found


@dataclass(frozen=True)
class TreeRules:
    """Rule generation: boost small trees on small samples, and make a rule of each path."""

    trees: int = 80
    leaves: int = 4  # so a rule has at most three conditions
    learning_rate: float = 0.03
    min_support: float = 0.025  # the share of rows that a rule needs on each side

    def grow(
        self, x: Floats, y: Floats, categorical: list[int], objective: dict[str, Any], seed: int
    ) -> list[DataRule]:
        """The rules, shortest first."""
        params = objective | {
            "num_leaves": self.leaves,
            "learning_rate": self.learning_rate,
            "min_data_in_leaf": max(6, int(self.min_support * len(y) / 2)),
            "bagging_fraction": min(0.5, (100 + 6 * len(y) ** 0.5) / len(y)),
            "bagging_freq": 1,
            "max_bin": 31,
            "max_cat_to_onehot": 256,  # a split names one category, so that it can be read
            "seed": seed,
            "deterministic": True,
            "force_col_wise": True,
            "num_threads": 1,
            "verbosity": -1,
        }
        rows = lightgbm.Dataset(x, y, categorical_feature=categorical, params=params)
        trees = lightgbm.train(params, rows, self.trees).dump_model()["tree_info"]
        cuts = _Cuts(x)
        paths = {_tidy(path) for tree in trees for path in _paths(tree["tree_structure"], (), cuts)}
        return [DataRule(path) for path in sorted(paths, key=lambda path: (len(path), path))]


class _Cuts(dict[tuple[int, float], float]):
    """Moves each threshold to a round value that the data holds: 127 in place of 127.50000001."""

    def __init__(self, x: Floats) -> None:
        self.columns = [cells[~np.isnan(cells)] for cells in np.sort(x.T)]

    def __missing__(self, key: tuple[int, float]) -> float:
        cells = self.columns[key[0]]
        at = min(max(int(cells.searchsorted(key[1], "right")), 1), len(cells) - 1)
        below, above = float(cells[at - 1]), float(cells[at])
        slack = float(cells[3 * len(cells) // 4] - cells[len(cells) // 4]) / 50
        rounded = (round(below, digits) for digits in range(-6, 12))
        self[key] = next((r for r in rounded if below - slack <= r < above + slack), below)
        return self[key]


def _paths(node: Any, above: tuple[Test, ...], cuts: _Cuts) -> Iterator[tuple[Test, ...]]:
    if "split_feature" not in node:
        return
    column, value = node["split_feature"], float(node["threshold"])
    if node["decision_type"] == "==":
        operators = "is", "is not"
    elif value >= 1e300:  # LightGBM's way to part blanks from all numbers
        operators, value = ("is not blank", "is blank"), 0
    else:
        operators, value = ("<=", ">"), cuts[column, value]
    for side, operator in zip(("left_child", "right_child"), operators, strict=True):
        path = (*above, (column, operator, value))
        yield path
        yield from _paths(node[side], path, cuts)


def _tidy(path: tuple[Test, ...]) -> tuple[Test, ...]:
    """Drop tests that a later one implies, as `age > 50` does `age > 30`."""
    kept = [
        (column, operator, value)
        for at, (column, operator, value) in enumerate(path)
        if not any(
            later == column and (again == "is" or again == operator != "is not")
            for later, again, _ in path[at + 1 :]
        )
    ]
    return tuple(sorted(kept))


def distinct_rules(
    rules: list[DataRule], inputs: Inputs, taken: list[Floats], min_support: float
) -> list[DataRule]:
    """Drop rules that are too rare, or that part the rows as an earlier or `taken` one does."""

    def parting(values: NDArray[Any]) -> bytes:
        return np.packbits(values == values[0]).tobytes()

    seen, kept = set(map(parting, taken)), []
    for rule in rules:
        met = rule(inputs)
        support = np.count_nonzero(met) / len(met)
        if min_support < support < 1 - min_support and (key := parting(met)) not in seen:
            seen.add(key)
            kept.append(rule)
    return kept

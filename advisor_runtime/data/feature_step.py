"""Running the owner's `add_features`, the same way in training and wherever the model is used."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.columns.offsets import offsets_in
from advisor_runtime.settings import Column
from advisor_runtime.utils.blame import OwnerError, blaming, place_of
from advisor_runtime.utils.errors import InputError, listed

AddFeatures = Callable[[pl.DataFrame], pl.DataFrame]
DROPPED = "dropped by add_features"  # a reason in `Data.left_out`


def as_feature(cells: pl.Series) -> tuple[pl.Series, Column]:
    """A computed column in the form that the reader gives its kind. Infinity becomes a blank."""
    dtype = cells.dtype
    if isinstance(dtype, pl.Duration):
        cells, dtype = cells.dt.total_microseconds() / 1e6, pl.Float64()
    if dtype.is_numeric() or isinstance(dtype, pl.Boolean | pl.Null):
        numbers = cells.cast(pl.Float64)
        if not (finite := numbers.is_finite()).all():
            numbers = numbers.set(~finite.fill_null(False), None)
        return numbers, Column(kind="number")
    if isinstance(dtype, pl.Date | pl.Datetime):
        return cells.cast(pl.Datetime("us")), Column(kind="date")
    if isinstance(dtype, pl.String | pl.Categorical | pl.Enum):
        return cells.cast(pl.String), Column(kind="category")
    if isinstance(dtype, pl.Array):
        return cells.cast(pl.Array(pl.Float64, dtype.size)), Column(kind="vector", size=dtype.size)
    raise InputError(
        f"The feature {cells.name} has the type {dtype}. Make it a number, a boolean, a string, a "
        "date, a duration or an array of numbers."
    )


def does_nothing(function: AddFeatures) -> bool:
    """Whether it is still as rendered, with no name or constant to compute anything from."""
    code = function.__code__
    constants = {None, function.__doc__}
    return set(code.co_names) <= {"with_columns"} and constants.issuperset(code.co_consts)


def place_of_function(function: Callable[..., pl.DataFrame]) -> str:
    """Where the owner defined a function."""
    return place_of(function.__code__.co_filename, function.__code__.co_firstlineno)


def shown(table: pl.DataFrame, inputs: list[str]) -> pl.DataFrame:
    """What the function is given. Without the offsets, it could not tell the time between zones."""
    return table.select(*inputs, *offsets_in(table, inputs))


def run(function: AddFeatures, inputs: pl.DataFrame, hint: str = "") -> pl.DataFrame:
    """Call the function, and hold it to a row for each row."""
    place = place_of_function(function)
    with blaming(place, "add_features", hint):
        rows: object = function(inputs.clone())
    if not isinstance(rows, pl.DataFrame):
        raise OwnerError(
            f"{place}: add_features returned {type(rows).__module__.partition('.')[0]}'s "
            f"{type(rows).__name__}. Return a polars DataFrame, as pl.from_pandas or collect gives."
        )
    if len(rows) != len(inputs):
        raise OwnerError(
            f"{place}: add_features turned {len(inputs):,} rows into {len(rows):,}. Keep one for "
            "each: every row must get a prediction."
        )
    return rows


@dataclass(frozen=True)
class FeatureStep:
    """What it changed in training gets a new name, so running it on those rows again is safe."""

    function: AddFeatures
    inputs: list[str]
    outputs: dict[str, str]  # the name in the table: the name that the function gives it
    kept: list[str]  # unchanged in training, though a clip or a fill may yet change a new row
    # Of each category, by its key. A later file may write Gold as GOLD.
    spellings: dict[str, dict[str, str]]

    def __call__(self, table: pl.DataFrame) -> pl.DataFrame:
        inputs = shown(table, self.inputs).with_columns(
            _respelled(table[name], known) for name, known in self.spellings.items()
        )
        rows = run(self.function, inputs)
        if absent := [name for name in [*self.kept, *self.outputs.values()] if name not in rows]:
            raise OwnerError(
                f"{place_of_function(self.function)}: add_features gave {listed(absent)} for the "
                "training rows, but not for these. Make its columns the same for any rows."
            )
        changed = {name: name for name in self.kept if not rows[name].equals(inputs[name])}
        return table.with_columns(
            as_feature(rows[given])[0].alias(name)
            for name, given in (changed | self.outputs).items()
        )


def _respelled(cells: pl.Series, known: dict[str, str]) -> pl.Series:
    keys = as_keys(cells)
    return keys.replace_strict(known, default=cells, return_dtype=pl.String).alias(cells.name)

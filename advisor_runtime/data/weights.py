"""Row weights. Counts are unrolled into cases; sampling weights stay, and `Data` carries them."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.reader import Reader
from advisor_runtime.io.tables import Table
from advisor_runtime.settings import Settings, find_columns
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, UnclearError, listed
from advisor_runtime.utils.weights import effective_size, thinned

from .survey import Survey, survey

MAX_CASES = 1_000_000  # of more, a random sample is taken
MAX_COLUMNS, MAX_OUTCOMES = 15, 20  # nobody rolls up a wider table
MIN_EXPECTED = 5  # pairs of rows that chance would have made the same


def can_unroll(settings: Settings) -> bool:
    """Whether a row stands alone, and no other file or sheet refers to it by its number."""
    return settings.input == "table" and not settings.label_method and settings.together is None


def with_weights(table: Table, settings: Settings) -> Table:
    """Unroll counts. Sampling weights are checked, and rows that weigh nothing are dropped."""
    if not settings.weight:
        return table
    name, cells, weights = _read(table, settings)
    if settings.weight_kind == "counts":
        return _unrolled(table, name, cells, weights.astype(np.int64), settings)
    table.notes.add(
        f"Rows count by {name}, so models and scores are the population's. The "
        f"{np.count_nonzero(weights):,} rows say as much as {effective_size(weights):,.0f} of "
        "equal weight would (the effective sample size)."
    )
    return replace(table, source=lambda: [cells.filter(weights > 0)], pieces=[])


def as_cases(table: Table, settings: Settings) -> Table:
    """Rows that each stand for one case, for what takes no weights."""
    if settings.weight_kind != "sampling":
        return with_weights(table, settings)
    _, cells, weights = _read(table, settings)
    return replace(table, source=lambda: [cells[thinned(weights)]], pieces=[])


def _unrolled(
    table: Table, name: str, cells: pl.DataFrame, counts: Ints, settings: Settings
) -> Table:
    """Repeat each row as often as `weight` says, and make that column 1.

    A row's first copy keeps its number, so that a message can point at it.
    """
    total, most = int(counts.sum()), min(MAX_CASES, settings.max_rows or MAX_CASES)
    note = f"By {name}, the {len(cells):,} rows stand for {total:,} cases"
    if total > most:
        counts = np.random.default_rng(settings.seed).binomial(counts, 0.99 * most / total)
        note += f", of which a random {counts.sum():,} are used"
    table.notes.add(f"{note}. Each case counts as a row.")
    cells, last = cells.with_columns(pl.lit(1).cast(cells[name].dtype).alias(name)), cells[ROW][-1]
    copies = cells[np.repeat(np.arange(len(cells)), (counts - 1).clip(0))]
    copies = copies.with_columns(pl.int_range(last + 1, last + 1 + len(copies)).alias(ROW))
    cases = pl.concat([cells.filter(counts > 0), copies.cast({ROW: cells[ROW].dtype})])
    return replace(table, source=lambda: [cases], pieces=[])


def _read(table: Table, settings: Settings) -> tuple[str, pl.DataFrame, Floats]:
    """The column's name, all the table's cells, and each row's weight."""
    name, *others = find_columns(settings.weight or [], table.names, "`weight`")
    if others or not can_unroll(settings):
        raise InputError(
            "`weight` takes one column, in a table whose rows stand alone and whose labels are "
            "ordinary. Otherwise give each case a row of its own."
        )
    if settings.weight_kind is None:
        raise UnclearError(
            f"Does {name} count the cases that a row stands for, or is it a survey's sampling "
            "weight? Intervals differ widely between the two.",
            "weight_kind",
            ["counts", "sampling"],
        )
    cells, counts = table.whole(), settings.weight_kind == "counts"
    alone = replace(table, names=[name], source=lambda: [cells.select(ROW, name)], pieces=[])
    plain = Settings(decimal=settings.decimal, numbers=[name])
    values = Reader(cells, plain, table.separator).typed(survey(alone, plain).columns)[name]
    values = values.cast(pl.Float64, strict=False)
    sound = ((values >= 0) & ((values % 1 == 0) | (not counts))).fill_null(False)
    if not sound.all():
        raise InputError(
            f"{name} must hold {'a whole number of cases' if counts else 'a weight'}, from 0 up, "
            f"and does not in these rows: {listed(cells[ROW].filter(~sound))}. Correct them, or "
            "check `weight_kind`."
        )
    if not values.sum():
        raise InputError(f"{name} is 0 in every row, so there are no cases. Check `weight`.")
    return name, cells, values.to_numpy()


def require_not_rolled_up(seen: Survey, settings: Settings) -> None:
    """Ask about a table that lists each combination of inputs and outcome once, with a count."""
    rows = seen.sample.drop(ROW).select(pl.exclude(pl.Array, pl.List))
    target = settings.target[0] if len(settings.target) == 1 else ""
    if (
        settings.weight is not None
        or settings.records
        or not can_unroll(settings)
        or target not in rows.columns
    ):
        return
    if rows.width > MAX_COLUMNS or rows[target].n_unique() > MAX_OUTCOMES:
        return
    inputs = [name for name in rows.columns if name != target]
    # Row numbers and percentages stand beside the count, and are no part of the combination.
    keys = [name for name in inputs if rows[name].n_unique() <= len(rows) / 2]
    if len(inputs) - len(keys) > 3:
        return
    for name in inputs:
        others = [key for key in keys if key != name]
        if others and _could_count(rows[name]) and _each_outcome_once(rows, others, target):
            raise UnclearError(
                f"Each combination of {listed([*others, target])} occurs once, as in a rolled-up "
                f"table. Does {name} count the cases of each? If that is ignored, a rare "
                "combination counts as much as a common one.",
                "weight",
                [name, "none"],
            )


def _could_count(cells: pl.Series) -> bool:
    values = cells.drop_nulls()
    if not values.dtype.is_numeric() or values.n_unique() < 3:
        return False
    serial = values.n_unique() == len(values) and (values.sort().diff().drop_nulls() == 1).all()
    return not serial and ((values >= 0) & (values % 1 == 0)).all()


def _each_outcome_once(rows: pl.DataFrame, keys: list[str], target: str) -> bool:
    if rows.select(*keys, target).is_duplicated().any():
        return False
    sizes = rows.group_by(keys).len()["len"].to_numpy().astype(float)
    shares = rows[target].value_counts(normalize=True)[:, 1].to_numpy()
    return bool(sizes @ (sizes - 1) / 2 * (shares @ shares) >= MIN_EXPECTED)

"""Reading logged decisions, and refusing those that nothing can be learned from."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_keys, as_spelled, as_text, matched
from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.reporting.result import OuterFold
from advisor_runtime.settings import name_key
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError, did_you_mean, listed, notice

from .reading import require_choice, rows_where
from .settings import Rewarded

CHANCE_NAMES = ("propensity", "propensity_score", "pscore")
MAX_ACTIONS = 250
MAX_AMOUNTS = 30  # more fractional values than this are a quantity, and no list of choices


@dataclass(frozen=True)
class Logs:
    """Decisions as arrays. Rows in the same situation share a point, which saves much work."""

    points: pl.DataFrame
    at: Ints  # each row's point
    action: Ints  # a position in `names`
    reward: Floats
    chance: Floats | None
    names: list[str]

    @classmethod
    def of(cls, data: Data, columns: list[str], names: list[str], settings: Rewarded) -> "Logs":
        """Take the arrays from rows that `read_actions` has accepted."""
        table = data.table
        _, first, at = np.unique(
            as_codes(table, columns, data.cased), return_index=True, return_inverse=True
        )
        action = as_text(table[settings.action]).cast(pl.Enum(names)).to_physical()
        return cls(
            table[first].select(columns),
            at,
            action.cast(pl.Int64).to_numpy(),
            table[settings.reward].fill_null(0).to_numpy(),
            table[settings.propensity].to_numpy() if settings.propensity else None,
            names,
        )

    def take(self, rows: Ints) -> "Logs":
        """Keep some rows."""
        chance = None if self.chance is None else self.chance[rows]
        kept, at = np.unique(self.at[rows], return_inverse=True)
        return Logs(self.points[kept], at, self.action[rows], self.reward[rows], chance, self.names)

    def totals(self, values: Floats | None = None) -> Floats:
        """Sum some values, or count the rows, for each point and action."""
        shape = len(self.points), len(self.names)
        sums = np.bincount(self.at * shape[1] + self.action, values, shape[0] * shape[1])
        return sums.reshape(shape).astype(float)


def read_actions(data: Data, settings: Rewarded) -> tuple[Data, list[str]]:
    """Check the action, reward and propensity columns. Returns the rows and the actions' names."""
    action = data.table[settings.action]
    if action.has_nulls():
        raise InputError(
            f"{action.name} is blank in {rows_where(data, action.is_null())}. If doing nothing "
            "was the choice there, write it as an action such as `none`; otherwise remove them."
        )
    require_choice(action)
    count = action.n_unique()
    amounts = action.dtype.is_float() and count > MAX_AMOUNTS and (action % 1 != 0).any()
    if amounts or count > MAX_ACTIONS:
        raise InputError(
            f"{action.name} has {count:,} different values, too many to compare one by one. "
            "Group them into a few levels, such as none, low and high."
        )
    if settings.propensity:
        _require_chances(data, data.table[settings.propensity])
    if not action.dtype.is_numeric():
        action = as_spelled(action.cast(pl.String))
    table = data.table.with_columns(action, _rewards(data.table[settings.reward]))
    data = replace(data, table=table, features=_situation(data, settings))
    return data, as_text(action.unique().sort()).to_list()


def _situation(data: Data, settings: Rewarded) -> list[str]:
    """A logged chance gives the action away, and is not known when a new one is chosen."""
    chances = [name for name in data.features if name_key(name) in CHANCE_NAMES]
    if chances:
        notice(f"Left out: {listed(chances)}. If it is each action's chance, set `propensity`.")
    return [name for name in data.features if name not in (*chances, settings.split.time)]


def _rewards(cells: pl.Series) -> pl.Series:
    if not cells.dtype.is_numeric():
        keys = as_keys(cells)
        if not keys.drop_nulls().is_in(["yes", "no"]).all():
            raise InputError(
                f"{cells.name} holds {listed(cells.drop_nulls().unique().sort(), 4)}, but a reward "
                "must be a number, or yes and no. Give each outcome a number; higher is better."
            )
        cells = (keys == "yes").cast(pl.Float64)
    if cells.drop_nulls().n_unique() < 2:
        raise InputError(
            f"{cells.name} never varies, so no action can be told from another. If a blank means "
            f"no reward, set blank_is_no: [{cells.name}]; otherwise name another `reward`."
        )
    return cells


def _require_chances(data: Data, chance: pl.Series) -> None:
    fix = "Correct them, or leave `propensity` out to have the chances estimated."
    if not chance.dtype.is_numeric():
        raise InputError(f"The propensities in {chance.name} are not numbers. {fix}")
    for fault, rows, why in (
        ("zero", chance == 0, "An action that was taken cannot have had no chance."),
        ("blank", chance.is_null(), "Each row needs the chance that its action had."),
        ("outside 0 to 1", (chance < 0) | (chance > 1), "A chance of 25% is written 0.25."),
    ):
        if rows.any():
            where = rows_where(data, rows)
            raise InputError(f"The propensity in {chance.name} is {fault} in {where}. {why} {fix}")
    if (chance == 1).all():
        raise InputError(
            f"The propensity in {chance.name} is 1 in every row: the logged policy never "
            "explored, so the logs cannot show what other actions would earn. Choose at random "
            "in a share of cases, and log each choice's chance."
        )


def allowed(names: list[str], settings: Rewarded) -> Mask:
    """Mark the logged actions that a policy may take."""
    if not settings.allowed_actions:
        return np.ones(len(names), dtype=bool)
    if not (wanted := matched(settings.allowed_actions, names).drop_nulls().to_list()):
        raise InputError(
            "The logs hold none of `allowed_actions`, so none can be judged. "
            f"Choose from: {listed(names, 30)}"
        )
    return np.isin(names, wanted)


def never_logged(names: list[str], settings: Rewarded) -> list[str]:
    """A note for each allowed action that the logs lack, which may be a slip in its name."""
    wanted = pl.Series(settings.allowed_actions, dtype=pl.String)
    return [
        f'The allowed action "{name}" is not in the logs, so the policy never takes it.'
        + did_you_mean(name, names)
        for name in wanted.filter(matched(wanted, names).is_null())
    ]


def hold_out(data: Data, settings: Rewarded) -> tuple[Data, Data]:
    """Split once, so that the policy that is judged can ship unchanged."""
    once = settings.split.model_copy(update={"validation": "holdout"})
    # Many cases share a situation without being copies of each other.
    rows = replace(data, features=[])
    fold = splits.outer_folds(rows, settings.model_copy(update={"split": once}))[0]
    return data.take(fold.train), data.take(fold.test)


def trial(learn: Data, test: Data, choose: Callable[[pl.DataFrame], Ints]) -> OuterFold:
    """The split and the policy, in the form that the checks take."""
    sides = learn.table[ROW].to_numpy(), test.table[ROW].to_numpy()
    return OuterFold(*sides, lambda table: choose(table).astype(float))

"""Reading logged decisions, and refusing those that nothing can be learned from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys, as_spelled, as_text, matched
from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data
from advisor_runtime.settings import name_key
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError, did_you_mean, listed, notice

from .reading import require_choice, rows_where
from .settings import Rewarded

PROPENSITY_NAMES = ("propensity", "propensity_score", "pscore")
MAX_ACTIONS = 250
MAX_AMOUNTS = 30  # more fractional values than this are a quantity, and no list of choices


@dataclass(frozen=True)
class Logs:
    """Decisions as arrays. Rows in the same state share a point, which saves much work."""

    points: pl.DataFrame
    at: Ints  # each row's point
    action: Ints  # a position in `names`
    reward: Floats
    propensity: Floats | None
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
        propensity = None if self.propensity is None else self.propensity[rows]
        kept, at = np.unique(self.at[rows], return_inverse=True)
        points = self.points[kept]
        return Logs(points, at, self.action[rows], self.reward[rows], propensity, self.names)

    @staticmethod
    def joined(parts: Sequence["Logs"]) -> "Logs":
        """One after another. Each keeps its own points."""
        starts = np.cumsum([0, *(len(part.points) for part in parts[:-1])])
        logged = [part.propensity for part in parts if part.propensity is not None]
        return Logs(
            pl.concat(part.points for part in parts),
            np.concatenate([part.at + start for part, start in zip(parts, starts, strict=True)]),
            np.concatenate([part.action for part in parts]),
            np.concatenate([part.reward for part in parts]),
            np.concatenate(logged) if logged else None,
            parts[0].names,
        )

    def totals(self, values: Floats | None = None) -> Floats:
        """Sum some values, or count the rows, for each point and action."""
        shape = len(self.points), len(self.names)
        sums = np.bincount(self.at * shape[1] + self.action, values, shape[0] * shape[1])
        return sums.reshape(shape).astype(float)


def read_actions(data: Data, settings: Rewarded) -> Data:
    """Check the action, reward and propensity columns, and give each its final form."""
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
        _require_propensities(data, data.table[settings.propensity])
    if not action.dtype.is_numeric():
        action = as_spelled(action.cast(pl.String))
    table = data.table.with_columns(action, _rewards(data.table[settings.reward]))
    return replace(data, table=table, features=_state(data, settings))


def action_names(data: Data, settings: Rewarded) -> list[str]:
    """The actions that the logs hold."""
    return as_text(data.table[settings.action].unique().sort()).to_list()


def _state(data: Data, settings: Rewarded) -> list[str]:
    """A logged propensity gives the action away, and is not known when a new one is chosen."""
    found = [name for name in data.features if name_key(name) in PROPENSITY_NAMES]
    if found:
        notice(f"Left out: {listed(found)}. If it is each action's probability, set `propensity`.")
    return [name for name in data.features if name not in (*found, settings.split.time)]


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


def _require_propensities(data: Data, cells: pl.Series) -> None:
    fix = "Correct them, or leave `propensity` out to have them estimated."
    if not cells.dtype.is_numeric():
        raise InputError(f"The propensities in {cells.name} are not numbers. {fix}")
    for fault, rows, why in (
        ("zero", cells == 0, "An action that was taken cannot have been impossible."),
        ("blank", cells.is_null(), "Each row needs the probability that its action had."),
        ("outside 0 to 1", (cells < 0) | (cells > 1), "A probability of 25% is written 0.25."),
    ):
        if rows.any():
            where = rows_where(data, rows)
            raise InputError(f"The propensity in {cells.name} is {fault} in {where}. {why} {fix}")
    if (cells == 1).all():
        raise InputError(
            f"The propensity in {cells.name} is 1 in every row: the logged policy never "
            "explored, so the logs cannot show what other actions would earn. Choose at random "
            "in a share of cases, and log each choice's probability."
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

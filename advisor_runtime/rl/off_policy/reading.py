"""What any log of decisions must hold: a choice of actions, and steps in a known order."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_text
from advisor_runtime.columns.names import hints
from advisor_runtime.columns.reader import as_codes, times_in
from advisor_runtime.data.dataset import Data
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed

from .settings import Episodic, Rewarded

REPEATS_REWARD, DATE = "it repeats the reward", "a date, which never comes again"
MARKS_END, FROM_NEXT_STEP = "it marks the last step", "it is the next step's"
FEW_BLANKS = 0.05  # of the cases


def rows_where(data: Data, faulty: pl.Series) -> str:
    """Point to some rows of the file."""
    rows = data.table[ROW].filter(faulty).sort()
    return f"row{'s' * (len(rows) > 1)} {listed(rows, 3)}"


def require_choice(action: pl.Series) -> None:
    """Refuse logs in which nothing was ever chosen between."""
    taken = as_text(action.drop_nulls().unique())
    if len(taken) < 2:
        found = f"a single action, {taken[0]}" if len(taken) else "no action"
        raise InputError(
            f"{action.name} holds {found}, so the logs show nothing about any other. Add logs "
            "in which other actions were taken, or name another column as `action`."
        )


def require_known_blanks(earned: Floats, cases: int, noun: str, settings: Rewarded) -> None:
    """Where only gains are recorded, leaving out the blanks would average the successes alone."""
    blank, one_signed = cases - len(earned), (earned > 0).all() or (earned < 0).all()
    if one_signed and blank > FEW_BLANKS * cases and not settings.blank_reward_is_unknown:
        raise InputError(
            f"{blank:,} of {cases:,} {noun} have no {settings.reward}, and none has 0, so a blank "
            f"may mean no reward. If so, set blank_is_no: [{settings.reward}]. If their outcome is "
            "unknown, put `blank_reward_is_unknown: true` under `setup` in spec.yaml."
        )


def in_order(data: Data, settings: Episodic) -> Data:
    """Sort the rows by episode and step, or say why their order cannot be known."""
    if not settings.episode:
        return data
    table, name = data.table, settings.episode
    for column in filter(None, [name, settings.order]):
        if table[column].has_nulls():
            raise InputError(
                f"{column} is blank in {rows_where(data, table[column].is_null())}, so the "
                "episode order is unknown there. Fill it in, or remove those episodes."
            )
    episode = as_codes(table, [name], data.cased)
    if not settings.order:
        if episode.rle().len() > episode.n_unique():
            raise InputError(
                f"The logs have no episode order: the rows of one {name} are scattered through "
                "the file, and no column orders them. Name the step number or time as `time`."
            )
        return data
    keys = pl.DataFrame({"episode": episode, "time": times_in(table, settings.order)})
    if (tied := keys.is_duplicated()).any():
        raise InputError(
            f"The logs have no episode order: one {name} has the same {settings.order} in "
            f"{rows_where(data, tied)}. Remove any copies, or name a finer column as `time`."
        )
    return data.take(np.lexsort((keys["time"], keys["episode"])))


def number_steps(data: Data, episode: str) -> tuple[Ints, Ints]:
    """For rows in order: the episode of each, and its step in that episode, both from 0."""
    run = as_codes(data.table, [episode], data.cased).rle_id().cast(pl.Int64).to_numpy()
    return run, np.arange(len(run)) - np.searchsorted(run, run)


def before_the_action(data: Data, keep: list[str], episode: str | None, reward: str | None) -> Data:
    """Take out of the state whatever `keep` does not name and could not guide a new choice."""
    dropped = _looking_ahead(data, episode) if episode else {}
    if reward:
        known = data.take(data.table[reward].is_not_null().to_numpy())
        dropped |= {name: REPEATS_REWARD for name in data.features if _leaks(known, name, reward)}
    dropped |= dict.fromkeys(data.of_kind("date"), DATE)
    dropped = {name: why for name, why in dropped.items() if name not in keep}
    features = [name for name in data.features if name not in dropped]
    return replace(data, features=features, left_out=data.left_out | dropped)


def left_out_of_state(data: Data) -> list[str]:
    """A note on what `before_the_action` took out, if anything."""
    reasons = REPEATS_REWARD, DATE, MARKS_END, FROM_NEXT_STEP
    found = [f"{name} ({why})" for name, why in data.left_out.items() if why.startswith(reasons)]
    return [f"Left out of the state: {listed(found)}. `keep` overrules."] if found else []


def _leaks(data: Data, name: str, reward: str) -> bool:
    """Whether a column is zero just where the reward is."""
    if not data.table[name].dtype.is_numeric():
        return False
    paid, moved = (data.table[column].fill_null(0) != 0 for column in (reward, name))
    return min(paid.sum(), (~paid).sum()) >= 20 and (paid != moved).sum() <= len(data) / 500


def _looking_ahead(data: Data, episode: str) -> dict[str, str]:
    """The columns that tell of the next step, or that there is none."""
    goes_on = np.diff(number_steps(data, episode)[0], append=-1) == 0
    rows, ends, found = np.flatnonzero(goes_on), np.flatnonzero(~goes_on), {}
    if len(rows) < 20:
        return {}
    # Columns are looked up by their first values, since comparing every pair in full is slow.
    by_start = defaultdict(list)
    columns = [data.table[name] for name in data.of_kind("number", "category", "date", "text")]
    for other in columns:
        # Beside `previous_state`, the column that looks one step ahead is the present one.
        if not hints(other.name, "prev|previous|last|lag|prior"):
            by_start[other.dtype, *other[rows[:50] + 1]].append(other)
    for cells in columns:
        early = cells[rows]
        if early.n_unique() == 1 and cells[ends].ne_missing(early[0]).sum() > len(ends) / 5:
            found[cells.name] = MARKS_END
        for other in by_start[cells.dtype, *early[:50]]:
            if early.equals(other[rows + 1]) and not early.equals(other[rows]):
                found.setdefault(cells.name, f"{FROM_NEXT_STEP} {other.name}")
    return found

"""Made-up episodes that respect this project's safety bounds."""

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_numbers
from advisor_runtime.rl.off_policy.sample import episodes
from advisor_runtime.settings import name_key

from .settings import Bound, Settings


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up episodes, paid at the end for a level near zero, and steered at random."""
    count, length = 3_600, 2
    table, action, probability, level = episodes(settings, count, length, skill=0.5)
    reward = np.where(np.arange(len(table)) % length == length - 1, 3 - np.abs(level), 0)
    names = (settings.allowed_actions * 2 or ["0", "1"])[:2]
    bounds = settings.bounds
    table = table.with_columns(
        pl.Series(settings.action, names).gather(action),
        pl.Series(settings.reward, reward.round(2)),
        *([pl.Series(settings.propensity, probability)] if settings.propensity else []),
    )
    spelled = {name_key(name): name for name in table.columns}
    for key in dict.fromkeys(name_key(bound.column) for bound in bounds):
        own = [bound for bound in bounds if name_key(bound.column) == key]
        name = spelled.get(key, own[0].column)
        if name != settings.action or not settings.allowed_actions:
            values = table.get_column(name, default=pl.Series(name, probability))
            table = table.with_columns(_squeezed(values, own))
    return table


def _squeezed(cells: pl.Series, bounds: list[Bound]) -> pl.Series:
    """Move made-up numbers inside their bounds, keeping their order."""
    lows = [bound.limit for bound in bounds if ">" in bound.sign]
    highs = [bound.limit for bound in bounds if "<" in bound.sign]
    low = max(lows) if lows else min(highs) - 10
    high = min(highs) if highs else low + 10
    rank = as_numbers(cells.cast(pl.String).str.replace(",", ".")).rank("dense")
    return low + (high - low) * rank / (rank.n_unique() + 1)

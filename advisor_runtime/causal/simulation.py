"""Made-up rows in which the effect is known."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.settings import Column, name_key
from advisor_runtime.utils.arrays import Floats, Mask

from .settings import PLANTED, Settings

EFFECT = 2.0
EFFECT_ON_PROBABILITY = 0.3
STAND_INS = ["measure_1", "measure_2", "measure_3"]  # adjusted for until real columns are named


def sample_confounders(settings: Settings, rows: int) -> tuple[pl.DataFrame, Floats]:
    """Every column but the outcome, and a score that `adjust_for` fully reveals."""
    named = dict.fromkeys([*settings.adjust_for, PLANTED], Column(kind="number"))
    table, _ = sample_inputs(
        settings.model_copy(update={"columns": settings.columns or named}), rows
    )
    wanted = set(map(name_key, settings.adjust_for)) - set(map(name_key, settings.roles))
    score = np.zeros(rows)
    for name in [name for name in table.columns if name_key(name) in wanted][:3]:
        score += table[name].rank().fill_null(0).to_numpy()
    return table, (score - score.mean()) / (score.std() or 1)


def with_treatment(table: pl.DataFrame, settings: Settings, treated: Mask) -> pl.DataFrame:
    """Add the treatment, spelt as the settings expect it."""
    yes, no = [*settings.treated_value, "1"][0], [*settings.control_value, "0"][0]
    if yes == no:
        yes, no = (yes, "1") if settings.treated_value else ("0", no)
    return table.with_columns(pl.Series(settings.treatment, np.where(treated, yes, no)))


def with_outcome(
    table: pl.DataFrame, settings: Settings, untreated: Floats, treated: Mask, size: Floats
) -> pl.DataFrame:
    """Add an outcome that moves by `size` usual effects. NaN keeps a row out of the truth."""
    rng = np.random.default_rng(settings.seed + 2)
    planted = size * (EFFECT_ON_PROBABILITY if settings.positive else EFFECT)
    gain = np.nan_to_num(planted) * treated
    if settings.positive:
        yes = settings.positive[0].rstrip("*")
        happened = rng.random(len(table)) < 0.2 + 0.15 * np.tanh(untreated) + gain
        outcome = np.where(happened, yes, "1" if yes == "0" else "0")
    else:
        outcome = (20 + 3 * untreated + gain + rng.normal(size=len(table))).round(6).astype(str)
    truth = pl.lit(f"{np.nanmean(planted):.3f}").alias(PLANTED)
    return table.with_columns(pl.Series(settings.target[0], outcome), truth)

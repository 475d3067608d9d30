"""Positive-unlabeled learning: only some yeses are marked, and no row is a known no."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.comparison import NO_WORSE
from advisor_runtime.project.approach import Approach
from advisor_runtime.supervision.challengers import named_by
from advisor_runtime.supervision.side_file import marked_as_sample
from advisor_runtime.tasks.supervised.task import CHECKS
from advisor_runtime.utils.errors import InputError

from .estimators import PropensityPU, PUBagging, gives_risk
from .evaluation import PLAUSIBLE
from .review import add_commands
from .settings import Settings
from .task import PUClassifier


def applicable(challengers: Sequence[Candidate], settings: Settings) -> list[Candidate]:
    """The challengers that `methods` names. With `marked_by`, only a propensity model may ship."""
    named = named_by(settings.methods, challengers)
    named = [each for each in named if not isinstance(each.estimator, PropensityPU)]
    if settings.methods is None and settings.input == "text":  # trees do poorly on word counts
        named = [each for each in named if not isinstance(each.estimator, PUBagging)]
    if settings.marked_by:
        # The marks cannot tell a higher risk from keener marking, so this is taken on trust.
        named = [replace(each, deployable=False) for each in named]
        named += [each for each in challengers if isinstance(each.estimator, PropensityPU)]
    if not any(each.deployable and gives_risk(each) for each in named):
        needed = "PropensityPU, which `marked_by` needs" if settings.marked_by else "ElkanNoto"
        raise InputError(
            "No challenger that allows for unmarked yeses may ship. In train.py, and in `methods` "
            f"if that is set, list one such as {needed}."
        )
    return named


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows at the stated prevalence, or 2% if that is more, with half the yeses marked."""
    prevalence = max(settings.prevalence or 0.3, 0.02)
    categories = [*settings.categories, *(settings.marked_by or [])]
    shaped = settings.model_copy(update={"categories": categories})
    table, signal = sample_inputs(shaped, max(800, round(160 / prevalence)))
    rng = np.random.default_rng(settings.seed + 1)
    risk = 2 * signal + rng.logistic(size=len(table))
    marked = (risk > np.quantile(risk, 1 - prevalence)) & (rng.random(len(table)) < 0.5)
    yes = settings.positive[0].rstrip("*") if settings.positive else "yes"
    target = pl.when(pl.Series(marked)).then(pl.lit(yes)).alias(settings.target[0])
    return marked_as_sample(table.with_columns(target), settings.verified)


APPROACH = Approach(
    "positive_unlabeled",
    Settings,
    [*CHECKS, NO_WORSE, PLAUSIBLE],
    sample,
    PUClassifier.outputs,
    add_commands,
    explain=PUClassifier.explain,
)

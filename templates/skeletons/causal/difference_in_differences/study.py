"""The analysis plan of a difference-in-differences study. Fix it before you look at the outcome.

The treatment, the outcome (`target`), the unit (`split.group`), the period (`split.time`) and the
covariates (`adjust_for`) are in spec.yaml.
"""

from advisor_runtime import Data, Result
from advisor_runtime.causal.difference_in_differences import (
    Settings,
    before_and_after,
    event_study,
    imputation_estimator,
    parallel_trends,
    pooled_difference,
    read_panel,
    two_way_fixed_effects,
)
from advisor_runtime.causal.effect import report
from advisor_runtime.causal.panel import Panel
from advisor_runtime.utils.arrays import Mask

# The report lists them all, and the verdict names the first.
ASSUMPTIONS = [
    "Without the treatment, the treated units would have moved in step with the untreated ones "
    "(parallel trends). Earlier periods can refute that, but never prove it.",
    "Nothing else reached only the treated units at the same time.",
    "Nobody acted ahead of the start (no anticipation), and the untreated units were not affected "
    "(no spillover).",
]


def sample(panel: Panel) -> Mask:
    """The unit-periods to use. `since` counts from a unit's start, and is -inf if it has none."""
    # Never treated, or not yet. A unit that has stopped may still feel it, so is no control.
    controls = panel.since < 0  # < -1 allows for one period of anticipation
    treated = panel.treated  # & (panel.since < 4) keeps to the first four periods
    return controls | treated


def train(data: Data, settings: Settings) -> Result:
    """The estimand is the average effect on the treated (ATT), over their treated periods."""
    design = read_panel(data, settings, sample)
    # Unit and period effects are fitted on the controls alone, so staggered starts do no harm.
    effect = imputation_estimator(design)
    return report(
        effect,
        ASSUMPTIONS,
        beside=[pooled_difference(design), before_and_after(design), two_way_fixed_effects(design)],
        diagnostics=[event_study(design, periods=24), parallel_trends(design)],
    )

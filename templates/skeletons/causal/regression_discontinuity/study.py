"""The analysis plan of a regression discontinuity. Fix it before you look at the outcome.

The running variable, the cutoff, the outcome (`target`) and the covariates (`adjust_for`) are in
spec.yaml. The design is fuzzy if that names a `treatment` column, and otherwise sharp.
"""

from advisor_runtime import Data, Result
from advisor_runtime.causal.effect import difference_in_means, report
from advisor_runtime.causal.regression_discontinuity import (
    Bandwidth,
    Discontinuity,
    Settings,
    bandwidth_sensitivity,
    covariate_continuity,
    density_test,
    discontinuity_plot,
    first_stage,
    local_linear,
    mse_optimal_bandwidth,
    read_discontinuity,
)

# The report lists them all, and the verdict names the first.
ASSUMPTIONS = [
    "Nobody could steer their score to just the right side of the line (no manipulation), and "
    "nothing else changes at that same line.",
    "Without the treatment, the outcome would change smoothly with the score (continuity).",
    "Cases far from the line may gain more or less than this.",
]


def choose_bandwidth(design: Discontinuity) -> Bandwidth:
    """To fix it, in the running variable's units: return Bandwidth(main=5, bias=10)."""
    return mse_optimal_bandwidth(design)


def train(data: Data, settings: Settings) -> Result:
    """The estimand is the average effect at the cutoff."""
    design = read_discontinuity(data, settings)
    bandwidth = choose_bandwidth(design)
    # A triangular kernel, and a robust bias-corrected interval.
    effect = local_linear(design, bandwidth)
    return report(
        effect,
        ASSUMPTIONS,
        beside=[difference_in_means(design.study, "all the treated with all the untreated")],
        diagnostics=[
            discontinuity_plot(design, bandwidth),
            bandwidth_sensitivity(design, bandwidth, multiples=[0.5, 0.75, 1.5, 2], max_shift=3),
            density_test(design),
            covariate_continuity(design, bandwidth),
            first_stage(design, bandwidth, min_f=10),
        ],
    )

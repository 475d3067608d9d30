"""The candidate models. Any estimator or pipeline in scikit-survival's convention can join them.

That is, `fit(x, y)` takes a structured `y` with the fields `event` and `time`, and `predict` gives
a risk on any scale, higher for an earlier event. It is then calibrated into a survival curve.
With late entry `y` also has the field `entry`, and with competing events the field `competing`.
"""

from advisor_runtime import Candidate, TableEncoder
from advisor_runtime.models.ensemble import Blend
from advisor_runtime.models.imputed import MultiplyImputed
from advisor_runtime.tasks.survival.cox import CoxPH
from advisor_runtime.tasks.survival.models import BoostedCox, KaplanMeier, PiecewiseCox


def candidates(seed: int) -> list[Candidate]:
    """Simplest first. A later one is selected only if it is better by over one standard error.

    With no encoder, a candidate gets imputed, scaled, one-hot columns. A `grid` is tried in full,
    and a `path` for as long as the out-of-fold loss falls.
    """
    return [
        Candidate(
            "guess",
            KaplanMeier(),
            deployable=False,
            description="one Kaplan-Meier curve for everyone",
        ),
        Candidate(
            "cox",
            CoxPH(),
            path={"alpha": [300, 60, 10, 1]},
            interpretable=True,
            description="a Cox model",
        ),
        Candidate(
            "imputed",
            MultiplyImputed(imputations=5),  # by chained equations, inside each fold
            path={"alpha": [300, 60, 10]},
            interpretable=True,
            description="a Cox model with multiple imputation",
        ),
        Candidate(
            "curves",
            CoxPH(),
            encoder=TableEncoder("splines"),
            path={"alpha": [300, 60, 10, 1]},
            description="a Cox model with smooth curves",
        ),
        Candidate(
            "trees",
            BoostedCox(baseline_from="cox"),  # LightGBM, stopped early; it takes params={...}
            encoder=TableEncoder("ordinal"),
            description="boosted trees",
        ),
        Candidate(
            "blend",
            Blend(["curves", "trees"], weights=[0.5, 0.5]),
            description="an average of the curves and the trees",
        ),
        Candidate(
            "periods",
            PiecewiseCox(periods=4),  # the only one that does not assume proportional hazards
            path={"alpha": [60, 10, 1]},
            description="a Cox model whose ratios change over time",
        ),
    ]

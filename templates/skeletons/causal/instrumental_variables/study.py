"""The analysis plan of an instrumental variables study. Fix it before you look at the outcome.

The instrument, the treatment, the outcome (`target`) and the covariates (`adjust_for`) are in
spec.yaml. Both stages adjust for the covariates.
"""

from advisor_runtime import Data, Result
from advisor_runtime.causal.effect import difference_in_means, report
from advisor_runtime.causal.instrumental_variables import (
    Settings,
    first_stage,
    ordinary_least_squares,
    read_instrument,
    reduced_form,
    two_stage_least_squares,
)
from advisor_runtime.causal.study import Study, read_study
from advisor_runtime.causal.variables import read_dose


def assumptions(study: Study, instrument: str) -> list[str]:
    """The report lists them all, and the verdict names the first."""
    alike = f", among cases alike in {study.adjusted_for}" if study.adjusted_for else ""
    return [
        f"The only way that {instrument} affects {study.outcome.name} is through "
        f"{study.treatment.name} (the exclusion restriction). The data cannot confirm that.",
        f"Chance, or something as good, decided {instrument}{alike} (independence).",
        "The nudge pushes everyone whom it moves the same way (monotonicity).",
        "Those whom the nudge does not move may gain more or less than this.",
    ]


def train(data: Data, settings: Settings) -> Result:
    """The estimand is the local average treatment effect (LATE): that among the compliers."""
    instrument = read_instrument(data, settings)
    study = read_study(data, settings, read_dose(data, settings), needs=[instrument])
    # Its interval is Anderson and Rubin's, which holds even if the instrument is weak.
    effect = two_stage_least_squares(study, instrument)
    return report(
        effect,
        assumptions(study, instrument.name),
        beside=[
            difference_in_means(study, f"rows that differ in {settings.treatment}"),
            ordinary_least_squares(study),
        ],
        diagnostics=[first_stage(study, instrument, min_f=10), reduced_form(study, instrument)],
    )

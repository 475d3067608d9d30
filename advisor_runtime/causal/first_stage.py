"""The first stage: whether an instrument moves the treatment enough to learn from."""

from advisor_runtime.reporting.result import Check

from .inference import Estimate

MIN_F = 10
TOO_WEAK = (
    "It is not clear that {instrument} changes {treatment} at all, so this weak instrument "
    "leaves the interval without ends. Add rows, or find a stronger nudge."
)


def strong_enough(
    check: str, uptake: Estimate, instrument: str, treatment: str, min_f: float
) -> Check:
    """Below an F of 10 the interval still holds, but the estimate leans towards the naive one."""
    weak = uptake.strength < min_f
    strength = f"{uptake.strength:.1f}" if uptake.strength < 1_000 else "over 1,000"
    evidence = (
        f"The change in {treatment} from {instrument} is {uptake.score}. Its F statistic is "
        f"{strength}; under {min_f:g} is weak."
    )
    if weak:
        evidence += " Trust the interval, and not the single figure."
    return Check.of(check, not weak, evidence)

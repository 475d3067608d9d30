"""Whether a nudge moves the treatment enough to learn from."""

from advisor_runtime.reporting.result import Check

from .inference import Estimate

MIN_F = 10
TOO_WEAK = (
    "It is not clear that {nudge} changes {treatment} at all, so this weak instrument leaves the "
    "interval without ends. Add rows, or find a stronger nudge."
)


def strong_enough(check: str, uptake: Estimate, nudge: str, treatment: str) -> Check:
    """Below an F of 10 the interval still holds, but the estimate leans towards the naive one."""
    weak = uptake.strength < MIN_F
    strength = f"{uptake.strength:.1f}" if uptake.strength < 1_000 else "over 1,000"
    return Check.of(
        check,
        not weak,
        f"The change in {treatment} from {nudge} is {uptake.score}. Its F statistic is {strength}"
        f"; under {MIN_F} is weak." + " Trust the interval, and not the single figure." * weak,
    )

"""The paired comparison of two models on the same test rows."""

from dataclasses import dataclass

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.reporting.result import Check
from advisor_runtime.utils.arrays import Floats

BEATS_BASELINE, NO_WORSE = "beats-baseline", "no-worse-than-plain"
TOLERATED = 0.01  # choosing among near-equal candidates adds about this share of error by itself
_SAVED = Metric("", "", "", "higher", lambda theirs, ours, w: 1 - (w @ ours) / (w @ theirs))


@dataclass(frozen=True)
class Comparison:
    """A model's lead over a `rival`: in a metric or, with no `label`, as a share of its loss."""

    gain: Score  # higher is better, whichever way the metric goes
    rival: str  # in words, such as "the labelled rows alone"
    label: str | None = None

    @classmethod
    def by_metric(
        cls,
        resampler: Resampler,
        metric: Metric,
        y: Floats,
        ours: Floats,
        theirs: Floats,
        rival: str,
    ) -> "Comparison":
        """From each model's predictions."""
        return cls(resampler.gain(metric, y, ours, theirs), rival, metric.label)

    @classmethod
    def by_loss(
        cls, resampler: Resampler, ours: Floats, theirs: Floats, rival: str
    ) -> "Comparison":
        """From each model's loss on each row."""
        return cls(resampler.score(_SAVED, theirs, ours), rival)

    @property
    def better(self) -> bool:
        """Whether the whole interval favours our model."""
        return (self.gain.low or 0) > 0

    @property
    def worse(self) -> bool:
        """Whether the whole interval favours the rival."""
        return (self.gain.high or 0) < 0

    @property
    def percent(self) -> Score:
        """A share of loss, in percent."""
        value, low, high = (
            100 * (x or 0) for x in (self.gain.value, self.gain.low, self.gain.high)
        )
        return Score(value, "higher", low, high)

    def __str__(self) -> str:
        """Claim no more than the interval allows.

        >>> print(Comparison(Score(0.2, "higher", 0.1, 0.3), "the plain model"))
        clearly better (20% less error, from 10% to 30%)
        """
        value, low, high = self.gain.value, self.gain.low or 0, self.gain.high or 0
        if low == high == value == 0:
            return "the same"
        if self.label and self.worse:
            return f"clearly worse, by {Score(-value, 'higher', -high, -low)} in {self.label}"
        if self.label:
            verdict = "clearly better, by" if self.better else "not clearly better: its lead is"
            return f"{verdict} {self.gain} in {self.label}"
        if self.better:
            return f"clearly better ({value:.0%} less error, from {low:.0%} to {high:.0%})"
        if self.worse:
            return f"clearly worse ({-value:.0%} more error, from {-high:.0%} to {-low:.0%})"
        return f"not clearly different (from {-low:.0%} more error to {high:.0%} less)"

    def sentence(self, subject: str = "it") -> str:
        """The outcome in plain words."""
        return f"Against {self.rival}, {subject} is {self}."

    def superiority(self, check: str = BEATS_BASELINE) -> Check:
        """Pass only if our model is better beyond noise."""
        return Check.of(check, self.better, self.sentence("the model"))

    def non_inferiority(self) -> Check:
        """Fail if our model's loss is higher beyond noise, and by more than selection costs."""
        assert self.label is None, "the tolerance is a share of the loss"
        evidence = self.sentence("what the tests chose")
        if self.worse:
            evidence += f" That fails if the whole range is above {TOLERATED:.0%}."
        return Check.of(NO_WORSE, (self.gain.high or 0) >= -TOLERATED, evidence)

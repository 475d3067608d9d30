"""From off-policy estimates to a verdict, scores and checks. Without coverage, no claim."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Grid, Plot, Result, Section
from advisor_runtime.utils.arrays import Floats, Ints

from .estimators import Estimate
from .settings import Rewarded

CHECKS = ["split-disjoint", "logs-cover-policy", "beats-logged-policy", "estimates-agree"]
METHODS = {
    "doubly_robust": ("Doubly robust", "A model's forecast, corrected by reweighted results."),
    "ips": ("Inverse propensity", "Those results, scaled up. It can overshoot."),
    "snips": ("Self-normalised", "Results where the logs did as the policy would, averaged."),
    "wis": ("Weighted importance sampling", "Episodes that did as the policy would throughout."),
    "fqe": ("Fitted Q evaluation", "Pieces together single steps that did as the policy would."),
}


@dataclass(frozen=True)
class Evidence:
    """What the held-out logs say. The first estimate is the one that is reported."""

    unit: str  # "case" or "episode"
    shipped: str
    estimates: dict[str, Estimate]
    rivals: dict[str, Estimate]  # other policies, which never change what ships
    logged: Floats  # the reward that each unit really got
    resampler: Resampler

    def score(self, estimate: Estimate) -> Score:
        """The estimate with its interval."""
        if estimate.rough:
            return Score(float(estimate.values.mean()))
        score = self.resampler.mean(estimate.values, "higher")
        unusual = 1 - np.unique(self.logged, return_counts=True)[1].max() / len(self.logged)
        if score.low is None or score.high is None or unusual * estimate.effective >= 5:
            return score
        # Resampling cannot imagine a rare reward that never occurred, so add the rule of three.
        least, most = float(self.logged.min()), float(self.logged.max())
        slack = 3 * (most - least) / max(estimate.effective, 1)
        value, low, high = np.clip(
            [score.value, score.low - slack, score.high + slack], least, most
        )
        return Score(float(value), "higher", float(low), float(high))


def summarise(
    evidence: Evidence, settings: Rewarded, model: object, notes: list[str], mix: Section
) -> Result:
    """Put an approach's own notes after what every logged policy reports."""
    (method, best), unit = next(iter(evidence.estimates.items())), evidence.unit
    today = evidence.resampler.mean(evidence.logged, "higher")
    size = (
        f"The estimate comes from {len(best.values):,} {unit}s that the policy never learned from. "
        f"They are worth about {best.effective:,.0f} real trials of it (the effective sample size)."
    )
    unsound = best.fault(settings)
    result = Result(
        model=model,
        verdict=[*notes, _assumption(settings)],
        metrics={"logged_value": today, "effective_sample_size": Score(best.effective)}
        | {f"{n}_effective_size": Score(e.effective) for n, e in evidence.estimates.items()},
        headline=None,
        baselines={"logged": {"policy_value": today}},
        sections=[mix],
        checks=[Check.of("logs-cover-policy", not unsound, f"No: {unsound}." if unsound else size)],
        facts={
            "shipped": evidence.shipped,
            "estimator": METHODS[method][0],
            "held_out": f"{len(best.values):,} {unit}s",
        },
    )
    if not unsound:
        return _claim(result, evidence, settings, size)
    reason = f"The logs cannot show how good the policy is: {unsound}."
    advice = "No value is claimed, so do not act on it. Log more, or allow fewer actions."
    skipped = [Check.pending(name, "The logs do not cover the policy.") for name in CHECKS[2:]]
    return replace(
        result,
        verdict=[reason, advice, *result.verdict],
        no_headline_because=reason,
        checks=[*result.checks, *skipped],
    )


def _claim(result: Result, evidence: Evidence, settings: Rewarded, size: str) -> Result:
    best, today = next(iter(evidence.estimates.values())), result.metrics["logged_value"]
    scores, rivals = (
        {name: evidence.score(e) for name, e in estimates.items() if not e.fault(settings)}
        for estimates in (evidence.estimates, evidence.rivals)
    )
    value = evidence.score(best)
    gain = evidence.resampler.mean(best.values - evidence.logged, "higher")
    better = (gain.low or 0) > 0 and (value.low or 0) > (today.low or 0)
    worse = (gain.high or 0) < 0 and (value.high or 0) < (today.high or 0)
    how = "looks better" if better else "looks worse" if worse else "is not clearly better"
    opening = (
        f"The learned policy {how} than what was done in the logs: {settings.reward} would "
        f"average {value} per {evidence.unit}, against {figure(today.value)}."
    )
    firm = {name: score for name, score in scores.items() if score.low is not None}
    lows, highs = [s.low or 0 for s in firm.values()], [s.high or 0 for s in firm.values()]
    shown = "; ".join(f"{METHODS[name][0]} {score}" for name, score in firm.items())
    checks = [
        Check.of("beats-logged-policy", better, f"The estimated gain is {gain}."),
        Check.of("estimates-agree", max(lows) <= min(highs) + 1e-9, f"{shown}.")
        if len(firm) > 1
        else Check("estimates-agree", "skip", f"Only one method has enough evidence: {shown}."),
    ]
    ships = f"{evidence.shipped} (ships)"
    plot = plots.intervals(
        "What ships was chosen without these logs, so another may come out ahead by chance.",
        {"as logged": today, **rivals, ships: value},
        f"{settings.reward} per {evidence.unit} (higher is better), with 95% interval",
        mark=ships,
    )
    methods = [
        [METHODS[n][0], scores.get(n, "not covered"), f"{e.effective:,.0f}", METHODS[n][1]]
        for n, e in evidence.estimates.items()
    ]
    grid = Grid(["Method", "Value (95% interval)", "Effective sample", "How it works"], methods)
    return replace(
        result,
        verdict=[
            opening,
            *["Keep to what is done today until more logs show a gain."] * (not better),
            size,
            *result.verdict,
        ],
        metrics={"policy_value": value, "gain": gain} | scores | result.metrics,
        headline="policy_value",
        baselines=result.baselines | {name: {"policy_value": s} for name, s in rivals.items()},
        sections=[Section("How good is it?", [plot, grid]), *result.sections],
        checks=[*result.checks, *checks],
    )


def _assumption(settings: Rewarded) -> str:
    if settings.propensity:
        return "This is an estimate from logs, and trusts their propensities. Run a pilot first."
    return (
        "The chance of each logged action was estimated. That holds only if the columns "
        "record everything that swayed each choice, which the data cannot show. Run a pilot first."
    )


def action_mix(action: str, names: list[str], logged: Ints, chosen: Ints) -> Section:
    """Compare how often each action is taken. A choice of -1 is a hand-over."""
    labels = [*names, "hand over"]
    shares = [
        np.bincount(a % len(labels), minlength=len(labels)) / len(a) for a in (logged, chosen)
    ]
    shown = np.sort(np.argsort(-sum(shares))[: min(15, np.count_nonzero(sum(shares)))])

    def draw(axes: Any) -> None:
        for share, shift, label in zip(shares, (-0.2, 0.2), ("Logs", "Policy"), strict=True):
            axes.barh(np.arange(len(shown)) + shift, 100 * share[shown], 0.4, label=label)
        axes.set_yticks(range(len(shown)), [plots.short(labels[at]) for at in shown])
        axes.set(xlabel="% of held-out decisions", ylabel=plots.short(action, 14))
        axes.invert_yaxis()
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)

    changed = np.mean((chosen >= 0) & (chosen != logged))
    text = f"It would have acted differently in {changed:.0%} of the held-out decisions."
    plot = Plot("How often each of the commonest actions is taken.", draw, 1.4 + 0.35 * len(shown))
    return Section("What it does", [text, plot])

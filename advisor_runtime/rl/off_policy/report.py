"""From off-policy estimates to a verdict, scores and checks. Without coverage, no claim."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Section
from advisor_runtime.utils.arrays import Floats, Ints

from .estimators import Estimate
from .logs import Logs
from .policy import Policy
from .task import POLICY_VALUE, OffPolicyTask, policy_of

CHECKS = ["split-disjoint", "logs-cover-policy", "beats-logged-policy", "estimates-agree"]
VALUE, EFFECTIVE = POLICY_VALUE.name, "effective_sample_size"


@dataclass(frozen=True)
class Evaluation:
    """Off-policy evaluation on the held-out logs. The first estimate is the one reported."""

    cv: CrossValidation[OffPolicyTask]
    logs: Logs
    estimates: dict[str, Estimate]  # of the policy that ships, by estimator
    rivals: dict[str, Estimate]  # of other candidates, which never change what ships
    logged: Floats  # the reward that each case or episode really got
    resampler: Resampler

    @property
    def policy(self) -> Policy:
        """The one that ships."""
        return policy_of(self.cv.final.chosen)

    @cached_property
    def chosen(self) -> Ints:
        """What it would have done in each held-out decision."""
        return self.policy.choose(self.logs.points)[self.logs.at]

    @property
    def labels(self) -> dict[str, str]:
        """What a report calls each estimator."""
        return {each.name: each.label or each.name for each in self.cv.task.estimators}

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


def policy_value(test: Evaluation) -> Evidence:
    """The policy's value against that of the logs, if they cover it."""
    cv, (method, best) = test.cv, next(iter(test.estimates.items()))
    today, unit = test.resampler.mean(test.logged, "higher"), cv.task.unit
    size = (
        f"The estimate comes from {len(best.values):,} {unit}s that the policy never learned from. "
        f"They are worth about {best.effective:,.0f} real trials of it (the effective sample size)."
    )
    unsound = best.fault(cv.task.settings)
    sizes = {n: {EFFECTIVE: Score(test.rivals.get(n, best).effective)} for n in cv.names}
    coverage = Evidence(
        verdict=[size],
        metrics={"logged_value": today, EFFECTIVE: Score(best.effective)}
        | {f"{n}_effective_size": Score(e.effective) for n, e in test.estimates.items()},
        baselines={"logged": {VALUE: today}} | sizes,
        checks=[Check.of("logs-cover-policy", not unsound, f"No: {unsound}." if unsound else size)],
        facts={
            "shipped": cv.selected,
            "estimator": test.labels[method],
            "held_out": f"{len(best.values):,} {unit}s",
        },
        outer_folds=cv.outer_folds,
    )
    if not unsound:
        return _claim(coverage, test)
    reason = f"The logs cannot show how good the policy is: {unsound}."
    advice = "No value is claimed, so do not act on it. Log more, or allow fewer actions."
    skipped = [Check.pending(name, "The logs do not cover the policy.") for name in CHECKS[2:]]
    return replace(
        coverage,
        verdict=[reason, advice],
        no_headline_because=reason,
        checks=[*coverage.checks, *skipped],
    )


def _claim(coverage: Evidence, test: Evaluation) -> Evidence:
    settings, unit = test.cv.task.settings, test.cv.task.unit
    (method, best), today = next(iter(test.estimates.items())), coverage.metrics["logged_value"]
    scores, rivals = (
        {name: test.score(e) for name, e in estimates.items() if not e.fault(settings)}
        for estimates in (test.estimates, test.rivals)
    )
    value, gain = scores[method], test.resampler.mean(best.values - test.logged, "higher")
    lead = Comparison(gain, "what was done in the logs", POLICY_VALUE.label)
    # The value's own interval allows for rare rewards, which that of the gain does not.
    better = lead.better and (value.low or 0) > (today.low or 0)
    worse = lead.worse and (value.high or 0) < (today.high or 0)
    how = "looks better" if better else "looks worse" if worse else "is not clearly better"
    verdict = [
        f"The learned policy {how} than {lead.rival}: {settings.reward} would "
        f"average {value} per {unit}, against {figure(today.value)}."
    ]
    if not better:
        verdict.append("Keep to what is done today until more logs show a gain.")
    ships = f"{test.cv.selected} (ships)"
    plot = plots.intervals(
        "What ships was chosen without these logs, so another may come out ahead by luck.",
        {"as logged": today, **rivals, ships: value},
        f"{settings.reward} per {unit} (higher is better), with 95% interval",
        mark=ships,
    )
    meanings = {each.name: each.meaning for each in test.cv.task.estimators}
    methods = [
        [test.labels[n], scores.get(n, "not covered"), f"{e.effective:,.0f}", meanings[n]]
        for n, e in test.estimates.items()
    ]
    grid = Grid(["Method", "Value (95% interval)", "Effective sample", "How it works"], methods)
    valued = rivals | {test.cv.selected: value}
    beats = Check.of("beats-logged-policy", better, f"The estimated gain is {gain}.")
    return replace(
        coverage,
        verdict=[*verdict, *coverage.verdict],
        metrics={VALUE: value, "gain": gain} | scores | coverage.metrics,
        headline=VALUE,
        baselines=coverage.baselines
        | {name: {VALUE: score} | coverage.baselines[name] for name, score in valued.items()},
        sections=[Section("How good is it?", [plot, grid])],
        checks=[*coverage.checks, beats, _agreement(scores, test.labels)],
    )


def _agreement(scores: dict[str, Score], labels: dict[str, str]) -> Check:
    firm = {name: score for name, score in scores.items() if score.low is not None}
    shown = "; ".join(f"{labels[name]} {score}" for name, score in firm.items())
    if len(firm) < 2:
        return Check("estimates-agree", "skip", f"Only one method has enough evidence: {shown}.")
    lows, highs = [s.low or 0 for s in firm.values()], [s.high or 0 for s in firm.values()]
    return Check.of("estimates-agree", max(lows) <= min(highs) + 1e-9, f"{shown}.")


def assumptions(test: Evaluation) -> Evidence:
    """How the logs were read, and what the estimate takes on trust."""
    trust = "This is an estimate from logs, and trusts their propensities."
    if not test.cv.task.settings.propensity:
        trust = (
            "The probability of each logged action (its propensity) was estimated. That holds only "
            "if the columns record everything that swayed each choice, which the data cannot show."
        )
    return Evidence(verdict=[*test.cv.task.notes, f"{trust} Run a pilot first."])


def action_mix(test: Evaluation) -> Evidence:
    """How often each action is taken, in the logs and by the policy."""
    action, logged, chosen = test.cv.task.settings.action, test.logs.action, test.chosen
    labels = [*test.logs.names, "hand over"]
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
    return Evidence(sections=[Section("What it does", [text, plot])])

"""Policy evaluation on fresh seeds: against baselines, and against always doing one thing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Direction, Score, figure
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.project.method_checks import within_latency
from advisor_runtime.project.store import Saved
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.utils.errors import listed

from .acting import Agent, act_on, as_table
from .baselines import constant_policies
from .checkpoints import Checkpoint, Play
from .simulator import TEST, Policy, Rollouts, Simulator

CHECKS = ["beats-random", "beats-simple-rule", "reward-audit", "own-environment"]
MADE_UP = (
    "The environment is a made-up sample, so these results say nothing about your problem. The "
    "README shows which file to rewrite."
)
RIVALS = {"simple rule": "the simple rule", "random": "acting at random"}


@dataclass(frozen=True)
class EpisodeMetric:
    """The mean of a value that each episode has."""

    name: str
    direction: Direction
    of: Callable[[Rollouts], NDArray[Any]]


MEAN_RETURN = EpisodeMetric("mean_return", "higher", lambda played: played.returns)


class Evaluation:
    """Every policy plays the same test seeds, so comparisons are paired."""

    def __init__(self, simulator: Simulator, checkpoint: Checkpoint, play: Play) -> None:
        self.simulator, self.checkpoint, self._play = simulator, checkpoint, play
        self.seeds = simulator.seeds(TEST, simulator.settings.test_episodes)
        self.resampler = Resampler([np.arange(len(self.seeds))], simulator.settings.seed)
        self.agent = Agent.of(checkpoint.policy, simulator)
        self.learned = self.play(checkpoint.policy)
        self.value = self.score(self.learned)

    def play(self, policy: Policy) -> Rollouts:
        """The test episodes under a policy."""
        return self._play(self.simulator, policy, self.seeds)

    def score(self, played: Rollouts, metric: EpisodeMetric = MEAN_RETURN) -> Score:
        """A metric, with its 95% interval."""
        return self.resampler.mean(np.asarray(metric.of(played), dtype=float), metric.direction)

    def compare(self, played: Rollouts, rival: str) -> Comparison:
        """The learned policy's lead over another's episodes."""
        gain = self.resampler.mean(self.learned.returns - played.returns, "higher")
        return Comparison(gain, rival, "mean return")

    def plot(self, caption: str, scores: dict[str, Score]) -> Plot:
        """Some mean returns, beside that of the learned policy."""
        axis = "Reward per episode (higher is better), with 95% interval"
        return plots.intervals(caption, scores | {"learned": self.value}, axis, mark="learned")


def performance(
    test: Evaluation, baselines: Mapping[str, Policy | None], metrics: Sequence[EpisodeMetric] = ()
) -> Evidence:
    """The mean return and other metrics, and whether the policy beats each baseline."""
    played = {name: test.play(policy) for name, policy in baselines.items() if policy}
    scores = {name: test.score(each) for name, each in played.items()}
    order = dict.fromkeys([*(name for name in RIVALS if name in played), *played])
    leads = {name: test.compare(played[name], RIVALS.get(name, name)) for name in order}
    answer = f"The learned policy earns {test.value} an episode."
    if leads:
        unbeaten = [lead.rival for lead in leads.values() if not lead.better]
        how = "is not clearly better than" if unbeaten else "beats"
        named = listed(unbeaten or [lead.rival for lead in leads.values()])
        others = listed(f"{figure(scores[n].value)} for {lead.rival}" for n, lead in leads.items())
        answer = (
            f"The learned policy {how} {named}: it earns {test.value} an episode, against {others}."
        )

    def table(value: Score, rollouts: Rollouts) -> dict[str, Score]:
        return {MEAN_RETURN.name: value} | {m.name: test.score(rollouts, m) for m in metrics}

    paired = "All play the same episodes, so a gain can be clear even where the lines overlap."
    no_rule = "The environment has no method `simple_rule(observation)`."
    return Evidence(
        verdict=[answer],
        metrics=table(test.value, test.learned),
        headline=MEAN_RETURN.name,
        baselines={_key(name): table(scores[name], played[name]) for name in played},
        sections=[Section("How good is it?", [test.plot(paired, scores)])],
        checks=[
            _beats("beats-random", leads.get("random"), 'No baseline is called "random".'),
            _beats("beats-simple-rule", leads.get("simple rule"), no_rule),
        ],
    )


def _key(name: str) -> str:
    return name.replace(" ", "_")


def _beats(check: str, lead: Comparison | None, why_not: str) -> Check:
    if lead is None:
        return Check(check, "skip", why_not)
    return Check.of(check, lead.better, f"Its gain on {lead.rival} is {lead.gain}.")


def reward_audit(test: Evaluation) -> Evidence:
    """A reward that one unchanging action earns in full is seldom what its author meant."""
    played = {name: test.play(each) for name, each in constant_policies(test.simulator).items()}
    if not played:
        why = "There is no constant action to try."
        return Evidence(checks=[Check("reward-audit", "skip", why)])
    scores = {name: test.score(each) for name, each in played.items()}
    ranked = sorted(scores, key=lambda name: -scores[name].value)
    best = f'"{ranked[0]}" earns {figure(scores[ranked[0]].value)}'
    sound = test.compare(played[ranked[0]], ranked[0]).better
    evidence = f"Heeding the state clearly pays: at best, {best}."
    if not sound:
        evidence = (
            f"Ignoring the state does as well as the learned policy: {best}. If that is not "
            "what you want, the reward pays for the wrong thing: reward the result, and not only "
            "the saving of effort. If the reward is right, train for more `steps`."
        )
    caption = "If one unchanging action did as well, the reward would be in doubt."
    plot = test.plot(caption, {name: scores[name] for name in reversed(ranked[:8])})
    return Evidence(
        verdict=[] if sound else [f"The reward may be wrong. {evidence}"],
        baselines={_key(name): {MEAN_RETURN.name: score} for name, score in scores.items()},
        sections=[Section("Reward audit", [evidence, plot])],
        checks=[Check.of("reward-audit", sound, evidence)],
    )


def scope(test: Evaluation, method: str) -> Evidence:
    """Which simulator the score holds in, what ships, and whether that acts quickly enough."""
    simulator, settings = test.simulator, test.simulator.settings
    verdict = [
        f"The score comes from {len(test.seeds):,} fresh episodes, which played no part in "
        "training or in choosing the policy. It holds in this simulator and for this one run of "
        "training."
    ]
    checks = [Check("own-environment", "pass", "The environment is not marked as made up.")]
    if simulator.made_up:
        verdict.insert(0, MADE_UP)
        checks = [Check.pending("own-environment", "The environment is still the made-up one.")]
    if budget := settings.limits.latency_ms:
        rows = as_table(test.agent, simulator.copies(1)[0].reset(seed=test.seeds[0])[0])
        saved = Saved(test.agent, act_on, settings, needs={}, levels={}, sample=False)
        checks.append(within_latency(saved, rows, budget))
    facts = {
        "environment": settings.environment or type(simulator.unwrapped).__name__,
        "shipped": f"{method}, after {test.checkpoint.steps:,} steps",
        "state_columns": simulator.columns,
    }
    return Evidence(verdict=verdict, checks=checks, facts=facts)


def learning_curve(test: Evaluation) -> Evidence:
    """The mean return of each checkpoint, on the validation episodes."""
    curve, kept = test.checkpoint.learning_curve, test.checkpoint.steps

    def draw(axes: Any) -> None:
        axes.plot(list(curve), list(curve.values()), marker=".")
        axes.plot(kept, curve[kept], "o", label="Kept")
        axes.set(xlabel="Steps of training", ylabel="Reward per episode")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.legend()

    plot = Plot("If it is still rising at the end, raise `steps` in spec.yaml.", draw)
    return Evidence(sections=[Section("How it learned", [plot])])


def action_mix(test: Evaluation) -> Evidence:
    """How often each action is taken, if they can be listed."""
    if not (names := test.simulator.action_names):
        return Evidence()
    actions, counts = np.unique(test.learned.actions, return_counts=True)
    common = np.argsort(-counts)[:15]
    shares = {names[actions[at]]: 100 * counts[at] / counts.sum() for at in common}
    mix = plots.bars("Is this what you meant to reward?", shares, "% of steps in the test")
    return Evidence(sections=[Section("What it does", [mix])])

"""Testing a policy on fresh seeds: against chance, a simple rule, and always doing one thing."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.project.method_checks import within_latency
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Plot, Result, Section
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed, notice

from .acting import Agent, act_on, as_table
from .environment import CHOOSING, TESTING, Act, Played, World, seed_for

CHECKS = ["beats-random", "beats-simple-rule", "reward-audit", "own-environment"]
RETURN = "mean_return"
ROUNDS = 10  # training stops this often, to try the policy and keep the best so far
MAX_CONSTANTS = 25
MADE_UP = (
    "The environment is a made-up sample, so these results say nothing about your problem. The "
    "README shows which file to rewrite."
)
RIVALS = {"simple rule": "the simple rule", "random": "acting at random"}


@dataclass
class Progress:
    """Keeps the policy that did best on seeds of their own, since training can go backwards."""

    world: World

    def __post_init__(self) -> None:
        self.curve: dict[int, float] = {}

    def offer(self, act: Act, steps: int) -> None:
        """Try a policy that later training will not change."""
        episodes = max(20, self.world.settings.test_episodes // 4)
        mean = float(self.world.play(act, CHOOSING, episodes).returns.mean())
        notice(f"After {steps:,} steps: {figure(mean)} an episode")
        if mean >= max(self.curve.values(), default=-np.inf):
            self.best, self.best_at = act, steps
        self.curve[steps] = mean

    def draw(self, axes: Any) -> None:
        """The learning curve."""
        axes.plot(list(self.curve), list(self.curve.values()), marker=".")
        axes.plot(self.best_at, self.curve[self.best_at], "o", label="Kept")
        axes.set(xlabel="Steps of training", ylabel="Reward per episode")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.legend()


def judge(progress: Progress, method: str) -> Result:
    """Play the kept policy and its rivals on the same test seeds."""
    world, settings = progress.world, progress.world.settings
    count = settings.test_episodes
    resampler = Resampler([np.arange(count)], settings.seed)
    played = world.play(progress.best, TESTING, count)
    constants = _constants(world)
    rivals = {
        n: world.play(a, TESTING, count).returns for n, a in _rivals(world, constants).items()
    }

    def score(returns: Floats) -> Score:
        return resampler.mean(returns, "higher")

    value, scores = score(played.returns), {name: score(r) for name, r in rivals.items()}
    gains = {name: resampler.mean(played.returns - r, "higher") for name, r in rivals.items()}
    audit = _audit({name: gains[name] for name in constants}, scores)
    made_up = getattr(world.plain, "made_up", False)
    agent = Agent(progress.best, world.columns, world.states, world.action_names)
    checks = [
        _beats("beats-random", "random", gains),
        _beats("beats-simple-rule", "simple rule", gains),
        audit,
        Check.pending("own-environment", "The environment is still the made-up one.")
        if made_up
        else Check("own-environment", "pass", "The environment is not marked as made up."),
    ]
    if budget := settings.limits.latency_ms:
        rows = as_table(agent, world.envs[0].reset(seed=seed_for(TESTING, settings))[0])
        checks.append(within_latency(act_on, agent, rows, budget))
    verdict = [
        _opening(value, scores, gains),
        *([MADE_UP] * made_up),
        *([f"The reward may be wrong. {audit.evidence}"] if audit.status == "fail" else []),
        f"The score comes from {count:,} fresh episodes, which played no part in training or in "
        "choosing the policy. It holds in this simulator and for this one run of training.",
    ]
    return Result(
        model=agent,
        verdict=verdict,
        metrics={RETURN: value},
        headline=RETURN,
        baselines={name.replace(" ", "_"): {RETURN: s} for name, s in scores.items()},
        sections=_sections(progress, played, value, scores, list(constants), audit),
        checks=checks,
        facts={
            "environment": settings.environment or type(world.plain).__name__,
            "shipped": f"{method}, after {progress.best_at:,} steps",
            "state_columns": world.columns,
        },
    )


def _constants(world: World) -> dict[str, Any]:
    """The actions to try on their own. Doing nothing is usually the zero or the lowest."""
    space = world.actions
    if names := world.action_names:
        return {f"always {name}": action for action, name in list(names.items())[:MAX_CONSTANTS]}
    if isinstance(space, spaces.MultiDiscrete):
        return {"always lowest": space.start, "always highest": space.start + space.nvec - 1}
    ends = {"zero": np.zeros_like(space.low).clip(space.low, space.high)}
    ends |= {"lowest": space.low, "highest": space.high}
    return {f"always {name}": action for name, action in ends.items() if np.isfinite(action).all()}


def _rivals(world: World, constants: dict[str, Any]) -> dict[str, Act]:
    def always(action: Any) -> Act:
        return lambda states: [action] * len(states)

    world.actions.seed(world.settings.seed)
    rivals: dict[str, Act] = {"random": lambda states: [world.actions.sample() for _ in states]}
    if rule := getattr(world.plain, "simple_rule", None):
        rivals["simple rule"] = lambda states: [rule(state) for state in states]
    return rivals | {name: always(action) for name, action in constants.items()}


def _clear(gain: Score) -> bool:
    return (gain.low or 0) > 0


def _beats(check: str, rival: str, gains: dict[str, Score]) -> Check:
    if rival not in gains:
        return Check(check, "skip", "The environment has no method `simple_rule(observation)`.")
    return Check.of(check, _clear(gains[rival]), f"Its gain on {RIVALS[rival]} is {gains[rival]}.")


def _audit(gains: dict[str, Score], scores: dict[str, Score]) -> Check:
    """A reward that one unchanging action earns in full is seldom what its author meant."""
    ranked = sorted(gains, key=lambda name: -scores[name].value)
    if not ranked:
        return Check("reward-audit", "skip", "There is no constant action to try.")
    best = f'"{ranked[0]}" earns {figure(scores[ranked[0]].value)}'
    if not _clear(gains[ranked[0]]):
        evidence = (
            f"Ignoring the situation does as well as the learned policy: {best}. If that is not "
            "what you want, the reward pays for the wrong thing: reward the result, and not only "
            "the saving of effort. If the reward is right, train for more `steps`."
        )
        return Check("reward-audit", "fail", evidence)
    return Check("reward-audit", "pass", f"Heeding the situation clearly pays: at best, {best}.")


def _opening(value: Score, scores: dict[str, Score], gains: dict[str, Score]) -> str:
    rivals = {name: label for name, label in RIVALS.items() if name in scores}
    unbeaten = [label for name, label in rivals.items() if not _clear(gains[name])]
    how = "is not clearly better than" if unbeaten else "beats"
    others = listed(f"{figure(scores[name].value)} for {label}" for name, label in rivals.items())
    return (
        f"The learned policy {how} {listed(unbeaten or rivals.values())}: it earns {value} an "
        f"episode, against {others}."
    )


def _sections(
    progress: Progress,
    played: Played,
    value: Score,
    scores: dict[str, Score],
    constants: list[str],
    audit: Check,
) -> list[Section]:
    def compare(caption: str, names: list[str]) -> Plot:
        shown = {name: scores[name] for name in names} | {"learned": value}
        axis = "Reward per episode (higher is better), with 95% interval"
        return plots.intervals(caption, shown, axis, mark="learned")

    rivals = [name for name in scores if name not in constants]
    best = sorted(constants, key=lambda name: scores[name].value)[-8:]
    paired = "All play the same episodes, so a gain can be clear even where the lines overlap."
    audited = compare("If one unchanging action did as well, the reward would be in doubt.", best)
    curve = Plot("If it is still rising at the end, raise `steps` in spec.yaml.", progress.draw)
    sections = [
        Section("How good is it?", [compare(paired, rivals)]),
        Section("Reward audit", [audit.evidence, audited]),
        Section("How it learned", [curve]),
    ]
    if names := progress.world.action_names:
        actions, counts = np.unique(played.actions, return_counts=True)
        common = np.argsort(-counts)[:15]
        shares = {names[actions[at]]: 100 * counts[at] / counts.sum() for at in common}
        mix = plots.bars("Is this what you meant to reward?", shares, "% of steps in the test")
        sections.append(Section("What it does", [mix]))
    return sections

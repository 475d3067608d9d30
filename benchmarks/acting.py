"""The figures in docs/acting.md.

    python benchmarks/acting.py FOLDER sepsis --episodes 50000 --seeds 20
    python benchmarks/acting.py FOLDER steering --episodes 5000
    python benchmarks/acting.py FOLDER bandit --rows 5000
    python benchmarks/acting.py FOLDER cartpole --seeds 3

FOLDER holds the icu-sepsis package: `pip install --no-deps --target FOLDER icu-sepsis`.
Each true value is that of the actions which the project's `predict` gives.
"""

import argparse
import contextlib
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.rl.online.simulator import TEST, Simulator

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from helpers import Generated


class Sepsis:
    """ICU-Sepsis (Choudhary, Gupta and Thomas, 2024): 713 states, 25 actions, known dynamics."""

    LIVE = 713

    def __init__(self, folder):
        found = np.load(folder / "icu_sepsis/envs/assets/dynamics.npz")
        self.moves, self.start = found["tx_mat"], found["d_0"]
        self.clinicians, self.pays = found["expert_policy"], found["r_mat"]

    def logs(self, episodes, rng):
        episode, parts = np.arange(episodes), []
        state = rng.choice(len(self.start), episodes, p=self.start)
        # Rows of chances are laid end to end, so that one search draws from any of them.
        ends = np.cumsum(self.moves.reshape(-1, 716), axis=1).clip(max=1)
        ends = (ends + np.arange(len(ends))[:, None]).ravel()
        while len(state):
            action = draw(self.clinicians[state], rng)
            after = np.searchsorted(ends, state * 25 + action + rng.random(len(state))) % 716
            step = {"stay": episode, "step": len(parts), "state": state, "dose": action}
            step["chance"] = self.clinicians[state, action]
            parts.append(pl.DataFrame(step | {"survived": self.pays[state, action, after]}))
            episode, state = episode[after < self.LIVE], after[after < self.LIVE]
        return pl.concat(parts)

    def value(self, policy):
        live = slice(self.LIVE)
        moves = np.einsum("sa,sat->st", policy[live], self.moves[live])
        pays = np.einsum("sa,sat,sat->s", policy[live], self.moves[live], self.pays[live])
        return self.start[live] @ np.linalg.solve(np.eye(self.LIVE) - moves[:, live], pays)


def draw(chances, rng):
    return (chances.cumsum(axis=1) > rng.random((len(chances), 1))).argmax(axis=1)


def sepsis(options, seeds):
    world = Sepsis(options.folder)
    print(f"The clinicians' true value is {world.value(world.clinicians):.4f}")
    for seed in seeds:
        logs = world.logs(options.episodes, np.random.default_rng(seed))
        answers = {"sequential": "yes", "episode": "stay", "time": "step", "action": "dose"}
        project = trained(logs, options, seed, reward="survived", **answers)
        actions = project.predict(pl.DataFrame({"state": range(world.LIVE)}))["prediction"]
        policy, acts = world.clinicians.copy(), actions.is_not_null().arg_true().to_numpy()
        policy[acts] = np.eye(25)[actions.drop_nulls().cast(pl.Int64)]
        yield project, world.value(policy)


def bandit(options, seeds):
    """Five offers, six inputs, a yes/no reward, and logs that lean towards poor offers."""

    def cases(rows, rng):
        x = rng.normal(size=(rows, 6))
        odds = x @ slopes + np.outer(x[:, 0] * x[:, 1], [1, -1, 0, 0, 0]) - 1
        return pl.DataFrame(x.round(3)), 1 / (1 + np.exp(-odds)), np.exp(-0.6 * x @ slopes)

    slopes = np.random.default_rng(99).normal(0, 0.5, (6, 5))
    fresh, worth, _ = cases(50_000, np.random.default_rng(98))
    print(f"The best possible value is {worth.max(axis=1).mean():.4f}")
    for seed in seeds:
        rng = np.random.default_rng(seed)
        logs, chances, lean = cases(options.rows, rng)
        lean = 0.8 * lean / lean.sum(axis=1, keepdims=True) + 0.04
        rows, action = np.arange(len(logs)), draw(lean, rng)
        click = 1 * (rng.random(len(logs)) < chances[rows, action])
        logs = logs.with_columns(offer=action, chance=lean[rows, action], click=click)
        project = trained(logs, options, seed, sequential="no", action="offer", reward="click")
        chosen = project.predict(fresh)["prediction"].to_numpy()
        yield project, worth[np.arange(len(fresh)), chosen].mean()


def steering(options, seeds):
    """Four steps of steering a level to zero, seen through three measurements, with three doses."""

    def play(count, rng, act):
        level, weight, parts = rng.normal(size=count), rng.normal(size=count), []
        for step in range(4):
            state = pl.DataFrame(
                {"level": level, "weight": weight, "noise": rng.normal(size=count)}
            )
            lean = np.exp(np.outer(-0.7 * level, [-1, 0, 1]))
            lean /= lean.sum(axis=1, keepdims=True)
            dose = act(state, draw(lean, rng))
            level = level + (dose - 1) * (0.8 + 0.3 * np.tanh(weight)) + rng.normal(0, 0.3, count)
            row = {"stay": np.arange(count), "dose": dose, "chance": lean[np.arange(count), dose]}
            parts.append(state.with_columns(**row, step=step, paid=-(level**2)))
        return pl.concat(parts)

    for seed in seeds:
        logs = play(options.episodes, np.random.default_rng(seed), lambda _, usual: usual)
        answers = {"sequential": "yes", "episode": "stay", "time": "step", "action": "dose"}
        project = trained(logs, options, seed, reward="paid", **answers)

        def shipped(state, usual, project=project):
            doses = project.predict(state)["prediction"].cast(pl.Int64)
            return doses.fill_null(pl.Series(usual)).to_numpy()

        yield project, play(10_000, np.random.default_rng(98), shipped)["paid"].sum() / 10_000


def cartpole(options, seeds):
    """The truth here is the mean of 200 more episodes, played with the saved policy."""
    for seed in seeds:
        answers = {"sequential": "yes", "simulation": "yes", "environment": "CartPole-v1"}
        project = Generated.new(folder=f"p{seed}", **answers).edit_setup(seed=seed)
        project.train()
        own = project.project()
        simulator = Simulator(None, own.settings.model_copy(update={"seed": seed + 1_000}))
        rollouts = own.own("evaluation:rollouts")
        played = rollouts(simulator, own.saved().model.act, simulator.seeds(TEST, 200))
        yield project, played.returns.mean()


def trained(logs, options, seed, **answers):
    answers |= {"goal": "decide", "simulation": "no", "history": "rewards"}
    answers |= {} if options.no_propensity else {"propensity": "chance"}
    logs = logs.drop("chance") if options.no_propensity else logs
    project = Generated.new(logs, f"p{seed}", **answers)
    project.train()
    return project


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda path: Path(path).resolve())
    parser.add_argument("problem", choices=["sepsis", "steering", "bandit", "cartpole"])
    parser.add_argument("--episodes", type=int, default=50_000)
    parser.add_argument("--rows", type=int, default=5_000)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--no-propensity", action="store_true")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    truths, covered = [], []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for project, truth in globals()[options.problem](options, seeds):
            results = project.results
            score = results["metrics"].get(results["headline"])
            truths.append(truth)
            covered += [score["low"] <= truth <= score["high"]] if score else []
            said = "{value:.3f} ({low:.3f} to {high:.3f})".format(**score) if score else "no claim"
            print(f"true {truth:.4f}, reported {said}", results["facts"], flush=True)
    print(f"True value: mean {np.mean(truths):.4f}, least {np.min(truths):.4f}")
    print(f"Covered in {sum(covered)} of {len(covered)} claims, over {len(truths)} seeds")
    print(f"{time.process_time() / len(truths):.1f} CPU seconds a seed")


if __name__ == "__main__":
    main()

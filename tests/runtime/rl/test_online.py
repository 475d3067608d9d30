"""Online reinforcement learning, in small environments with a known best policy."""

from pathlib import Path

import gymnasium
import numpy as np
import polars as pl
import pytest
from gymnasium import spaces

from helpers import Generated, advisor, write

pytestmark = pytest.mark.slow

BY_TRIAL = {"sequential": "yes", "simulation": "yes"}


class Scheduler(gymnasium.Env):
    """Each day a patient is well or ill. A visit costs 1, and a missed illness costs `miss`."""

    action_names = ("book nobody", "book a visit")
    observation_names = ("ill",)
    seeds = []  # every one that `reset` was given

    def __init__(self, miss):
        self.miss = miss
        self.observation_space, self.action_space = spaces.Discrete(2), spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.seeds.append(seed)
        self.ill = int(self.np_random.integers(2))
        return self.ill, {}

    def step(self, action):
        reward = -1.0 if action else -self.miss * self.ill
        self.ill = int(self.np_random.integers(2))
        return self.ill, reward, False, False, {}

    def simple_rule(self, observation):
        return observation[0]


class Dial(gymnasium.Env):
    """One step, paid for turning a dial to the value shown."""

    observation_space = spaces.Dict({"shown": spaces.Box(-1, 1, (1,))})
    action_space = spaces.Box(-1, 1, (1,))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.shown = self.np_random.uniform(-1, 1, 1).astype(np.float32)
        return {"shown": self.shown.copy()}, {}

    def step(self, action):
        return {"shown": self.shown.copy()}, -float(abs(action - self.shown)[0]), True, False, {}


gymnasium.register("Thrifty-v0", Scheduler, kwargs={"miss": 0})
gymnasium.register("Caring-v0", Scheduler, kwargs={"miss": 5})
gymnasium.register("Dial-v0", Dial)


def scheduler(name):
    project = Generated.new(**BY_TRIAL, environment=name, situations="few")
    return project.edit_setup(steps=2_000, test_episodes=40, max_episode_steps=10, discount=0.5)


def statuses(results):
    return {check["id"]: check["status"] for check in results["checks"]}


def test_the_tutor_beats_its_simple_rule_and_needs_no_torch():
    advisor("new", "project", "--example", "tutor")
    project = Generated("project")
    found = statuses(project.train())
    assert found["beats-simple-rule"] == found["reward-audit"] == "pass"
    assert found["own-environment"] == "skip"
    assert "torch" not in Path("project/pyproject.toml").read_text()
    states = pl.DataFrame({"LEVEL": [0, 4], "energy": [2, 0], "lessons_left": [8, 4]})
    assert project.predict(states)["prediction"].to_list() == ["hard", "rest"]


def test_a_saved_policy_acts_the_same_after_its_environment_and_agent_are_edited():
    project = Generated.new(**BY_TRIAL).edit_setup(steps=3_000, test_episodes=20)
    project.train()
    states = pl.DataFrame({"level": [0, 1, 2], "energy": [2, 2, 0], "lessons_left": [8, 8, 5]})
    before = project.predict(states)
    project.edit("environment.py", "FRESH = 8, 6, 2", "FRESH = 3, 1, 2")
    project.edit("environment.py", '"rest", "easy", "matched", "hard"', '"a", "b", "c", "d"')
    project.edit("agent.py", "self.best.get(tuple(state), self.otherwise)", "1")
    assert project.predict(states).equals(before)
    project.edit("environment.py", "self.lessons_left -= 1", "self.lessons_left -= self.pace")
    assert "environment.py, line" in project.run("train", code=2).said


def test_the_audit_catches_a_scheduler_that_is_paid_for_booking_nobody():
    project = scheduler("Thrifty-v0")
    assert statuses(project.train())["reward-audit"] == "fail"
    assert "The reward may be wrong" in project.report
    assert "always book nobody" in " ".join(project.results["verdict"])
    assert project.checks(code=1)["reward-audit"]["status"] == "fail"


def test_a_sound_reward_passes_the_audit_and_a_rule_that_is_as_good_is_not_beaten():
    project = scheduler("Caring-v0")
    found = statuses(project.train())
    assert found["reward-audit"] == found["own-environment"] == "pass"
    assert found["beats-simple-rule"] == "fail"
    out = project.predict(pl.DataFrame({"ill": [0, 1]}))
    assert out["prediction"].to_list() == ["book nobody", "book a visit"]
    said = project.run("predict", write("in.csv", "ill\n0\n2\n"), "-o", "bad.csv", code=2).said
    assert "In row 3, ill is blank or not a value" in said
    assert not Path("bad.csv").exists()


def test_training_choosing_and_testing_use_different_seeds():
    Scheduler.seeds.clear()
    scheduler("Caring-v0").train()
    training, *seeds = (seed for seed in Scheduler.seeds if seed is not None)
    choosing, testing = set(seeds[:200]), set(seeds[200:])
    assert (len(choosing), len(testing)) == (20, 40)
    assert len({training} | choosing | testing) == 61


def test_a_policy_that_learned_nothing_does_not_beat_random():
    project = Generated.new(**BY_TRIAL, environment="FrozenLake8x8-v1", situations="few")
    results = project.edit_setup(steps=100, test_episodes=20).train()
    assert statuses(results)["beats-random"] == "fail"
    assert "not clearly better than acting at random" in results["verdict"][0]


@pytest.mark.parametrize(
    ("name", "message"),
    [("CartPoles-v1", "Did you mean"), ("CartPole-v1", "--set situations=many")],
)
def test_an_unsuitable_environment_is_named(name, message):
    assert message in scheduler(name).run("train", code=2).said


def test_a_named_environment_gets_a_network_which_can_choose_amounts():
    project = Generated.new(**BY_TRIAL, environment="Dial-v0", latency="interactive")
    assert "stable-baselines3" in Path("project/pyproject.toml").read_text()
    found = statuses(project.edit_setup(steps=2_000, test_episodes=40).train())
    assert found["reward-audit"] == found["latency"] == "pass"
    low, high = project.predict(pl.DataFrame({"state": [-0.6, 0.6]}))["prediction"]
    assert low < -0.2 < 0.2 < high


@pytest.mark.parametrize("algorithm", ["a2c", "sac"])
def test_the_actor_critics_train_and_save(algorithm):
    project = Generated.new(**BY_TRIAL, environment="Dial-v0", algorithm=algorithm)
    results = project.edit_setup(steps=130, test_episodes=20).train()
    assert results["facts"]["shipped"].startswith(algorithm.upper())
    assert abs(project.predict(pl.DataFrame({"state": [0.5]}))["prediction"][0]) <= 1

"""Bandits, offline reinforcement learning and imitation, on made-up logs with a known truth."""

import re

import numpy as np
import polars as pl
import pytest

from helpers import Generated, write

pytestmark = pytest.mark.slow

FROM_LOGS = {"goal": "decide", "simulation": "no", "history": "rewards"}
BANDIT = FROM_LOGS | {"sequential": "no", "action": "OFFER", "reward": "click"}
EPISODES = {"sequential": "yes", "episode": "Stay", "time": "step", "action": "dose"}
OFFLINE = FROM_LOGS | EPISODES | {"reward": "paid"}
IMITATION = {"simulation": "no", "history": "demonstrations"} | EPISODES
# A walk between 0 and 6, paid on reaching 6. For each dose and state, the chance of a step up.
UP = np.array([[0, 0.7, 0.7, 0.3, 0.3, 0.7], [0, 0.3, 0.3, 0.7, 0.7, 0.3]])
STATES = pl.DataFrame({"state": range(1, 6)})


def walks(count=900, seed=0, second=lambda state: 0.5):
    """Shuffled logs; `second` gives the chance of dose 1."""
    rng = np.random.default_rng(seed)
    stay, state, parts = np.arange(count), np.full(count, 3), []
    while len(stay):
        dose = 1 * (rng.random(len(stay)) < second(state))
        after = state + np.where(rng.random(len(stay)) < UP[dose, state], 1, -1)
        step = {"stay": stay, "step": len(parts), "state": state, "dose": dose}
        parts.append(pl.DataFrame(step | {"paid": 1 * (after == 6)}))
        stay, state = stay[after % 6 > 0], after[after % 6 > 0]
    return pl.concat(parts).sample(fraction=1, shuffle=True, seed=0)


def true_value(doses):
    """Where no dose is given, the logs' coin is tossed."""
    up = np.array([0.5 if dose is None else UP[int(dose), s] for s, dose in enumerate(doses, 1)])
    moves = np.diag(up[:-1], 1) + np.diag(1 - up[1:], -1)
    return np.linalg.solve(np.eye(5) - moves, [0, 0, 0, 0, up[-1]])[2]


def click_chance(age, offer):
    return np.where(offer == "c", 0.4, np.where((age > 45) == (offer == "a"), 0.7, 0.2))


def offers(rows=1_500, seed=0):
    rng = np.random.default_rng(seed)
    age = rng.uniform(20, 70, rows).round(1)
    chances = np.where(age[:, None] > 45, [0.2, 0.5, 0.3], [0.5, 0.2, 0.3])
    at = (chances.cumsum(axis=1) > rng.random((rows, 1))).argmax(axis=1)
    offer = np.array(["a", "b", "c"])[at]
    columns = {"age [y]": age, "town": rng.choice(["x", "y", ""], rows), "offer": offer}
    click = 1 * (rng.random(rows) < click_chance(age, offer))
    return pl.DataFrame(columns | {"chance": chances[np.arange(rows), at], "click": click})


def statuses(results):
    return {check["id"]: check["status"] for check in results["checks"]}


def covers(results, truth):
    """Within three standard errors, since a true 95% interval misses one seed in twenty."""
    score = results["metrics"][results["headline"]]
    return abs(score["value"] - truth) <= 0.75 * (score["high"] - score["low"])


def test_offline_rl_finds_the_best_policy_and_reports_the_value_of_what_ships():
    project = Generated.new(walks(), **OFFLINE)
    results = project.train()
    doses = project.predict(STATES)["prediction"].to_list()
    assert doses == [0, 0, 1, 1, 0]
    assert covers(results, true_value(doses))
    assert statuses(results)["beats-logged-policy"] == "pass"
    assert project.checks()["fit-isolated"]["status"] == "pass"


def test_outside_the_bounds_or_the_logs_a_person_decides_and_the_value_allows_for_it():
    project = Generated.new(walks(), **OFFLINE, safety_bounds="STATE >= 3, state<5")
    results = project.train()
    out = project.predict(pl.DataFrame({"state": [1.0, 2, 3, 4, 5, 3.5, None], "id": 1}))
    assert out["prediction"].to_list() == [None, None, 1, 1, None, None, None]
    assert out["hand_over"].gather([0, 2, 5]).to_list() == [
        "outside safety bounds",
        None,
        "too little experience",
    ]
    assert covers(results, true_value(out["prediction"][:5]))
    assert not covers(results, true_value([0, 0, 1, 1, 0]))
    own = project.project()  # the project's own tests need a sample that lies within the bounds
    assert own.train(*own.load(None)).metrics["gain"].low > 0


@pytest.mark.parametrize("limit", [{"allowed_actions": "0"}, {"safety_bounds": "dose < 1"}])
def test_only_allowed_actions_are_taken(limit):
    project = Generated.new(walks(300), **OFFLINE, **limit)
    project.train()
    assert set(project.predict(STATES)["prediction"]) == {0}


def test_an_action_that_the_logs_hardly_took_is_not_chosen_however_good_it_looks():
    logs = walks(second=lambda state: np.where(state == 3, 0.02, 0.5))
    project = Generated.new(logs, **OFFLINE)
    project.train()
    assert project.predict(STATES)["prediction"][2] == 0


def long_episodes(steps, count=120):
    rng = np.random.default_rng(0)
    stay, step = np.divmod(np.arange(count * steps), steps)
    x, dose = rng.normal(size=len(stay)).round(2), rng.integers(2, size=len(stay))
    paid = 1.0 * ((x > 0) == dose) - 1
    return pl.DataFrame(
        {"stay": stay, "step": step, "x": x + 1e-3 * stay, "dose": dose, "paid": paid}
    )


def test_no_value_is_claimed_for_long_episodes_that_never_follow_the_policy():
    results = Generated.new(long_episodes(15), **OFFLINE).train()
    assert results["headline"] is None
    assert "effective sample size" in results["reason"]
    assert not {"policy_value", "fqe", "wis", "gain"} & set(results["metrics"])
    assert statuses(results)["logs-cover-policy"] == "fail"


def test_with_measurements_it_acts_well_and_hands_over_far_from_the_logs():
    logs = long_episodes(2, 900).with_columns(pl.col("x") - 1e-3 * pl.col("stay") * 0.999)
    project = Generated.new(logs, **OFFLINE)
    assert project.train()["metrics"]["policy_value"]["value"] == pytest.approx(0, abs=0.15)
    assert project.predict(pl.DataFrame({"x": [-1, 1, 40]}))["prediction"].to_list() == [0, 1, None]


def test_episodes_of_a_fixed_length_are_valued_by_the_steps_that_remain():
    """Dose 1 pays from the next step on, so three steps are worth exactly 2."""
    dose = np.random.default_rng(0).integers(2, size=(300, 3))
    state = np.column_stack([np.zeros(300, int), dose[:, :2]]).ravel()
    stay, step = np.divmod(np.arange(900), 3)
    logs = {"stay": stay, "step": step, "state": state, "dose": dose.ravel(), "paid": state}
    project = Generated.new(pl.DataFrame(logs), **OFFLINE).edit_setup(min_effective=5)
    metrics = project.train()["metrics"]
    for method in ("fqe", "wis", "doubly_robust"):
        assert metrics[method]["value"] == pytest.approx(2, abs=0.03)


def test_rewards_only_at_the_end_and_steps_in_file_order_are_accepted_and_said():
    logs = walks(300).sort("stay", "step")
    last = pl.col("step") == pl.col("step").max().over("stay")
    logs = logs.with_columns(paid=pl.when(last & (pl.col("stay") > 4)).then("paid")).drop("step")
    said = Generated.new(logs, **OFFLINE | {"time": "unsure"}).run("train").said
    for note in ("order of the file", "5 episodes have no reward", "blank paid is read as 0"):
        assert note in said


def test_an_action_of_minus_one_is_not_read_as_a_blank():
    logs = offers(400).with_columns(offer=np.arange(400) % 4 - 1).drop("chance")
    assert Generated.new(logs, **BANDIT).train()["metrics"]["logged_value"]["value"] > 0


def in_row_2(name, value):
    return pl.when(pl.int_range(pl.len()) == 0).then(value).otherwise(name).alias(name)


@pytest.mark.parametrize(
    ("answers", "change", "message"),
    [
        (OFFLINE | {"time": "unsure"}, [], "no episode order: the rows of one stay are scattered"),
        (OFFLINE, pl.lit(1).alias("step"), "no episode order: one stay has the same step"),
        (IMITATION, pl.lit(1).alias("step"), "no episode order"),
        (OFFLINE, in_row_2("step", None), "step is blank in row 2"),
        (OFFLINE, pl.lit(1).alias("dose"), "dose holds a single action, 1"),
        (IMITATION, pl.lit("low").alias("dose"), "dose holds a single action, low"),
        (OFFLINE, in_row_2("dose", None), "dose is blank in row 2"),
        (OFFLINE, pl.col("stay").truediv(7).alias("dose"), "Group them into a few levels"),
        (OFFLINE, pl.lit(0).alias("paid"), "paid never varies"),
        (OFFLINE, pl.lit("good").alias("paid"), "a reward must be a number"),
        (OFFLINE | {"propensity": "p"}, pl.lit(0).alias("p"), "propensity in p is zero"),
        (OFFLINE | {"safety_bounds": "state is low"}, [], "Write a column, one of"),
        (OFFLINE | {"safety_bounds": "stat < 3"}, [], 'Did you mean "state"?'),
        (OFFLINE | {"allowed_actions": "7"}, [], "none of `allowed_actions`"),
        (BANDIT, pl.lit("a").alias("offer"), "offer holds a single action, a"),
        (BANDIT | {"propensity": "chance"}, in_row_2("chance", 0), "chance is zero in row 2"),
        (BANDIT | {"propensity": "chance"}, in_row_2("chance", None), "chance is blank in row 2"),
        (BANDIT | {"propensity": "chance"}, pl.col("chance") * 100, "outside 0 to 1"),
        (BANDIT | {"propensity": "chance"}, pl.lit(1).alias("chance"), "never explored"),
    ],
)
def test_bad_logs_get_a_message_that_names_the_cause(answers, change, message):
    logs = walks(100) if "episode" in answers else offers(100)
    project = Generated.new(logs.with_columns(change), **answers)
    assert message in project.run("train", code=2).said
    assert not (project.root / "models").exists()


@pytest.mark.parametrize("logged", [True, False])
def test_a_bandit_fits_the_action_to_the_case_and_reports_the_value_of_what_ships(logged):
    logs, extra = (offers(), {"propensity": "chance"}) if logged else (offers().drop("chance"), {})
    project = Generated.new(logs, **BANDIT, **extra)
    results = project.train()
    out = project.predict(offers(seed=1).select("age [y]", "town"))
    truth = click_chance(out["age [y]"].to_numpy(), out["prediction"].to_numpy()).mean()
    assert truth > 0.65
    assert covers(results, truth)
    assert {"ips", "snips", "doubly_robust"} <= set(results["metrics"])
    assert set(statuses(results).values()) == {"pass"}


def test_a_propensity_column_that_was_not_named_is_no_input():
    project = Generated.new(offers(300).rename({"chance": "Propensity"}), **BANDIT)
    assert "Left out: Propensity" in project.run("train").said
    assert project.predict(offers(5).drop("chance"))["prediction"].count() == 5


def test_wrong_propensities_stop_the_claim():
    logs = offers(600).with_columns(pl.col("chance") / 3)
    results = Generated.new(logs, **BANDIT, propensity="chance").train()
    assert results["headline"] is None
    assert "propensities are wrong" in results["reason"]


def test_a_state_that_forgets_the_past_makes_the_estimates_disagree():
    """It pays to give dose 1 twice, and the state does not show the first. That is worth 1."""
    dose, state = np.random.default_rng(0).integers(2, size=(2, 1_500, 2))
    stay, step = np.divmod(np.arange(3_000), 2)
    logs = {"stay": stay, "step": step, "state": state.ravel(), "dose": dose.ravel()}
    logs["paid"] = dose.prod(axis=1)[stay] * step
    results = Generated.new(pl.DataFrame(logs), **OFFLINE).train()
    assert statuses(results)["estimates-agree"] == "fail"
    assert results["metrics"]["policy_value"]["value"] == pytest.approx(1, abs=0.1)


def test_actions_that_make_no_difference_earn_no_claim_of_a_gain():
    logs = offers(600).with_columns(pl.col("click").shuffle(0))
    results = Generated.new(logs, **BANDIT, propensity="chance").train()
    assert results["facts"]["shipped"] == "one action for all"
    assert statuses(results)["beats-logged-policy"] == "fail"


def test_a_bandit_says_when_the_logs_leave_it_no_choice():
    logs = offers(600).drop("chance").with_columns(offer=pl.col("town").replace("", "z"))
    said = Generated.new(logs, **BANDIT).run("train").said
    assert int(re.search(r"In (\d+)% of cases it has no choice", said)[1]) > 80


def test_a_very_rare_reward_gets_a_wide_interval():
    logs = offers(600).with_columns(click=1 * (np.arange(600) % 75 == 0))
    score = Generated.new(logs, **BANDIT, propensity="chance").train()["metrics"]["policy_value"]
    assert score["low"] == 0
    assert score["high"] > 0.04


def test_a_bandit_needs_no_situation_and_reads_yes_and_no():
    logs = offers(600).filter(pl.col("age [y]") > 45)
    logs = logs.select("offer", pl.col("click").replace_strict({0: "No", 1: "Yes"}))
    project = Generated.new(logs, **BANDIT)
    said = project.run("train").said
    assert 'picks offer "a"' in said
    assert "no choice" not in said
    assert project.predict(pl.DataFrame({"who": ["p", "q"]}))["prediction"].to_list() == ["a", "a"]


def test_a_bandit_with_no_logs_explores_learns_and_logs_true_chances():
    project = Generated.new(goal="decide", sequential="no", simulation="yes")
    cases = write("cases.csv", offers(900).select("age [y]"))
    assert "allowed_actions" in project.run("explore", cases, "-o", "log.csv", code=2).said
    project.edit_setup(allowed_actions=["a", "b", "c"], propensity="propensity")
    project.run("explore", cases, "-o", "log.csv", "--seed", 0)
    assert "only record" in project.run("explore", cases, "-o", "log.csv", code=2).said

    log = pl.read_csv("log.csv")
    assert np.allclose(log["propensity"], 1 / 3)
    chance = click_chance(log["age [y]"].to_numpy(), log["action"].to_numpy())
    log = log.with_columns(reward=1 * (np.random.default_rng(1).random(900) < chance))
    project.run("train", "--data", write("rewards.csv", log))
    project.run("explore", cases, "-o", "next.csv", "--seed", 1)
    live, best = pl.read_csv("next.csv"), project.predict(pl.read_csv(cases))["prediction"]
    usual = (live["action"] == best).to_numpy()
    assert np.allclose(live["propensity"], np.where(usual, 0.9 + 0.1 / 3, 0.1 / 3))
    assert usual.mean() == pytest.approx(0.9 + 0.1 / 3, abs=0.03)


def demonstrations(count=60, steps=8):
    stay, step = np.divmod(np.arange(count * steps), steps)
    state = np.random.default_rng(0).integers(40, size=len(stay))
    return pl.DataFrame({"stay": stay, "step": step, "state": state})


def test_imitation_copies_an_expert_from_a_state_id_and_splits_by_episode():
    expert = np.random.default_rng(1).choice(["left", "stay", "right"], 40)
    logs = demonstrations()
    project = Generated.new(logs.with_columns(dose=expert[logs["state"]]), **IMITATION)
    results = project.edit_setup(models=["linear"]).train()
    assert project.predict(pl.DataFrame({"state": range(40)}))["prediction"].to_list() == [*expert]
    assert statuses(results)["split-disjoint"] == statuses(results)["beats-last-action"] == "pass"
    assert "new values of stay" in results["facts"]["tested_on"]
    assert "errors compound" in project.report


def test_without_episodes_imitation_tests_on_later_rows():
    logs = demonstrations().select("state", day=pl.col("stay") + 1, dose=pl.col("state") // 20)
    answers = {"goal": "decide", "simulation": "no", "history": "demonstrations"}
    project = Generated.new(logs, **answers, action="dose", time="day")
    assert "a later day" in project.edit_setup(models=["linear"]).train()["facts"]["tested_on"]


def test_logs_in_file_order_may_say_that_there_is_no_time():
    logs = demonstrations().drop("step").with_columns(dose=pl.col("state") // 20)
    project = Generated.new(logs, **IMITATION | {"time": "none"}).edit_setup(models=["linear"])
    assert statuses(project.train())["beats-last-action"] == "pass"


def test_imitation_fails_where_the_expert_only_holds_a_course():
    logs = demonstrations().with_columns(dose=pl.col("stay") % 2)
    results = Generated.new(logs, **IMITATION).train()
    assert statuses(results)["beats-last-action"] == "fail"
    assert "not clearly better than repeating" in " ".join(results["verdict"])
    assert results["baselines"]["last_action"]["accuracy"]["value"] == 1
    assert results["metrics"]["whole_episodes"]["value"] < 0.2


def test_imitation_learns_an_action_that_is_an_amount():
    noise = np.random.default_rng(1).normal(0, 0.1, 480)
    logs = demonstrations().with_columns(dose=pl.col("state") / 10 + noise)
    project = Generated.new(logs, **IMITATION)
    project.edit_setup(models=["linear"]).train()
    steered = project.predict(pl.DataFrame({"state": [10, 30]}))["prediction"]
    assert np.allclose(steered, [1, 3], atol=0.1)


def test_columns_from_after_the_action_are_no_part_of_the_situation():
    following = pl.col("state").shift(-1).over("stay", order_by="step")
    table = walks().with_columns(
        after=following.fill_null(6 * pl.col("paid")),
        over=following.is_null(),
        bonus=7 * pl.col("paid"),
        day=pl.date(2024, 1, 1 + pl.col("stay") % 28),
    )
    project = Generated.new(table, **OFFLINE)
    assert project.train()["features"] == ["state"]
    assert true_value(project.predict(STATES)["prediction"]) > 0.8
    project.add_feature('ahead=pl.col("after") + 1')
    assert "features.py, line" in project.run("train", code=2).said
    project.edit("features.py", '"after"', '"state"')
    assert project.train()["features"] == ["state", "ahead"]
    assert project.predict(STATES)["prediction"].count() == 5


def test_a_bandit_acts_and_explores_by_its_owners_feature_and_model():
    logs = offers(600)
    project = Generated.new(logs, **BANDIT, propensity="chance").edit_setup(models=["stump"])
    project.add_feature('older=pl.col("age [y]") > 45')
    imports = "from sklearn.tree import DecisionTreeClassifier as Tree"
    project.add("models.py", "candidates", 'Candidate("stump", Tree(max_depth=1))', imports)
    results = project.train()
    assert results["facts"]["shipped"] == "stump"
    assert "older" in results["features"]
    cases = pl.DataFrame({"age [y]": [30, 60], "town": "x"})
    assert project.predict(cases)["prediction"].to_list() == ["b", "a"]
    project.edit("policy.py", "epsilon / actions + (1 - epsilon) * ", "")
    project.run("explore", write("cases.csv", cases), "-o", "log.csv")
    assert pl.read_csv("log.csv").select("offer", "chance").rows() == [("b", 1), ("a", 1)]
    project.edit("policy.py", "np.eye(actions)", "2 * np.eye(actions)")
    assert "add up to 1" in project.run("explore", "cases.csv", "-o", "next.csv", code=2).said


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("policy.py", "options.permitted", "True", "`options.permitted` marks"),
        ("models.py", "shared_alpha=1", "shared_alpha=None", "models.py, line"),
        ("estimators.py", "/ cases.propensity", "/ cases.typo", "estimators.py, line"),
    ],
)
def test_a_fault_in_the_owners_code_is_named(name, old, new, message):
    project = Generated.new(offers(200), **BANDIT, propensity="chance", allowed_actions="c")
    assert message in project.edit(name, old, new).run("train", code=2).said


def test_imitation_never_sees_the_reward():
    table = walks(150, second=lambda state: np.where(state > 2, 0.9, 0.1))
    project = Generated.new(table, **IMITATION, reward="paid").edit_setup(models=["linear"])
    assert "paid" not in project.train()["features"]


@pytest.mark.parametrize(("answers", "reward"), [(BANDIT, "click"), (OFFLINE, "paid")])
def test_logs_that_record_only_gains_are_asked_about(answers, reward):
    logs = walks(300) if "episode" in answers else offers(600)
    amount = pl.col(reward) * (1 + pl.int_range(pl.len()) % 3)
    true = logs.select(amount).sum().item() / (300 if "episode" in answers else 600)
    logs = logs.with_columns(amount.replace(0, None))
    project = Generated.new(logs, **answers)
    assert f"blank_is_no: [{reward}]" in project.run("train", code=2).said
    value = project.edit_setup(blank_is_no=[reward]).train()["metrics"]["logged_value"]["value"]
    assert value == pytest.approx(true, abs=0.25)
    project.edit_setup(blank_is_no=[], blank_reward_is_unknown=True)
    assert project.train()["metrics"]["logged_value"]["value"] == pytest.approx(2, abs=0.25)

import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

from advisor_runtime.columns.conditions import holds, parse_conditions
from advisor_runtime.settings import Column
from advisor_runtime.supervision.rulefit.lasso import FAMILIES, RIDGE, Lasso
from helpers import Generated, advisor, write

pytestmark = pytest.mark.slow

RULES = """\
confirmatory:
- if: Dose > 60 and plan is gold
  then: higher
- if: age > 500
  then: higher
- if: age < 30
  then: lower
optional:
- if: dose < 45
  then: higher
- more: age
  then: higher
"""


def patients(rows=300):
    rng = np.random.default_rng(0)
    dose, age = rng.normal(55, 12, rows).round(), rng.normal(50, 15, rows).round()
    plan = rng.choice(["gold", "Silver", "basic"], rows)
    risk = 3 * ((dose > 60) & (plan == "gold")) + 3 * ((age > 55) & (dose > 50)) - 2 * (dose < 45)
    table = pl.DataFrame({"dose": dose, "age": age, "plan": plan, "note": rng.random(rows)})
    table = table.with_columns(table["age"].scatter(range(0, rows, 25), None))
    return table, risk - 1, rng


def project(monkeypatch, table, rules=None, **answers):
    made = Generated.new(table, target="y", expert_rules="yes", exclude="note", **answers)
    made.edit_setup(split={"folds": 2}, models=["linear"], max_terms=12)
    monkeypatch.chdir(made.root)
    if rules:
        write("rules.yaml", rules)
    return made


def yes_or_no():
    table, risk, rng = patients()
    return table.with_columns(y=1 * (risk + rng.logistic(size=len(table)) > 0))


@pytest.mark.parametrize("family", FAMILIES)
def test_the_lasso_meets_the_conditions_for_an_optimum(family):
    rng = np.random.default_rng(1)
    x = 1.0 * (rng.normal(size=(400, 1)) + rng.normal(size=(400, 40)) > 0)
    mean = FAMILIES[family].mean(x[:, 3] - x[:, 20] + x[:, 30] / 2)
    y = 1.0 * (rng.random(400) < mean if family == "binary" else rng.poisson(np.abs(mean)))
    factors = np.r_[0, 0, np.full(8, 0.5), np.ones(30)]
    lasso = Lasso(x, y, factors, FAMILIES[family])
    strength = lasso.strongest() / 5
    first, last = lasso.path([1.001 * lasso.strongest(), strength])
    assert list(np.flatnonzero(first)) == [0, 1, 2]
    weights = last[1:]
    pull = (x.T @ (y - FAMILIES[family].mean(last[0] + x @ weights)) - RIDGE * weights) / 400
    used = weights != 0
    assert 3 < used.sum() < 40
    assert pull[used] == pytest.approx((strength * factors * np.sign(weights))[used], abs=2e-4)
    assert (np.abs(pull[~used]) <= 1.02 * strength * factors[~used]).all()


def test_confirmatory_rules_stay_and_the_printed_list_is_the_model(monkeypatch):
    table = yes_or_no()
    made = project(monkeypatch, table, RULES)
    results = made.train()
    start, *lines = results["facts"]["rules"]
    assert results["facts"]["shipped"] == "expert_rulefit"
    assert sum("[confirmatory]" in line for line in lines) == 3
    assert results["metrics"]["terms"]["value"] == len(lines) <= 12
    assert results["metrics"]["roc_auc"]["value"] > 0.8
    assert results["facts"]["contradicted"] == ["dose < 45"]
    assert 'contradicts "dose < 45" (rules.yaml, line 9)' in " ".join(results["verdict"])

    columns = {name: Column(kind="number") for name in ("dose", "age")}
    columns["plan"] = Column(kind="category")
    odds = np.full(len(table), float(start.split()[0]))
    for line in lines:
        weight, text = line.rpartition(" [")[0].split(" ", 1)
        if text.startswith("if "):
            odds += float(weight) * holds(parse_conditions(text[3:], "", columns), table)
        else:
            name, *numbers = re.search(
                r"of (\w+) over (.+), held within (.+) to (.+)", text
            ).groups()
            median, low, high = map(float, numbers)
            odds += float(weight) * (table[name].clip(low, high) - median).fill_null(0).to_numpy()
    assert made.predict(table)["score"].to_numpy() == pytest.approx(expit(odds), abs=0.01)


@pytest.mark.parametrize("output", ["number", "count"])
def test_with_no_rules_it_is_plain_rulefit_for_a_quantity_too(monkeypatch, output):
    table, risk, rng = patients()
    y = rng.poisson(np.exp(1 + risk / 2)) if output == "count" else 1e4 * rng.normal(risk, 1)
    results = project(monkeypatch, table.with_columns(y=y), output=output).train()
    assert results["facts"]["shipped"] == "rulefit"
    assert results["metrics"]["expert_share"]["value"] == 0
    assert results["metrics"]["rmse"]["value"] < results["baselines"]["linear"]["rmse"]["value"]


def test_a_clearly_better_plain_model_ships_unless_the_model_must_be_readable(monkeypatch):
    x = np.random.default_rng(0).normal(size=(8, 200))
    table = pl.DataFrame(x.T).with_columns(y=x[:7].sum(axis=0) + x[7] ** 3 / 4, note=x[0] ** 2)
    made = project(monkeypatch, table).edit_setup(max_terms=2)
    results = made.train()
    assert results["facts"]["shipped"] == "linear"
    assert "does not ship" in " ".join(results["verdict"])
    results = made.edit_setup(explainable=True).train()
    assert results["facts"]["shipped"] == "rulefit"
    assert {c["id"]: c["status"] for c in results["checks"]}["no-worse-than-plain"] == "fail"


def test_a_bad_rule_is_named_with_its_line(monkeypatch):
    made = project(monkeypatch, yes_or_no())
    for rules, message in {
        "optional:\n- if: dose > 1\n  then: higher\n- if: dosage > 1\n  then: lower": (
            'line 4: there is no column "dosage" to use. Did you mean "dose"?'
        ),
        "optional:\n- if: y is 1\n  then: higher": "line 2: y is not an input",
        "optional:\n- if: note > 0\n  then: higher": "line 2: note is not an input (excluded)",
        "optional:\n- if: age > 1\n  then: up": "line 3: `then` must be higher or lower",
        "optional:\n- more: plan\n  then: lower": "line 2: plan does not hold numbers",
        "optional:\n- more: ages\n  then: lower": 'line 2: The data has no column "ages"',
        "\nconfirmed:": 'line 2: "confirmed" is not a key here',
        "optional: age > 1": "line 1: `optional` must be a list",
    }.items():
        write("rules.yaml", rules)
        assert f"rules.yaml, {message}" in made.run("train", code=2).said
    assert not Path("models").exists()


def test_several_classes_fall_back_openly():
    answers = {"labels": "all", "output": "category", "outcomes": "several", "expert_rules": "yes"}
    unmet = advisor("advise", "--json", **answers).json["diagnosis"]["not_handled"]
    assert "plain classifier" in unmet[0]["by_hand"]

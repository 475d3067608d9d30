"""Conditions on rows, and knowledge as features."""

import numpy as np
import polars as pl
import pytest

from advisor_runtime.columns.conditions import holds, parse_conditions
from advisor_runtime.settings import Column
from helpers import Generated, write
from tables import plain

pytestmark = pytest.mark.slow

TABLE = pl.DataFrame(
    {"age and sex": ["F", "m", None], "dose": [1.0, 150, 0], "note": ["Free Money", "it's ok", "x"]}
)
COLUMNS = dict(
    zip(TABLE.columns, [Column(kind=k) for k in ("category", "number", "text")], strict=True)
)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Dose>140", [1]),
        ("age and sex is in [f, M] and dose is yes", [0]),
        ("note contains [free money, it's]", [0, 1]),
        ("note matches ^[fx]", [0, 2]),
        ("note contains .", []),
        ("age and sex is not f", [1]),
        ("age and sex is blank", [2]),
    ],
)
def test_a_condition_picks_its_rows(text, rows):
    assert np.flatnonzero(holds(parse_conditions(text, "here", COLUMNS), TABLE)).tolist() == rows


def coded(rows=600):
    """Nearly every code is seen once, and only its family bears on the outcome."""
    rng = np.random.default_rng(0)
    family = rng.integers(6, size=rows)
    codes = [f"E1{f}.{rng.integers(900)}" for f in family]
    y = (2 * (family % 2) - 1 + 0.6 * rng.logistic(size=rows) > 0).astype(int)
    return plain(rows).select("c", icd=pl.Series(codes), y=y)


def auc(project):
    return project.edit_setup(models=["linear"]).train()["metrics"]["roc_auc"]["value"]


def test_codes_rolled_up_by_prefix_or_hierarchy_reveal_their_family():
    table = coded()
    assert auc(Generated.new(table, "plain", target="y", categories="icd")) < 0.65
    project = Generated.new(table, target="y", roll_up="ICD")
    assert auc(project) > 0.8
    unseen = project.predict(pl.DataFrame({"c": [0, 0], "icd": ["e11.999", "E12.999"]}))
    assert unseen["prediction"].to_list() == [1, 0]

    parents = table.select("icd", parent=pl.col("icd").str.slice(2, 1).cast(int) % 2).unique()
    write(project.root / "tree.csv", parents)
    write(project.root / "knowledge.yaml", "roll_up:\n  icd: {hierarchy: tree.csv}\n")
    assert "the code changed" in project.checks(code=1)["results-current"]["evidence"]
    assert auc(project) > 0.8


def test_a_fact_fills_blanks_and_never_overrules_a_record():
    table = plain().with_columns(ill=pl.when(pl.col("colour") == "red").then(pl.col("y")))
    project = Generated.new(table, target="y", known_facts="yes", keep="ill")
    write(
        project.root / "knowledge.yaml",
        "facts:\n- {if: a > 55, then: ill is yes}\n- {if: ill is 1, then: frail is yes}\n",
    )
    data, _ = project.project().load(project.root / "../data.csv")
    encoder = data.encoder("ordinal")
    found = pl.DataFrame(encoder.transform(data.table), encoder.names, nan_to_null=True)
    expected = table.select(pl.coalesce("ill", pl.when(pl.col("a") > 55).then(1))).to_series()
    assert found["ill"].to_list() == expected.to_list()
    assert found["frail"].filter(expected == 1).n_unique() == 1 < found["frail"].n_unique()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "facts:\n- if: color is red\n  then: x is yes",
            'line 2: there is no column "color" to use. Did you mean "colour"?',
        ),
        ("facts:\n- if: y is 1\n  then: x is yes", 'no column "y" to use'),
        ("facts:\n- if: a > high\n  then: x is yes", "not a number"),
        ("roll_up:\n  a: {prefixes: [1]}", 'line 2: "a" is not an input column of codes'),
        ("roll_up:\n  colour: {hierarchy: loop.csv}", "loop"),
        ("rollup: {}", "not a known key"),
    ],
)
def test_faulty_knowledge_names_its_line(text, cause):
    project = Generated.new(plain(), target="y", known_facts="yes")
    write(project.root / "knowledge.yaml", text)
    write(project.root / "loop.csv", "code,parent\nred,warm\nwarm,red\n")
    assert cause in project.run("train", code=2).said


@pytest.mark.parametrize("signal", [0, 3])
def test_selection_inside_the_folds_helps_with_a_signal_and_finds_none_in_noise(signal):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(150, 200)).round(2)
    table = pl.DataFrame(x).with_columns(
        y=(signal * (x[:, 0] - x[:, 1]) / 2 + rng.logistic(size=150) > 0).astype(int)
    )
    project = Generated.new(table, target="y")
    results = project.edit_setup(models=["linear", "selected"], split={"folds": 3}).train()
    scores = {name: found["roc_auc"]["value"] for name, found in results["baselines"].items()}
    assert scores["selected"] > scores["linear"] + 0.05 if signal else scores["selected"] < 0.62

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from helpers import Generated, advisor, write

pytestmark = pytest.mark.slow

SPAM, HAM = (
    ["prize", "winner", "cash", "claim", "urgent"],
    ["lunch", "thanks", "soon", "mum", "home"],
)
RULES = """\
rules:
- if: text contains prize
  or: text contains winner
  then: Spam
- if: text contains [lunch]
  then: ham
- if: text contains zebra
  then: ham
"""


def messages(rows=400):
    rng = np.random.default_rng(0)
    spam = rng.random(rows) < 0.4
    texts = [
        " ".join(
            [*rng.choice(SPAM if yes else HAM, 2), *rng.choice([*SPAM, *HAM], 1), f"see you at {n}"]
        )
        for n, yes in enumerate(spam)
    ]
    return pl.DataFrame({"text": texts, "size": rng.random(rows)}), np.where(spam, "spam", "ham")


def first(truth, count):
    return pl.Series(truth).scatter(range(count, len(truth)), None)


def project(monkeypatch, table, rules=None, **answers):
    made = Generated.new(table, **{"labels": "heuristics", "output": "category"} | answers)
    made.edit_setup(split=made.spec["setup"]["split"] | {"folds": 2})
    monkeypatch.chdir(made.root)
    if rules:
        write("rules.yaml", rules)
    return made


def right(made, table, truth):
    return np.mean(made.predict(table)["prediction"].cast(str).to_numpy() == truth)


def test_with_no_labels_it_learns_beyond_the_rules_and_claims_no_score(monkeypatch):
    table, truth = messages()
    made = project(monkeypatch, table, target="kind", positive="spam")
    assert "no rules yet" in made.train()["reason"]
    assert made.predict(table)["prediction"].null_count() == len(table)

    write("rules.yaml", RULES)
    results = made.train()
    assert results["headline"] is None
    assert set(results["metrics"]) == {"vote_coverage", "vote_conflict"}
    assert 'No vote came from "text contains zebra: ham"' in " ".join(results["verdict"])
    silent = ~table["text"].str.contains("prize|winner|lunch").to_numpy()
    scores = made.predict(table.filter(silent))["score"]
    assert roc_auc_score(truth[silent] == "spam", scores) > 0.8


def test_checked_rows_judge_the_end_model_against_the_majority_vote(monkeypatch):
    table, truth = messages()
    made = project(
        monkeypatch, table.with_columns(kind=first(truth, 100)), RULES, target="kind", keep="text"
    )
    results = made.train()
    assert results["facts"]["rows_tested"] == 100
    assert "300 rows have no checked label" in " ".join(results["verdict"])
    assert results["metrics"]["roc_auc"]["value"] > (
        results["baselines"]["majority_vote"]["roc_auc"]["value"] + 0.05
    )


def test_checked_rows_from_one_site_are_a_plain_holdout(monkeypatch):
    table, truth = messages()
    table = table.with_columns(kind=first(truth, 80), shop=np.repeat(list("ABCD"), 100))
    made = project(monkeypatch, table, RULES, target="kind", keep="text", site="shop")
    results = made.train()
    assert (
        results["metrics"]["roc_auc"]["value"]
        > results["baselines"]["majority_vote"]["roc_auc"]["value"]
    )
    assert results["metrics"]["roc_auc"]["low"] < results["metrics"]["roc_auc"]["high"]
    assert {c["id"]: c["status"] for c in results["checks"]}["split-disjoint"] == "pass"


URGENT = """\
import polars as pl

def urgent(rows):
    return pl.when(pl.col("text").str.contains("urgent")).then(pl.lit("spam"))

LABELLING_FUNCTIONS = [urgent]
"""


def write_functions(made, text):
    write(made.root / made.spec["package"] / "labelling_functions.py", text)


def test_a_python_function_votes_and_its_failure_is_named(monkeypatch):
    table, truth = messages()
    made = project(monkeypatch, table, "otherwise: ham")
    write_functions(made, URGENT)
    assert made.train()["metrics"]["vote_coverage"]["value"] == 1
    assert right(made, table, truth) > 0.65
    made.edit("labelling_functions.py", 'pl.col("text")', 'rows["txet"]')
    assert "labelling_functions.py, line 4" in made.run("train", code=2).said


def test_later_edits_of_rules_functions_and_features_change_no_answer(monkeypatch):
    """The truth is a band, which the rules give exactly and no linear model can."""
    table = rule_made()[0].drop("kind")
    truth = np.where(table["a"].abs() < 0.7, "yes", "no")
    rules = "rules:\n- if: minus_a > 0.7\n  then: 'no'\notherwise: 'yes'"
    checked = table.with_columns(kind=first(truth, 100))
    made = project(monkeypatch, checked, rules, target="kind", keep="a")
    high = 'lambda rows: pl.when(pl.col("a") > LIMIT).then(pl.lit("no"))'
    write_functions(made, f"import polars as pl\nLIMIT = 0.7\nLABELLING_FUNCTIONS = [{high}]")
    made.add_feature('minus_a=-pl.col("a")')
    assert made.train()["facts"]["shipped"] in ("majority_vote", "dawid_skene")
    before = made.predict(table)
    assert before["prediction"].to_list() == truth.tolist()

    write("rules.yaml", rules.replace("0.7", "0"))
    made.edit("labelling_functions.py", "0.7", "0").edit("features.py", "=-pl", "=pl")
    assert made.predict(table).equals(before)


def test_the_end_model_is_the_owners_and_a_faulty_choice_is_named(monkeypatch):
    table, _ = messages()
    made = project(monkeypatch, table, RULES, target="kind", positive="spam")
    made.edit("label_models.py", "LogisticRidge(alpha=30)", "DummyClassifier()")
    made.edit("label_models.py", "\nfrom ", "\nfrom sklearn.dummy import DummyClassifier\nfrom ")
    made.train()
    assert made.predict(table)["score"].n_unique() == 1
    made.edit("label_models.py", "MajorityVote()", "DummyClassifier()")
    said = made.run("train", code=2).said
    assert "label_models.py, line" in said
    assert "must subclass LabelModel" in said


def test_a_bad_rule_is_named_with_its_line(monkeypatch):
    table, truth = messages()
    made = project(monkeypatch, table.with_columns(kind=first(truth, 10)), target="kind")
    write("rules.yaml", RULES.replace("Spam", "spma").replace("text contains z", "txt contains z"))
    said = made.run("train", code=2).said
    assert 'rules.yaml, line 4: "spma" is not a class. Did you mean "spam"?' in said
    assert 'rules.yaml, line 7: there is no column "txt"' in said
    write("rules.yaml", "rules:\n- if: text contains prize\n  then: spam")
    assert "One class wins every vote" in made.run("train", code=2).said


def test_a_target_that_a_rule_filled_in_is_never_the_judge(monkeypatch):
    table, truth = messages()
    made = project(monkeypatch, table.with_columns(kind=truth), target="kind", votes="kind")
    assert made.train()["headline"] is None


def test_a_filled_target_is_a_vote_unless_it_is_said_to_be_checked(monkeypatch):
    table, truth = messages()
    guessed = np.where(table["text"].str.contains("prize|cash"), "spam", "ham")
    table = table.with_columns(kind=guessed, gold=first(truth, 150))
    made = project(monkeypatch, table, target="kind", keep="text", exclude="gold")
    results = made.train()
    assert results["headline"] is None
    assert "set checked: kind" in results["verdict"][1]
    assert made.edit_setup(checked="KIND").train()["facts"]["rows_tested"] == len(table)
    results = made.edit_setup(checked="gold", exclude=[]).train()
    assert results["facts"]["rows_tested"] == 150
    assert results["features"] == ["text", "size"]


def rule_made(rows=600):
    rng = np.random.default_rng(0)
    a, b, c = rng.normal(size=(3, rows))
    table = pl.DataFrame({"a": a, "b": b, "c": c, "kind": np.where(a > 0, "yes", "no")})
    return table, np.where(a + b + rng.normal(size=rows) > 0, "yes", "no")


def test_the_column_that_a_rule_read_is_left_out_openly(monkeypatch):
    made = project(monkeypatch, rule_made()[0], target="kind")
    assert "seems to be made from a" in " ".join(made.train()["verdict"])
    assert "a" in made.edit_setup(keep=["a"]).train()["features"]


def test_a_leak_of_the_checked_labels_stops_training(monkeypatch):
    table, truth = rule_made()
    table = table.with_columns(gold=first(truth, 200), refund=1 * (truth == "yes"))
    made = project(monkeypatch, table, target="kind", checked="gold")
    assert "refund alone nearly gives gold" in made.run("train", code=1).said


def test_the_sample_fills_the_checked_column():
    made = Generated.new(labels="heuristics", output="category", target="kind", checked="gold")
    assert made.train()["metrics"]["roc_auc"]["low"] > 0.5


def ratings(classes, items=300):
    """Two careful raters, outvoted by three who answer at random."""
    rng = np.random.default_rng(0)
    truth = rng.integers(len(classes), size=items)
    parts = []
    for rater, care in {"ann": 0.9, "bo": 0.9, "<cy>": 0, "di": 0, "ed": 0}.items():
        given = np.where(rng.random(items) < care, truth, rng.integers(len(classes), size=items))
        columns = {"scan": np.arange(items), "who": rater, "grade": np.array(classes)[given]}
        parts.append(pl.DataFrame(columns | {"seconds": rng.random(items)}))
    return pl.concat(parts), np.array(classes)[truth], truth + rng.normal(0, 0.3, items)


@pytest.mark.parametrize("classes", [["no", "yes"], ["cat", "dog", "eel"]])
def test_careless_raters_are_outweighed(monkeypatch, classes):
    table, truth, _ = ratings(classes)
    table = table.with_columns(checked=pl.concat([first(truth, 150)] * 5))
    made = project(monkeypatch, table, labels="raters", target="grade", rater="who")
    results = made.train()
    plain = results["baselines"]["majority_vote"]["accuracy"]["value"]
    assert results["metrics"]["accuracy"]["value"] > plain + 0.04
    assert right(made, pl.DataFrame({"scan": range(300)}), truth) > 0.88
    assert "&lt;cy&gt;" in made.report
    new = write("new.csv", "scan\n999\n")
    assert "nobody rated" in made.run("predict", new, "-o", "out.csv").said


def test_the_majority_ships_when_checked_items_show_that_a_bloc_is_wrong(monkeypatch):
    rng = np.random.default_rng(0)
    truth, shared = rng.random((2, 400)) < 0.5
    votes = [shared, shared, *(truth ^ (rng.random((5, 400)) < 0.3))]
    table = pl.concat(
        pl.DataFrame({"item": range(400), "who": f"r{n}", "y": 1 * vote, "checked": 1 * truth})
        for n, vote in enumerate(votes)
    )
    made = project(monkeypatch, table, labels="raters", target="y", rater="who")
    assert made.train()["facts"]["shipped"] == "majority_vote"


def test_raters_teach_a_model_for_new_items_in_either_layout(monkeypatch, tmp_path):
    table, truth, width = ratings(["no", "yes"])
    table = table.with_columns(width=np.tile(width, 5))
    long = project(monkeypatch, table, labels="raters", target="grade", rater="who")
    results = long.add_feature('twice=2 * pl.col("width")').train()
    assert (results["headline"], results["features"]) == (None, ["width", "twice"])
    assert right(long, pl.DataFrame({"width": width}), truth) > 0.9

    monkeypatch.chdir(tmp_path)
    wide = table.pivot("who", index="width", values="grade").with_columns(y=first(truth, 99))
    answers = {"labels": "raters", "target": "y", "votes": "ann,bo,<cy>,di,ed", "folder": "wide"}
    made = project(monkeypatch, wide, **answers)
    assert made.train()["metrics"]["roc_auc"]["value"] > 0.95
    assert right(made, pl.DataFrame({"width": width}), truth) > 0.9


def test_two_truths_for_one_item_are_refused(monkeypatch):
    table, _, _ = ratings(["no", "yes"])
    table = table.with_columns(gold=pl.Series(["no", "yes"]).gather(1 * (np.arange(1_500) == 307)))
    made = project(monkeypatch, table, labels="raters", target="grade", rater="who", checked="gold")
    assert "Row 309 has another checked label" in made.run("train", code=2).said


@pytest.mark.parametrize("rows", [100, "1m"])
def test_the_plan_names_no_model_or_holdout_that_is_not_used(rows):
    found = advisor("advise", "--json", labels="heuristics", output="category", rows=rows).json
    plan = " ".join(found["diagnosis"]["plan"])
    assert "votes are combined" in plan
    assert "trees" not in plan
    assert "fifth" not in plan

"""An owner's features, models and metrics get every guarantee, and faults point at their line."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import fbeta_score, make_scorer, matthews_corrcoef

from advisor_runtime import InputError, Metric
from advisor_runtime.model_selection.task import as_metrics
from advisor_runtime.reporting import html
from advisor_runtime.utils.version import FOLDER
from helpers import Generated, advisor, write
from http_client import served

RATIO = 'ratio=pl.col("debt") / pl.col("income")'


@pytest.fixture(autouse=True)
def no_plots(monkeypatch):
    monkeypatch.setattr(html, "svg", lambda plot: "")


def loans(rows=400):
    rng = np.random.default_rng(0)
    income, ratio = np.exp(rng.normal(3, 2, rows)).round(3), rng.uniform(0, 2, rows)
    return pl.DataFrame(
        {
            "income": income,
            "debt": (income * ratio).round(3),
            "plan": rng.choice(["Gold", "Basic"], rows),
            "secret": rng.normal(size=rows).round(3),
            "y": np.where(4 * (ratio - 1) + rng.logistic(size=rows) > 0, "yes", "no"),
        }
    )


def project(table=None, **answers):
    """With only the linear model in models.py, to be quick."""
    answers = {"target": "y", "exclude": "secret", "latency": "live"} | answers
    made = Generated.new(loans() if table is None else table, name="owned", **answers)
    text = (made.root / "owned/models.py").read_text()
    start = text.index('        Candidate(\n            "curves"')
    write(made.root / "owned/models.py", text[:start] + "    ]\n")
    return made.edit_setup(split={"validation": "holdout"})


def command(made, *arguments, **environment):
    line = [sys.executable, "-m", "owned", *arguments]
    done = subprocess.run(line, cwd=made.root, capture_output=True, text=True, **environment)
    assert done.returncode == 0, done.stderr


def test_a_feature_is_learned_from_listed_and_the_same_in_predict_and_serve():
    made = project()
    before = made.train()["metrics"]["roc_auc"]["value"]
    results = made.add_feature(RATIO).train()
    assert results["metrics"]["roc_auc"]["value"] > max(0.85, before + 0.1)
    assert results["features"] == ["income", "debt", "plan", "ratio"]
    assert "ratio" in (made.root / "reports/model-card.md").read_text()

    rows = loans().select("income", "debt", "plan").head(5)
    scored = made.predict(rows)
    assert scored.columns == [*rows.columns, "prediction", "score", "action"]
    with served(made) as send:
        answers = send(rows.to_dicts())[1]
    np.testing.assert_allclose([each["score"] for each in answers], scored["score"])
    assert made.predict(rows.with_columns(income=0))["score"].is_finite().all()
    assert made.checks(code=(0, 1))["reload-parity"]["status"] == "pass"
    made.run("monitor", "data.csv")


def test_a_changed_column_replaces_its_original_and_a_dropped_one_is_left_out():
    made = project().edit("features.py", "rows.with_columns(", 'rows.drop("plan").with_columns(')
    results = made.add_feature('pl.col("debt", "income").log()').train()
    assert results["features"] == ["income (transformed)", "debt (transformed)"]
    assert results["metrics"]["roc_auc"]["value"] > 0.8
    assert "plan" in results["left_out"]


def test_a_change_that_no_training_row_needed_still_reaches_new_rows():
    made = project().add_feature(
        'pl.col("debt").clip(0, 1e5), pl.col("plan").replace("Gld", "Gold")'
    )
    made.train()
    rows = pl.DataFrame(
        {"income": 5, "debt": [1e5, 1e9, 5, 5], "plan": ["Gold", "Gold", "Gold", "Gld"]}
    )
    scores = made.predict(rows)["score"]
    assert scores[0] == scores[1] != scores[2] == scores[3]


def test_a_category_reaches_the_function_as_training_spelled_it():
    table = loans().with_columns(y=pl.when(plan="Gold", y="yes").then(1).otherwise(0))
    made = project(table, keep="plan").add_feature('gold=pl.col("plan").str.starts_with("Gold")')
    made.train()
    rows = pl.DataFrame({"income": 5, "debt": 5, "plan": ["Gold", "GOLD", "GOLD", "Basic"]})
    scores = made.predict(rows)["score"]
    assert scores[0] == scores[1] == made.predict(rows[1])["score"][0] > scores[3]
    unseen = made.predict(rows.head(2).with_columns(plan=pl.Series(["Gold Plus", "Tin"])))["score"]
    assert unseen[0] > unseen[1]


@pytest.mark.parametrize(
    ("feature", "cause"),
    [
        ('x=pl.col("y") == "yes"', "never secret and y"),
        ('x=pl.col("secret") * 2', "never secret and y"),
        ('x=pl.col("debt") - pl.col("debt").mean()', "x depends on the other rows"),
        ('x=pl.col("debt").mean().over("plan")', "x depends on the other rows"),
        ('x=pl.col("debt").shift()', "x depends on the other rows"),
        ('pl.col("debt").clip(0, pl.col("debt").quantile(0.99))', "debt depends on the other rows"),
        ('pl.col("debt").fill_null(pl.col("debt").mean())', "debt depends on the other rows"),
        ('y=pl.col("debt")', "Give the feature another name"),
        ("x=1 / 0", "ZeroDivisionError"),
        ("x=(", "SyntaxError"),
    ],
)
def test_a_faulty_feature_is_refused_at_its_line(feature, cause):
    said = project().add_feature(feature).run("train", code=2).said
    assert "owned/features.py, line" in said and cause in said


def test_a_constant_feature_and_a_changed_lookup_outside_the_package_are_named():
    write("rates.csv", "plan,rate\nGold,1\nBasic,2\n")
    rates = f'dict(pl.read_csv("{Path("rates.csv").resolve()}").rows())'
    made = project().add_feature(
        f'rate=pl.col("plan").replace_strict({rates}), gold=pl.col("plan") == "gold"'
    )
    assert "makes gold the same in every row" in made.run("train").said
    assert "no longer" not in made.run("predict", "data.csv", "-o", "out.csv").said
    write("rates.csv", "plan,rate\nGold,1\nBasic,3\n")
    assert "no longer gives rate" in made.run("predict", "data.csv", "-o", "out.csv").said


def test_a_column_transformer_finds_a_changed_column_by_its_own_name():
    imports = """
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
"""
    entry = """Candidate("logs", make_pipeline(
        make_column_transformer(("passthrough", ["debt", "income"])), LogisticRidge()))"""
    made = project().add("models.py", "candidates", entry, imports)
    results = made.add_feature('pl.col("debt", "income").add(0.001).log()').train()
    assert results["baselines"]["logs"]["roc_auc"]["value"] > 0.8


def test_a_scorer_that_names_a_class_is_told_that_classes_are_numbers():
    entry = 'make_scorer(recall_score, labels=[7], average="macro")'
    made = project().add(
        "evaluation.py", "METRICS", entry, "from sklearn.metrics import make_scorer, recall_score"
    )
    assert "recall_2 is the same for the model and for a guess" in made.run("train").said


def test_a_feature_that_gives_the_target_away_fails_a_check_until_it_is_confirmed():
    rng = np.random.default_rng(1)
    table = loans().with_columns(a=rng.normal(size=400), b=rng.normal(size=400))
    table = table.with_columns(y=pl.col("a") * pl.col("b") > 0)
    made = project(table).add_feature('sign=pl.col("a") * pl.col("b") > 0')

    def status():
        return {check["id"]: check["status"] for check in made.train()["checks"]}["feature-leakage"]

    assert status() == "fail"
    made.edit_setup(known_in_time=["sign"])
    assert status() == "pass"


@pytest.mark.slow
def test_a_candidate_named_like_a_member_of_the_blend_is_its_own_model():
    made = Generated.new(loans(), name="owned", target="y", exclude="secret")
    blend = made.edit_setup(split={"validation": "holdout"}).train()["baselines"]["blend"]
    imports = "from sklearn.dummy import DummyClassifier"
    made.add("models.py", "candidates", 'Candidate("forest", DummyClassifier())', imports)
    for order in (["blend", "forest"], ["forest", "blend"]):
        scores = made.edit_setup(models=order).train()["baselines"]
        assert scores["forest"]["roc_auc"]["value"] == pytest.approx(0.5)
        assert scores["blend"]["roc_auc"] == blend["roc_auc"]


def test_any_estimator_joins_the_candidates_and_is_fitted_inside_folds():
    table = loans().with_columns(tag=np.random.default_rng(2).integers(150, size=400).astype(str))
    made = project(table.with_columns(tag="t" + pl.col("tag")), keep="tag", group="none")
    imports = """
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, TargetEncoder
from sklearn.svm import SVC
"""
    entries = """
        Candidate("svm", SVC()),
        Candidate("forest", RandomForestClassifier(10), grid={"max_depth": [1, 4]}),
        Candidate(
            "by_tag",
            LogisticRegression(),
            encoder=make_column_transformer((TargetEncoder(), ["tag"])),
        ),
        Candidate("logs", make_pipeline(
            TableEncoder("ordinal"),
            FunctionTransformer(lambda x: np.log(x[:, :2] + 0.001)),
            LogisticRegression(),
        ))"""
    results = made.add("models.py", "candidates", entries, f"import numpy as np{imports}").train()
    scores = {name: found["roc_auc"] for name, found in results["baselines"].items()}
    assert {"svm", "forest"} < scores.keys()
    assert scores["by_tag"]["low"] < 0.5
    assert results["facts"]["shipped"] == "logs"
    checks = made.checks(code=(0, 1))
    assert {checks[n]["status"] for n in ("fit-isolated", "repeatable", "reload-parity")} == {
        "pass"
    }


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('Candidate("a", Ridge())', "Use a classifier"),
        ('Candidate("a", SVC(C=-1))', "'C' parameter"),
        ('Candidate("a", SVC(), grid={"c": [1]})', "Invalid parameter 'c'"),
        ('Candidate("a", SVC)', "as in SVC()"),
        ('Candidate("linear", SVC())', "Rename one"),
        ('Candidate("a", SCV())', "NameError"),
    ],
)
def test_a_faulty_model_is_refused_at_its_line(entry, cause):
    imports = "from sklearn.linear_model import Ridge\nfrom sklearn.svm import SVC"
    made = project().add("models.py", "candidates", entry, imports)
    lines = (made.root / "owned/models.py").read_text().splitlines()
    number = next(at for at, line in enumerate(lines, start=1) if entry in line)
    said = made.run("train", code=2).said
    assert f"owned/models.py, line {number}" in said and cause in said


def test_metrics_of_scikit_learn_agree_with_the_built_in_ones():
    entries = """Metric.from_sklearn("neg_brier_score"), Metric.from_sklearn(roc_auc_score),
        Metric.from_sklearn(make_scorer(fbeta_score, beta=1)), zero_one_loss"""
    imports = "from sklearn.metrics import fbeta_score, make_scorer, zero_one_loss"
    imports += "\nfrom sklearn.metrics import roc_auc_score as auc"
    imports += "\ndef roc_auc_score(y_true, y_score): return auc(y_true, y_score)"
    made = project(cost_miss=3).add("evaluation.py", "METRICS", entries, imports)
    made.edit("evaluation.py", "def roc_auc_score", "def area")
    made.edit("evaluation.py", "from_sklearn(roc_auc_score)", "from_sklearn(area)")
    scores = made.train()["metrics"]
    for end, noise in (("value", 1e-9), ("low", 0.03), ("high", 0.03)):  # from fewer resamples
        assert scores["area"][end] == pytest.approx(scores["roc_auc"][end], abs=noise)
        assert scores["fbeta"][end] == pytest.approx(scores["f1"][end], abs=noise)
    assert scores["neg_brier_score"]["value"] == pytest.approx(-scores["brier"]["value"])
    assert scores["zero_one_loss"]["value"] == pytest.approx(1 - scores["accuracy"]["value"])
    assert scores["zero_one_loss"]["direction"] == "lower"


def test_the_direction_of_a_function_is_found_by_trying_it_and_names_stay_apart():
    def rmse(y_true, y_pred):
        return np.sqrt(np.mean((y_true - y_pred) ** 2))

    def cost_saved(y_true, y_pred):
        return 10 * (y_true * y_pred).sum() - y_pred.sum()

    scorers = [make_scorer(fbeta_score, beta=beta) for beta in (0.5, 2)]
    found = {m.name: m.direction for m in as_metrics([rmse, cost_saved, *scorers])}
    assert found == {
        "rmse": "lower",
        "cost_saved": "higher",
        "fbeta": "higher",
        "fbeta_2": "higher",
    }
    with pytest.raises(InputError, match="greater_is_better"):
        Metric.from_sklearn(lambda y_true, y_pred: y_pred.mean())


def test_a_metric_scores_plain_labels_outside_a_project_too():
    y, given = np.array([0, 0, 1, 1]), np.array([0, 1, 1, 1])
    assert Metric.from_sklearn(matthews_corrcoef)(y, given) == matthews_corrcoef(y, given)


@pytest.mark.parametrize(
    ("scorer", "cause"),
    [("f_1", 'Did you mean "f1"'), ("f1_samples", "the metric f1_samples failed")],
)
def test_a_faulty_metric_is_refused_at_its_line(scorer, cause):
    made = project().add("evaluation.py", "METRICS", f'Metric.from_sklearn("{scorer}")')
    said = made.run("train", code=2).said
    assert "owned/evaluation.py, line" in said and cause in said


def test_a_model_keeps_its_answers_through_any_edit_and_through_rollback():
    made, rows = project(), loans().head(20)
    write(made.root / "owned/power.txt", "1")
    write(made.root / "scales.py", "FACTOR = 1\n")
    helper = """from pathlib import Path
import polars as pl
def ratio():
    import scales
    power = int(Path(__file__).with_name("power.txt").read_text())
    return (pl.col("debt") / pl.col("income")) ** power * scales.FACTOR
"""
    write(made.root / "owned/helpers.py", helper)
    made.edit("features.py", "import polars as pl", "import polars as pl\nimport owned.helpers")
    made.add_feature("ratio=owned.helpers.ratio()").train()
    first = made.predict(rows)

    write(made.root / "owned/power.txt", "2")
    write(made.root / "scales.py", "FACTOR = -1\n")
    made.edit("helpers.py", '"debt") /', '"debt") *').edit("__main__.py", "\n", "\n# a note\n")
    made.edit("models.py", "def candidates", "def def candidates")
    assert made.predict(rows).equals(first)

    made.edit("models.py", "def def", "def").train()
    assert not made.predict(rows).equals(first)
    made.run("rollback")
    assert made.predict(rows).equals(first)


@pytest.mark.slow
def test_a_model_keeps_its_answers_after_the_approach_or_the_runtime_changes(monkeypatch):
    made = project().add_feature(RATIO)
    write("rows.csv", loans().head(20))
    made.train()

    def predictions():
        command(made, "predict", "../rows.csv", "-o", "../out.csv")
        return Path("out.csv").read_text()

    first, newer = predictions(), Path("newer/advisor_runtime").resolve()
    shutil.copytree(FOLDER, newer)
    objectives = newer / "tasks/classification/objectives.py"
    write(objectives, objectives.read_text().replace("expit(self.slope", "expit(-self.slope"))
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(newer.parent))
        assert predictions() == first

    advisor("update", made.root, target="debt", code=(0, 1))
    assert made.spec["setup"]["approach"] == "regression"
    assert predictions() == first

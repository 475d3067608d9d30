"""`predict --reasons` and `--contributions`, through the commands."""

import re
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.special import logit

from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.models import Against
from advisor_runtime.explanation.partial_dependence import partial_dependence
from advisor_runtime.model_selection.cross_validation import nested_cv
from advisor_runtime.model_selection.selection import Selection
from advisor_runtime.reporting import html
from helpers import Generated, advisor, write
from http_client import served
from shop import CHURN, log
from tables import dates, plain

pytestmark = pytest.mark.slow
REASONS = ["reason_1", "reason_2", "reason_3"]
REASON = r"(.+?)(?: = (.*)| is blank) \(([+-][\d.e-]+)\)"
ANSWERS = {
    "binary": {},
    "multiclass": {"output": "category"},
    "ordinal": {"output": "ordered"},
    "multilabel": {"output": "categories"},
    "regression": {"output": "number"},
    "count": {"output": "count"},
    "survival": {"output": "time_to_event", "event": "ended"},
    "ranking": {"output": "ranking", "query": "search"},
}


@pytest.fixture(autouse=True)
def no_plots(monkeypatch):
    monkeypatch.setattr(html, "svg", lambda plot: "")


def table_for(kind, rows=400):
    """`a` matters most, then `b`, which has blanks."""
    table, rng = plain(rows), np.random.default_rng(1)
    z = ((table["a"] - 50) / 7 + 0.6 * (table["b"] - 5)).to_numpy()
    step = np.digitize(z + rng.normal(0, 0.5, rows), [-0.7, 0.7])
    y = {
        "binary": table["y"].to_numpy(),
        "multiclass": np.array(["cat", "dog", "eel"])[step],
        "multilabel": np.array(["cat", "cat;dog", "dog;eel"])[step],
        "regression": np.exp(0.4 * z + rng.normal(0, 0.2, rows)).round(3),
        "count": rng.poisson(np.exp(1 + 0.4 * z)),
        "survival": (1 + 100 * rng.exponential(np.exp(-z))).round(2),
    }.get(kind, step)
    more = {"survival": {"ended": 1 * (rng.random(rows) < 0.8)}}.get(kind, {})
    more |= {"search": np.arange(rows) // 8} if kind == "ranking" else {}
    columns = (pl.Series(name, values) for name, values in (more | {"y": y}).items())
    return table.with_columns(*columns, b=pl.when(pl.col("c") < 1.2).then("b"))


def made(kind, model, table=None):
    table = table_for(kind) if table is None else table
    project = Generated.new(table, target="y", latency="live", **ANSWERS[kind])
    if model == "imputed":
        imports = "from advisor_runtime.models.imputed import MultiplyImputed"
        project.add("models.py", "candidates", 'Candidate("imputed", MultiplyImputed())', imports)
    if model == "selected":  # which only a wide table is given
        entry = 'Candidate("selected", make_pipeline(Screening(3, True), LogisticRidge()))'
        imports = "from sklearn.pipeline import make_pipeline\n"
        imports += "from advisor_runtime.models.linear import Screening"
        project.add("models.py", "candidates", entry, imports)
    split = project.spec["setup"].get("split", {}) | {"validation": "holdout"}
    return project.edit_setup(models=[model], split=split), table


def ships_last(project):
    """Have the last candidate ship, however it scores."""
    train = project.root / project.spec["package"] / "train.py"
    last = "candidates(settings.seed), select=lambda fitted, *_: fitted[-1])"
    write(train, train.read_text().replace("candidates(settings.seed))", last))
    return project


def explained(project, table):
    project.run("predict", write("in.csv", table), "-o", "out.csv", "--reasons", "--contributions")
    return pl.read_csv("out.csv", infer_schema_length=None)


def on_link(out):
    """What the manual says that the contributions add up to."""
    each = out.select(pl.col("^p_.*$")).to_numpy()
    return {
        "logit(score)": lambda: logit(out["score"].to_numpy()),
        "score": lambda: out["score"],
        "prediction": lambda: out["prediction"],
        "log(prediction)": lambda: out["prediction"].log(),
        "log(-log(1 - score))": lambda: np.log(-np.log1p(-out["score"].to_numpy())),
        "logit(probability)": lambda: logit(each.max(axis=1)),
        "mean logit(above a step)": lambda: -logit(each.cumsum(axis=1)[:, :-1]).mean(axis=1),
    }[out["scale"][0]]()


def assert_sound(project, table, within=1e-6):
    """They add up, the reasons are the largest, and a row alone gets the same."""
    out = explained(project, table)
    parts = out.select(pl.col("^contribution_.*$"))
    names = [name.removeprefix("contribution_") for name in parts.columns]
    assert names == project.results["features"]
    sure = (
        (1 - out["score"]).abs().to_numpy() < 1e-8 if "score" in out else np.zeros(len(out), bool)
    )
    total = (out["base"] + parts.sum_horizontal()).to_numpy()
    assert total[~sure] == pytest.approx(np.asarray(on_link(out))[~sure], abs=within)
    for reasons, row in zip(out[REASONS].rows(), parts.to_numpy(), strict=True):
        for reason, at in zip(reasons, np.argsort(-np.abs(row), kind="stable"), strict=False):
            if abs(row[at]) > 1e-6:
                name, _, amount = re.fullmatch(REASON, reason).groups()
                assert float(amount) == pytest.approx(row[names.index(name)], rel=0.006)
                assert abs(row[names.index(name)]) == pytest.approx(abs(row[at]))
    assert explained(project, table[7:8])[REASONS].rows() == out[7:8][REASONS].rows()
    return out


def leading(out):
    return out["reason_1"].str.extract(r"^(.+?) (=|is blank)").mode()[0]


@pytest.mark.parametrize(
    ("kind", "model"),
    [
        *(("binary", model) for model in ("curves", "trees", "blend", "selected")),
        *(("multiclass", model) for model in ("linear", "blend")),
        *(("regression", model) for model in ("linear", "log_linear", "blend")),
        *(("count", model) for model in ("linear", "blend")),
        *(("survival", model) for model in ("cox", "blend", "periods")),
        ("binary", "imputed"),
        ("ordinal", "linear"),
        ("multilabel", "linear"),
        ("ranking", "lambdarank"),
    ],
)
def test_built_in_models_are_explained_from_their_insides(kind, model, monkeypatch):
    monkeypatch.delattr(Against, "black_box")
    project, table = made(kind, model)
    ships_last(project).train()
    out = assert_sound(project, table)
    assert leading(out) == "a"
    if kind not in ("multiclass", "multilabel"):
        assert out.select(pl.corr("a", "contribution_a", method="spearman")).item() > 0.8
    assert ("reasons_for" in out) == (kind == "multilabel")
    assert "The shape of the main effects" in project.report
    assert "Where the errors gather" in project.report


def test_a_linear_models_contribution_is_the_change_in_its_calibrated_log_odds():
    table = table_for("binary").with_columns(day=dates(np.arange(400) * 7 % 300))
    project = Generated.new(table, target="y", latency="live", time="none", keep="day")
    project.edit_setup(models=["linear"]).add_feature('a_per_b=pl.col("a") / pl.col("b")').train()
    out = assert_sound(project, table)
    assert out["contribution_a"].mean() == pytest.approx(0, abs=1e-6)  # against the average row
    moved = explained(project, table.with_columns(pl.col("c") + 1, colour=pl.lit("mauve")))
    changes = [moved[f"contribution_{n}"] - out[f"contribution_{n}"] for n in ("c", "colour")]
    assert sum(changes).to_numpy() == pytest.approx(on_link(moved) - on_link(out), abs=1e-9)
    said = " ".join(out.select(pl.concat_str(REASONS, separator=" ")).to_series())
    assert "a_per_b = " in said and "b is blank" in said
    assert all(f"a = {a:g} " in r for a, r in out["a", "reason_1"].rows() if r.startswith("a ="))

    saved = project.project().saved()
    kept = saved.background.rows.select("a", "c").vstack(saved.background.typical["a", "c"])
    assert kept.join(table, on=["a", "c"]).is_empty()
    with served(project) as send:
        rows = table.head(3).to_dicts()
        status, answer = send(rows, "/predict?reasons=true")
        assert status == 200
        assert_frame_equal(pl.DataFrame(answer)[REASONS], out.head(3)[REASONS])
        assert "base" not in answer[0] and "reason_1" not in send(rows[0])[1]
        assert send(rows[0], "/predict?contributions")[1]["base"] == pytest.approx(out["base"][0])
        assert send(rows, "/predict?reasons=maybe")[0] == 422


@pytest.mark.parametrize(
    ("candidate", "insides"),
    [
        ('RandomForestClassifier(20, min_samples_leaf=5), encoder=TableEncoder("ordinal")', True),
        ("make_pipeline(TableEncoder(), StandardScaler(), LogisticRegression())", True),
        ("make_pipeline(PCA(4), LogisticRegression())", False),
        ("KNeighborsClassifier(9)", False),
        ("AdaBoostClassifier(n_estimators=10)", False),
    ],
)
def test_an_owners_model_is_explained(candidate, insides, monkeypatch):
    if insides:
        monkeypatch.delattr(Against, "black_box")
    imports = """from sklearn.decomposition import PCA
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler"""
    project, table = made("binary", "mine")
    project.add("models.py", "candidates", f'Candidate("mine", {candidate})', imports).train()
    assert leading(assert_sound(project, table)) == "a"


@pytest.mark.parametrize("kind", ["multiclass", "regression"])
def test_a_network_is_explained_by_its_gradients(kind, monkeypatch):
    monkeypatch.delattr(Against, "black_box")
    table = table_for(kind)
    project = Generated.new(table, target="y", network="mlp", **ANSWERS[kind])
    project.edit("train.py", "challengers)", "challengers, lambda fitted, *_: fitted[-1])")
    project.edit_setup(models=["linear"], effort=0.2, split={"validation": "holdout"}).train()
    assert leading(assert_sound(project, table, within=1e-4)) == "a"


def test_a_text_is_one_reason():
    table = plain().with_columns(
        note=pl.format(
            "the parcel number {} arrived on the day and it was {} in every single way",
            pl.int_range(300),
            pl.when(pl.col("y") == (pl.col("c") > -1.2))
            .then(pl.lit("fine"))
            .otherwise(pl.lit("bad")),
        )
    )
    project = Generated.new(table.drop("a", "c"), target="y", data_kind="text", pretrained="no")
    project.edit_setup(models=["linear"], split={"validation": "holdout"}).train()
    assert leading(assert_sound(project, table)) == "note"


@pytest.mark.parametrize("model", ["blend", "mine"])
def test_vectors_lists_and_rare_categories_are_each_one_column(model):
    rng, table = np.random.default_rng(3), plain()
    vectors = np.column_stack([table["a"] / 10, rng.normal(size=(300, 7))]).round(3)
    table = table.drop("a").with_columns(
        vector=pl.Series([str(row) for row in vectors.tolist()]),
        tags=pl.Series(
            [";".join(sorted(rng.choice(list("uvwxyz"), 2, False))) for _ in range(300)]
        ),
        town=pl.Series(rng.integers(70, size=300)).cast(pl.String) + "ville",
    )
    project, _ = made("binary", model, table)
    entry, imports = 'Candidate("mine", SVC())', "from sklearn.svm import SVC"
    project.add("models.py", "candidates", entry, imports).train()
    out = explained(project, table)
    assert {"contribution_vector", "contribution_tags", "contribution_town"} <= set(out.columns)
    assert out["reason_1"].str.extract(r"^(\w+)").mode()[0] == "vector"
    total = out.select(pl.sum_horizontal("base", "^contribution_.*$")).to_series().to_numpy()
    assert total == pytest.approx(on_link(out), abs=1e-6)


def test_a_feature_from_earlier_records_is_named():
    advisor("new", "project", "--data", write("log.csv", log(customers=120)), **CHURN)
    project = Generated("project").edit_setup(models=["linear"])
    features = project.train()["features"]
    project.run("predict", "log.csv", "--at", "2023-01-01", "-o", "out.csv", "--reasons")
    named = {re.fullmatch(REASON, reason)[1] for reason in pl.read_csv("out.csv")["reason_1"]}
    assert len(named) > 1 and named <= set(features) - set(log(customers=5).columns)


@pytest.mark.parametrize(
    "answers",
    [
        {"labels": "positives_only", "output": "category"},
        {"labels": "positives_only", "output": "category", "prevalence": 0.3},
        {"labels": "all", "output": "category", "expert_rules": "yes"},
        {"labels": "some", "output": "category"},
    ],
)
def test_a_label_method_is_explained(answers, monkeypatch):
    monkeypatch.delattr(Against, "black_box")
    table = plain(600)
    project = Generated.new(table, target="y", **answers)
    project.edit_setup(models=["linear"], split={"validation": "holdout"}).train()
    out = explained(project, table)
    assert leading(out) == "a"
    total = out.select(pl.sum_horizontal("base", "^contribution_.*$")).to_series()
    assert np.corrcoef(total.rank(), out["score"].rank())[0, 1] > 0.999


def test_a_copied_choice_of_two_actions_is_explained(monkeypatch):
    monkeypatch.delattr(Against, "black_box")
    project = Generated.new(goal="decide", simulation="no", history="demonstrations")
    project.edit_setup(models=["linear"]).train()
    rows = project.project().sample().whole().head(50)
    assert_sound(project, rows.select(project.results["features"]))


def test_a_recalibrated_models_reasons_add_up_to_its_new_score():
    project, table = made("binary", "linear")
    project.train()
    before = explained(project, table)["base"][0]
    rarer = plain(900, seed=5).filter((pl.col("y") == 0) | (pl.int_range(900) % 3 == 0))
    project.run("evaluate", write("new.csv", rarer), "--recalibrate", code=(0, 1))
    assert assert_sound(project, table)["base"][0] < before - 0.5


def test_other_approaches_refuse_by_name():
    project = Generated.new(labels="none", goal="discover", structure="groups")
    said = project.run("predict", "in.csv", "-o", "out.csv", "--reasons", code=2).said
    assert "clustering gives no reasons" in said


def test_the_report_needs_no_training_set():
    rng, table = np.random.default_rng(2), plain(1_200)
    noise = np.where(table["colour"] == "red", 3, 1) * rng.normal(size=1_200)
    table = table.with_columns(y=2 * (pl.col("b") - 5) ** 2 + noise)
    wired = made("regression", "curves", table)[0].project()
    data, settings = wired.load(wired.data_path)
    task = wired.own("evaluation:task")(data, settings)
    cv = nested_cv(task, wired.own("models:candidates")(0))
    saved = Selection([cv.final.chosen], cv.final.chosen)
    everything = replace(cv.folds[0], train=np.arange(0), test=np.arange(len(data)))
    cv = replace(cv, folds=[everything], fits=[saved], final=saved, frozen=True)
    effect = partial_dependence(cv)[0]
    assert effect.values.name == "b"
    assert effect.means[:, 0] == pytest.approx(2 * (effect.values.to_numpy() - 5) ** 2, abs=1.5)
    assert error_slices(cv).facts["error_slices"][0]["where"] == "colour is red"

"""What a journal asks for: each figure against a calculation that shares no code with it."""

import re
from datetime import date, timedelta
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from scipy.special import expit, softmax

import by_hand
from advisor_runtime.data.dataset import Data
from advisor_runtime.features.imputation import Gap, completed
from advisor_runtime.features.table import encoder
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.reporting import html
from advisor_runtime.reporting.exhibits import exhibits
from advisor_runtime.reporting.result import Grid, Section
from advisor_runtime.settings import Column
from advisor_runtime.tasks.classification.calibration import calibration_intercept
from advisor_runtime.tasks.publishing import report
from advisor_runtime.tasks.publishing.cohort import table_one
from advisor_runtime.tasks.supervised.inference import Estimates, glm, pooled
from helpers import Generated, snapshot, write


def patients(rows=500, seed=0, blanks=False):
    rng = np.random.default_rng(seed)
    age, ward = rng.normal(60, 12, rows).round(1), rng.choice([*"AAABBC"], rows)
    marker = (0.1 * age + rng.normal(0, 1, rows)).round(2)
    signal = 0.04 * (age - 60) + 0.6 * (marker - 6) + 0.8 * (ward == "B")
    table = pl.DataFrame({"age": age, "marker": marker, "ward": ward, "signal": signal})
    for name in ("marker", "ward") if blanks else ():
        table = table.with_columns(pl.when(pl.Series(rng.random(rows) > 0.2)).then(name))
    return table.drop("signal"), signal, rng


def binary(**options):
    table, signal, rng = patients(**options)
    return table.with_columns(y=1 * (rng.random(len(table)) < expit(signal - 1)))


def survival(**options):
    table, signal, rng = patients(**options)
    ends, seen = rng.exponential(100 * np.exp(-signal)), rng.uniform(20, 300, len(table))
    return table.with_columns(days=np.ceil(np.minimum(ends, seen)), died=1 * (ends <= seen))


def made(table, models, **answers):
    """With `models` set and no `explainable`, the only one that is named ships."""
    answers = {"target": "y", "regulation": "clinical", "time": "none"} | answers
    project = Generated.new(table, **answers)
    return project.edit_setup(models=models, split={"folds": 3, "time": "none"})


def odd_rows():
    rows = patients(60, seed=9, blanks=True)[0]
    odd = {"age": [None, 900.0, 50.0], "marker": [None, 90.0, 5.0], "ward": [None, "B", "Z"]}
    return pl.concat([rows, pl.DataFrame(odd)]).with_row_index()


def design(table):
    columns = table["age"], table["marker"], table["ward"] == "B", table["ward"] == "C"
    return np.column_stack(columns).astype(float)


def assert_ratios(rows, fit, first):
    by_term = {row["Term"]: row for row in rows}
    assert by_term["ward = a"]["Step"] == "reference"
    for at, term in enumerate(["age", "marker", "ward = b", "ward = c"], start=first):
        shown = [float(cell) for cell in [*by_term[term].values()][2:5]]
        assert shown == pytest.approx(np.exp([fit.params[at], *fit.conf_int()[at]]), rel=6e-4)
        assert float(by_term[term]["SE"]) == pytest.approx(fit.bse[at], rel=1e-4)


@pytest.mark.slow
def test_a_binary_report_agrees_with_other_calculations(monkeypatch):
    seen, real = [], report.for_publication
    monkeypatch.setattr(report, "for_publication", lambda cv: seen.append(cv) or real(cv))
    table = binary()
    unlabelled = table.head(3).with_columns(pl.col("age") + 0.05, y=None)
    project = made(pl.concat([table, unlabelled], how="vertical_relaxed"), ["linear"])
    metrics, (cv,) = project.train()["metrics"], seen
    fit = sm.Logit(table["y"].to_numpy(), sm.add_constant(design(table))).fit(disp=0)
    assert_ratios(by_hand.table(project, "odds-ratios"), fit, 1)
    scores = project.predict(rows := odd_rows())["score"]
    assert by_hand.score(project, rows) == pytest.approx(scores, abs=1e-6)

    y, risk = cv.y == 1, cv.predictions()
    assert metrics["specificity"]["value"] == pytest.approx(np.mean(risk[~y] < 0.5))
    assert metrics["npv"]["value"] == pytest.approx(np.mean(~y[risk < 0.5]))
    for point in by_hand.table(project, "decision-curve"):
        flagged = risk >= (cut := float(point["Threshold"]))
        benefit = np.mean(flagged & y) - np.mean(flagged & ~y) * cut / (1 - cut)
        assert float(point["Model"]) == pytest.approx(benefit, abs=1e-5)
    roc = np.array([[*map(float, row.values())] for row in by_hand.table(project, "roc-curve")])
    area = np.trapezoid(roc[:, 1], 1 - roc[:, 2])
    assert area == pytest.approx(metrics["roc_auc"]["value"], abs=0.002)
    flow = {row["Step"]: row["Count"] for row in by_hand.table(project, "flow")}
    assert [*flow.values()][:3] == ["503", "3", "500"]
    sizes = [int(row["Training rows"]) for row in by_hand.table(project, "learning-curve")]
    assert sizes == pytest.approx([42, 83, 167, 333], abs=1)
    ElementTree.parse(project.root / "reports/publication/roc-curve.svg")

    monkeypatch.setattr(type(cv.task), "fit", None)
    elsewhere = binary(seed=1).with_columns(pl.col("marker") + 1)
    project.run("evaluate", write("new.csv", elsewhere), "--recalibrate")
    files = {*snapshot(project.root / "reports/evaluation")}
    assert {"table-1.csv", "roc-curve.svg", "decision-curve.csv", "equation.csv"} <= files
    assert not {"learning-curve.csv", "odds-ratios.csv"} & files
    corrected = project.predict(rows)["score"]
    assert corrected.mean() < scores.mean() - 0.05
    assert by_hand.score(project, rows) == pytest.approx(corrected, abs=1e-6)


@pytest.mark.slow
def test_hazard_ratios_and_net_benefit_agree_with_statsmodels(monkeypatch):
    seen, real = [], report.for_publication
    monkeypatch.setattr(report, "for_publication", lambda *a: seen.append(a[0]) or real(*a))
    table = survival()
    project = made(table, ["cox"], target="days", output="time_to_event", event="died", horizon=80)
    project.train()
    fit = sm.PHReg(table["days"].to_numpy(), design(table), table["died"].to_numpy()).fit()
    assert_ratios(by_hand.table(project, "hazard-ratios"), fit, 0)
    scores = project.predict(rows := odd_rows())["score"]
    assert by_hand.score(project, rows) == pytest.approx(scores, abs=1e-6)
    (cv,) = seen
    folds = zip(cv.fits, cv.by_fold(cv.predictions()), strict=True)
    flagged = np.concatenate([fit.chosen.model.probability(p, 80) for fit, p in folds]) >= 0.4
    curve = sm.SurvfuncRight(cv.y[flagged, 0], cv.y[flagged, 1])
    free = curve.surv_prob[curve.surv_times <= 80][-1]
    point = by_hand.table(project, "decision-curve")[39]
    assert float(point["Model"]) == pytest.approx(flagged.mean() * (1 - free - free * 2 / 3), 1e-4)
    project.run("evaluate", write("new.csv", survival(seed=1)), "--recalibrate")
    assert by_hand.score(project, rows) == pytest.approx(project.predict(rows)["score"], abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["linear", "imputed"])
def test_the_equation_gives_the_score_with_blanks_and_dates(model):
    def dated(rows, span):
        days = np.random.default_rng(0).integers(span, size=len(rows)).tolist()
        return rows.with_columns(seen=pl.Series([date(2020, 1, 1) + timedelta(d) for d in days]))

    project = made(dated(binary(blanks=True), 400), [model])
    results = project.train()
    assert results["facts"]["equation_of"] == model
    assert "seen" in results["features"]
    assert "imputed 20 times" in project.report
    scores = project.predict(rows := dated(odd_rows(), 2_000))["score"]
    assert by_hand.score(project, rows) == pytest.approx(scores, abs=1e-5)
    assert project.predict(rows.reverse().head(3))["score"].to_list() == pytest.approx(
        scores.reverse().head(3), abs=1e-12
    )


@pytest.mark.slow
@pytest.mark.parametrize("output", ["number", "count", "category", "ordered"])
def test_other_tasks_have_an_equation(output):
    table, signal, rng = patients(200, blanks=True)
    noisy = signal + rng.normal(size=200)
    y = {"number": noisy, "count": rng.poisson(np.exp(signal / 2))}.get(
        output, np.digitize(noisy, [-0.5, 1]) + 1
    )
    project = made(table.with_columns(y=y), ["imputed"], output=output)
    project.train()
    project.run(
        "evaluate", write("new.csv", table.with_columns(pl.col("age") + 5, y=y)), "--recalibrate"
    )
    given = project.predict(rows := odd_rows())
    columns = list(by_hand.table(project, "equation")[0])[1:-2]
    total = np.column_stack([by_hand.linear_predictor(project, rows, name) for name in columns])
    if output == "category":
        power = float(re.search(r"to the power (\S+)\. ", project.report)[1])
        ours = softmax(power * np.log(softmax(total, axis=1).clip(1e-6)), axis=1)
    elif output == "ordered":
        ours = -np.diff(-np.sort(-expit(total)), prepend=1, append=0)
    else:
        ours = np.exp(total) if output == "count" else total
    theirs = given.select("^p_.*$" if total.shape[1] > 1 else "prediction").to_numpy()
    assert ours == pytest.approx(theirs, rel=1e-5, abs=1e-5)


@pytest.mark.slow
def test_the_files_follow_the_report_and_it_says_when_the_equation_does_not_ship():
    table = binary().with_columns(y=((pl.col("age") - 60).abs() + pl.col("y") * 6 > 11).cast(int))
    project = made(table, ["linear", "curves"])
    assert project.train()["facts"]["equation_ships"] is False
    assert "An equation that does not ship" in project.report
    folder = project.root / "reports/publication"
    write(folder / "mine.csv", "a\n1\n")
    first = snapshot(folder)
    assert "equation.csv" not in first
    project.edit_setup(standards=[]).train()
    assert "Table 1" not in project.report
    assert [*snapshot(folder)] == ["mine.csv"]
    project.run("rollback")
    assert snapshot(folder) == first


def test_other_projects_get_no_imputed_candidate():
    for at, more in enumerate([{"output": "category"}, {"output": "time_to_event"}]):
        project = Generated.new(folder=f"p{at}", labels="all", regulation="other", **more)
        assert "Imputed" not in Path(project.root, f"p{at}", "models.py").read_text("utf-8")
        assert "tripod" not in project.spec["setup"]["standards"]


def test_files_run_no_formula_and_wait_for_the_rest_to_be_saved():
    def page(cell):
        grid = Grid(["=a", "b"], [[cell, -1.5e-7]], name="../Odd name")
        return html.page("", "", [], [Section("One", [grid])], sample=False)

    with exhibits(page("=SUM(1) <&>"), Path("reports")):
        pass
    saved = snapshot("reports")
    assert saved["publication/odd-name.csv"] == b"'=a,b\n'=SUM(1) <&>,-1.5e-07\n"
    with pytest.raises(KeyError), exhibits(page("other"), Path("reports")):
        raise KeyError
    assert snapshot("reports") == saved


def test_no_small_count_in_table_one_can_be_read_or_worked_out():
    died = np.arange(200) < 80
    kind = ["rare"] * 2 + ["some"] * 4 + ["usual"] * 44 + ["next"] * 60 + ["some"] * 20
    table = pl.DataFrame(
        {
            "kind": kind + ["usual"] * 70,
            "lab": [None] * 3 + [*np.arange(197.0)],
            "one_person": ["x"] * 12 + ["z"] * 188,
        }
    )
    columns = {n: Column(kind="number" if n == "lab" else "category") for n in table.columns}
    data = Data(table, columns, table.columns, encoder)
    people = np.where(np.arange(200) < 12, 0, np.arange(200))
    grid = table_one(data, table.columns, people, {"died": died, "lived": ~died})
    assert [row for row in grid.rows if row[0] != "lab"] == [
        ["kind: usual", "114 (57.0%)", "44 (55.0%)", "70 (58.3%)"],
        ["kind: next, some or rarer values", "86 (43.0%)", "36 (45.0%)", "50 (41.7%)"],
        ["lab: blank", "under 10", "withheld", "withheld"],
        ["one_person", "withheld", "withheld", "withheld"],
    ]


@pytest.mark.parametrize("kind", ["binary", "poisson", "regression"])
def test_clustered_fits_agree_with_statsmodels(kind):
    rng, units = np.random.default_rng(0), np.arange(600) // 20
    x = rng.normal(size=(30, 2))[units] + 0.3 * rng.normal(size=(600, 2))
    z = 0.4 * x[:, 0] + rng.normal(size=30)[units]
    y, family = {
        "binary": (1.0 * (rng.random(600) < expit(z)), sm.families.Binomial()),
        "poisson": (1.0 * rng.poisson(np.exp(z)), sm.families.Poisson()),
        "regression": (z + rng.normal(size=600), sm.families.Gaussian()),
    }[kind]
    model = sm.GLM(y, sm.add_constant(x, prepend=False), family)
    theirs = model.fit(cov_type="cluster", cov_kwds={"groups": units, "use_correction": False})
    ours = glm(x, y, kind, None, [units])
    assert ours.values == pytest.approx(theirs.params, abs=1e-5)
    assert ours.variances == pytest.approx(theirs.bse**2 * 30 / 29, rel=1e-4)


def test_rubins_rules():
    fit = pooled([Estimates(np.array([value]), np.array([0.5])) for value in (1.0, 2.0, 3.0)])
    assert (fit.values, fit.variances) == pytest.approx((2, 0.5 + 4 / 3))
    assert fit.degrees == pytest.approx(2 * (1 + 0.5 / (4 / 3)) ** 2)


def test_imputation_recovers_a_slope_that_complete_cases_miss():
    rng = np.random.default_rng(0)
    x = rng.normal(size=3_000)
    y = x + rng.normal(size=3_000)
    blank = rng.random(3_000) < np.where(y > 0, 0.7, 0.05)
    matrix, gaps = np.column_stack([np.where(blank, 0, x), blank]), [Gap(np.array([0]), 1)]
    tables = list(completed(matrix, gaps, y[:, None], 10, seed=0))
    assert all((table[~blank, 0] == x[~blank]).all() for table in tables)
    fit = pooled([glm(table[:, :1], y, "regression", None, []) for table in tables])
    whole = glm(x[:, None], y, "regression", None, [])
    assert abs(fit.values[0] - 1) < fit.margins[0]
    assert fit.margins[0] > 1.05 * whole.margins[0]
    assert np.polyfit(x[~blank], y[~blank], 1)[0] < 1 - fit.margins[0]


def test_the_calibration_intercept_agrees_with_statsmodels():
    rng = np.random.default_rng(0)
    odds = rng.normal(-1, 1, 2_000)
    y = 1.0 * (rng.random(2_000) < expit(odds + 0.7))
    fit = sm.GLM(y, np.ones(2_000), sm.families.Binomial(), offset=odds).fit()
    ours = calibration_intercept(Resampler([np.arange(2_000)], 0), y, expit(odds))
    assert ours.value == pytest.approx(fit.params[0])
    assert [ours.low, ours.high] == pytest.approx(fit.conf_int()[0], abs=0.02)

import re

import numpy as np
import polars as pl
import pytest

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.model_selection import importance
from advisor_runtime.tasks.survival.cox import CoxPH
from advisor_runtime.tasks.survival.metrics import by_horizon, concordance, pairs
from advisor_runtime.tasks.survival.objective import PartialLikelihood, SurvivalCurves
from advisor_runtime.tasks.survival.outcomes import Outcomes
from advisor_runtime.tasks.survival.task import SurvivalAnalysis
from helpers import Generated

pytestmark = pytest.mark.slow


def cases(rows=400, seed=0, effect=1.0):
    """The true probability of the event by day t is 1 - exp(-t / 100 * exp(effect * dose))."""
    rng = np.random.default_rng(seed)
    dose = rng.normal(size=rows)
    ends, last_seen = 100 * rng.exponential(np.exp(-effect * dose)), rng.uniform(5, 200, rows)
    return pl.DataFrame(
        {
            "Dose [mg]": dose.round(2),
            "ward": rng.choice(["a", "B", "b", None], rows).tolist(),
            "days": np.minimum(ends, last_seen).round(1),
            "Relapse": (ends <= last_seen).astype(int),
        }
    )


def project(table, models=("cox",), **answers):
    answers = {"output": "time_to_event", "target": "days", "event": "relapse"} | answers
    made = Generated.new(table, **answers)
    return made.edit_setup(models=list(models), split=made.spec["setup"]["split"] | {"folds": 3})


def statuses(results):
    return {check["id"]: check["status"] for check in results["checks"]}


def tied(rows, seed):
    rng = np.random.default_rng(seed)
    y = Outcomes(rng.integers(8, size=rows).astype(float), rng.integers(2, size=rows).astype(float))
    return y, (rng.integers(9, size=rows) - y.time).astype(float)


def every_pair(y, risk):
    first = (y.time[:, None] < y.time) | ((y.time[:, None] == y.time) & (y.event == 0))
    first &= y.event[:, None] == 1
    return first * (1 + np.sign(risk[:, None] - risk)) / 2, first


def test_concordance_and_its_interval_match_counting_every_pair():
    y, risk = tied(300, 0)
    terms, (right, counted) = pairs(y, risk), every_pair(y, risk)
    resampler = Resampler([np.arange(300)], 0)
    weights = np.concatenate(list(resampler.weights()))
    exact = ((weights @ right) * weights).sum(1) / ((weights @ counted) * weights).sum(1)
    score = resampler.score(concordance, terms, terms)
    assert score.value == pytest.approx(exact[0])
    assert [score.low, score.high] == pytest.approx(np.quantile(exact, [0.025, 0.975]), abs=0.003)


def test_weighting_for_lost_cases_gives_the_kaplan_meier_estimate():
    y, _ = tied(300, 1)
    happened, weights = by_horizon(y, 4.5)
    assert np.average(happened, weights=weights) == pytest.approx(1 - y.surviving()[4])


def test_cox_recovers_a_hazard_ratio():
    table = cases(4_000, effect=0.7)
    y = Outcomes(table["days"].to_numpy(), table["Relapse"].to_numpy().astype(float))
    fitted = CoxPH(alpha=0).fit(table[["Dose [mg]"]].to_numpy(), y.structured())
    assert fitted.coef_[0] == pytest.approx(0.7, abs=0.06)


@pytest.mark.parametrize("scale", [lambda risk: 500 * risk - 7, lambda risk: 40 * np.exp(risk)])
def test_an_owners_risk_on_any_scale_becomes_a_log_hazard(scale):
    class Risk:
        def fit(self, x, y):
            assert y.dtype.names == ("event", "time")

        def predict(self, x):
            return scale(x[:, 0])

    table, objective = cases(4_000, effect=0.7), PartialLikelihood()
    x, y = table[["Dose [mg]"]].to_numpy(), table[["days", "Relapse"]].to_numpy()
    log_hazard = objective.output(objective.fit(Risk(), x, y), x)
    assert log_hazard == pytest.approx(0.7 * x[:, 0], abs=0.25)


def test_the_ratio_of_a_yes_or_no_column_is_from_no_to_yes():
    treated = np.random.default_rng(1).integers(2, size=1_500)
    slower = pl.Series(np.where(treated, 3.0, 1)) * np.random.default_rng(2).exponential(50, 1_500)
    made = project(cases(1_500).with_columns(treated=treated, days=slower.round(1)))
    made.train()
    ratio = re.search(r"<td>treated</td><td>\+1.000</td><td.*?>(.*?) ", made.report)[1]
    assert float(ratio) == pytest.approx(1 / 3, abs=0.06)


def test_open_cases_are_not_read_as_negatives():
    table = cases(1_500)
    made = project(table, horizon=120)
    results = made.train()
    assert results["headline"] == "concordance"
    assert statuses(results)["calibration"] == statuses(results)["beats-baseline"] == "pass"
    assert results["features"] == ["Dose [mg]", "ward"]
    scored = made.predict(table.drop("days", "Relapse"))
    truth = 1 - np.exp(-1.2 * np.exp(table["Dose [mg]"].to_numpy()))
    as_negatives = ((table["days"] <= 120) & (table["Relapse"] == 1)).mean()
    assert np.abs(scored["score"].to_numpy() - truth).mean() < 0.03 < truth.mean() - as_negatives
    assert np.corrcoef(scored["score"], scored["prediction"])[0, 1] < -0.9


def test_trees_ship_when_only_they_can_see_the_pattern():
    table, rng = cases(900, effect=0), np.random.default_rng(3)
    a, b = rng.normal(size=(2, 900))
    table = table.with_columns(a=a, b=b, days=pl.col("days") * np.where(a * b > 0, 0.1, 1))
    assert project(table, models=["cox", "trees"]).train()["facts"]["shipped"] == "trees"


def test_noise_does_not_beat_guessing_and_few_rows_are_flagged():
    table = cases(80, effect=0)
    found = statuses(project(table).train())
    assert found["beats-baseline"] == found["enough-rows"] == "fail"


def test_wrong_probabilities_fail_calibration(monkeypatch):
    probability = SurvivalCurves.probability
    monkeypatch.setattr(SurvivalCurves, "probability", lambda *given: probability(*given) / 2)
    assert statuses(project(cases()).train())["calibration"] == "fail"


def test_a_subgroup_that_the_model_cannot_order_fails():
    table = pl.concat(
        [
            cases(900, effect=2).with_columns(sex=pl.lit("m")),
            cases(250, seed=1, effect=0).with_columns(sex=pl.lit("f")),
        ]
    )
    assert statuses(project(table, subgroups="sex").train())["subgroup-gaps"] == "fail"


def test_a_negative_duration_is_named_with_its_rows():
    table = cases()
    table[3, "days"], table[40, "days"] = -2, -0.5
    assert "days is negative in rows 5 and 42" in project(table).run("train", code=2).said


@pytest.mark.parametrize(
    "words", [("1", "2"), ("Alive", "DEAD"), ("FALSE", "true"), ("no", "left")]
)
def test_the_usual_codings_of_the_event_are_read(words):
    table = cases(150)
    coded = table.with_columns(Relapse=pl.Series(words).gather(table["Relapse"]))
    assert project(coded).train()["facts"]["events"] == table["Relapse"].sum()


@pytest.mark.parametrize(
    ("change", "answers", "message"),
    [
        (pl.col("Relapse") * pl.int_range(pl.len()).mod(2).add(1), {}, "Set `event_is`"),
        (pl.col("Relapse").replace(0, None), {}, "Set `blank_is_no`"),
        (pl.col("Relapse") * 0, {}, "Relapse shows no event"),
        (pl.col("Relapse").alias("censored"), {"event": "censored"}, "Set `event_is`"),
        (pl.col("Relapse"), {"event_is": "gone"}, "`event_is` is gone"),
        (pl.col("Relapse"), {"horizon": 900}, "the longest days is"),
    ],
)
def test_what_cannot_be_read_is_asked_about(change, answers, message):
    assert message in project(cases().with_columns(change), **answers).run("train", code=2).said


@pytest.mark.parametrize(("place", "why"), [(-1, "had seen no case last"), (-8, "8 were followed")])
def test_a_horizon_that_few_cases_reach_is_not_scored(place, why):
    table = cases(200)
    results = project(table, horizon=table["days"].sort()[place]).train()
    assert why in " ".join(results["verdict"])
    assert "brier" not in results["metrics"]
    assert statuses(results)["calibration"] == "skip"


def test_a_column_that_gives_the_event_away_is_left_out():
    table = cases().with_columns(
        cause=pl.when(pl.col("Relapse") == 1).then(pl.col("ward").is_null())
    )
    made = project(table)
    results = made.train()
    assert results["left_out"] == {"cause": "suspected leak"}
    assert "Left out for giving the outcome away: cause" in " ".join(results["verdict"])
    assert "score" in made.predict(table.drop("cause")).columns
    assert (
        "never days, Relapse and cause"
        in made.add_feature('again="cause"').run("train", code=2).said
    )


def test_the_time_to_another_event_is_left_out_but_a_contract_term_is_not():
    rng = np.random.default_rng(2)
    table = cases(600).with_columns(term=rng.choice([30, 60, 90], 600))
    over = pl.col("days") > pl.col("term")
    table = table.with_columns(
        Relapse=pl.col("Relapse") * ~over, days=pl.min_horizontal("days", "term")
    )
    fever = pl.min_horizontal("days", pl.Series(rng.exponential(40, 600).round(1)))
    results = project(table.with_columns(days_to_fever=fever)).train()
    assert results["left_out"] == {"days_to_fever": "suspected leak"}
    assert results["findings"][-1]["columns"] == ["days_to_fever"]


def test_a_measure_from_a_later_visit_is_left_out_unless_kept():
    weight = pl.Series(np.random.default_rng(2).normal(70, 9, 400).round())
    table = cases().with_columns(
        at_day_10=pl.when(pl.col("days") >= 10).then(weight),
        at_entry=pl.when(weight % 3 > 0).then(weight.shuffle(0)),
    )
    made = project(table)
    assert made.train()["left_out"] == {"at_day_10": "suspected leak"}
    assert "at_day_10" in made.edit_setup(keep=["at_day_10"]).train()["features"]


def test_important_columns_are_found_in_a_file_that_is_sorted_by_outcome(monkeypatch):
    drawn = []
    monkeypatch.setattr(importance, "MAX_ROWS", 120)
    monkeypatch.setattr(importance.plots, "bars", lambda _, rises, __: drawn.append(rises) or "")
    project(cases().sort("Relapse")).train()
    assert drawn[0]["Dose [mg]"] > 5 > drawn[0]["ward"]


def test_a_forward_test_hides_what_happened_after_it_began(monkeypatch):
    start = np.datetime64("2020-01-01") + np.random.default_rng(1).integers(900, size=400)
    seen, fit = [], SurvivalAnalysis.fit_candidates

    def watched(task, training, candidates):
        if not training.data.scores_only:
            seen.append(training.data.table.with_columns(days=training.y[:, 0]))
        return fit(task, training, candidates)

    monkeypatch.setattr(SurvivalAnalysis, "fit_candidates", watched)
    project(cases().with_columns(start=start), time="start", duration_unit="days").train()
    assert len(seen) == 4
    for rows in sorted(seen, key=len)[:-1]:
        day = rows["start"].dt.epoch("d")
        later = np.unique(start[start.astype(int) > day.max()].astype(int))
        assert (day + rows["days"]).max() <= later[0]


def test_an_end_date_is_a_leak():
    start = pl.Series(np.random.default_rng(1).integers(19_000, 19_700, 400))
    end = start + cases()["days"].cast(int)
    made = project(cases().with_columns(first=start.cast(pl.Date), last=end.cast(pl.Date)))
    assert made.spec["setup"]["left_out"] == {"last": "suspected leak"}

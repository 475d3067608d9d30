"""Vectors, sets of codes, cased words, units, bounds and durations, in every kind of project."""

import re

import numpy as np
import polars as pl
import pytest

from advisor_runtime.reporting import html
from helpers import Generated, advisor, write

pytestmark = pytest.mark.slow

ROWS = 300
CODES, GENOTYPES = ["E11", "I10", "J45", "K21", "N18"], np.array(["AA", "Aa", "aa"])
TELLING = {"embedding", "codes", "genotype"}


@pytest.fixture(autouse=True)
def no_plots(monkeypatch):
    monkeypatch.setattr(html, "svg", lambda plot: "")


def kinds(seed=0):
    """A column of each kind, and a signal that only the vector, the set and the case reveal."""
    rng = np.random.default_rng(seed)
    vectors, genotype = rng.normal(size=(ROWS, 3)), rng.choice(GENOTYPES, ROWS)
    codes = [";".join(rng.permutation(CODES)[: rng.integers(1, 4)]) for _ in range(ROWS)]
    waits, laps = rng.integers(600, 20_000, ROWS), rng.integers(70, 3_000, ROWS)
    table = {
        "embedding": [
            str(v.round(3).tolist()) if at % 25 else None for at, v in enumerate(vectors)
        ],
        "codes": codes,
        "genotype": genotype,
        "load": [f"{v:.1f} kg" for v in rng.normal(70, 9, ROWS)],
        "crp": ["<1" if v < 1 else f"{v:.1f}" for v in rng.lognormal(1, 1, ROWS)],
        "wait": [f"{s // 3600}:{s // 60 % 60:02}:{s % 60:02}" for s in waits],
        "lap": [f"{s // 60}:{s % 60:02}" for s in laps],
        "created_at": 1_700_000_000_000 + rng.integers(3 * 10**10, size=ROWS),
        "store_id": rng.choice([101, 205, 310, 422], ROWS),
        "drink": rng.choice(["café", "thé", "eau"], ROWS),
        "level": np.where(rng.random(ROWS) < 0.06, 99, rng.integers(1, 60, ROWS)),
    }
    listed = np.char.find(codes, "E11") >= 0
    return pl.DataFrame(table), 1.5 * vectors[:, 0] + 2 * listed + 2 * (genotype == "Aa") - 1.5


TABLE, SIGNAL = kinds()
AT, (NOISE, LUCK) = np.arange(ROWS), np.random.default_rng(1).normal(size=(2, ROWS))
YES, COIN = 1 * (SIGNAL + NOISE > 0), 1 * (LUCK > 0)
CLASS = GENOTYPES[np.digitize(SIGNAL + NOISE / 2, [-1, 1])]
THIRD = pl.Series(CLASS).set(pl.Series(AT % 3 > 0), None)


def with_(**columns):
    return TABLE.with_columns(pl.Series(n, c, nan_to_null=True) for n, c in columns.items())


def new(table, answers):
    """A project on a file as Excel on Windows saves it."""
    data = write("data.csv", table.write_csv().encode("cp1252"))
    advisor("new", "project", "--data", data, **dict(a.split("=") for a in answers.split()))
    return Generated("project")


def sheet(path):
    return pl.read_csv(path, infer_schema=False)


EFFECT = "goal=measure_effect target=y treatment=t adjust_for=embedding,codes,genotype,store_id"
LOGS = "simulation=no history=rewards action=offer_id reward=y"
OFFERS = {"offer_id": 1 + (7 * LUCK).astype(int) % 3}
OFFERS["y"] = SIGNAL * (OFFERS["offer_id"] == 2) + NOISE
# The added columns, the answers, and the range in which the headline must lie.
CASES = {
    "anomaly": ({}, "labels=none structure=anomalies", None),
    "reduction": ({}, "labels=none structure=compression", None),
    "causal": (
        {"t": YES, "y": SIGNAL + YES + LUCK / 2},
        f"{EFFECT} assignment=recorded_reasons",
        (0.5, 1.5),
    ),
    "survival": (
        {"y": (100 * np.exp(NOISE / 2 - SIGNAL / 2)).round(1), "event": 1 * (LUCK > -1)},
        "labels=all output=time_to_event target=y event=event",
        (0.7, 1),
    ),
    "ranking": (
        {"y": YES, "query_id": AT // 6},
        "labels=all output=ranking target=y query=query_id",
        (0.88, 1),
    ),
    "bandit": (OFFERS, f"goal=decide sequential=no {LOGS}", (0.2, 2)),
    "offline_rl": (OFFERS | {"run_id": AT // 6}, f"sequential=yes episode=run_id {LOGS}", None),
    "imitation": (
        {"act": CLASS},
        "goal=decide simulation=no history=demonstrations action=act case_matters=act,genotype",
        (0.7, 1),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_each_approach_learns_from_them(case):
    columns, answers, bounds = CASES[case]
    project = new(with_(**columns), answers)
    results = project.train()
    assert set(results["features"]) >= TELLING
    if bounds:
        assert bounds[0] < results["metrics"][results["headline"]]["value"] < bounds[1]
    if case == "anomaly":
        assert {c["id"]: c["status"] for c in results["checks"]}["finds-planted"] == "pass"
    if case != "causal":
        project.run("predict", "data.csv", "-o", "out.csv")
        assert sheet("out.csv")[TABLE.columns].equals(TABLE.cast(pl.String))
        project.run("monitor", "data.csv")


def test_groups_are_described_by_an_entry_and_an_item():
    far = np.random.default_rng(0).normal(size=(ROWS, 3)) + 8 * COIN[:, None]
    codes = [f"{c};Z99" if coin else c for c, coin in zip(TABLE["codes"], COIN, strict=True)]
    table = with_(embedding=list(map(str, far.round(2).tolist())), codes=codes)
    project = new(table["embedding", "codes", "crp"], "labels=none structure=groups")
    project.train()
    assert "codes has Z99 (100%" in project.report
    assert "high embedding [" in project.report


def test_made_up_rows_are_written_as_the_source_is():
    project = new(TABLE, "goal=generate network=none")
    project.train()
    project.run("generate", "-n", 1_000, "-o", "out.csv")
    made = sheet("out.csv")
    forms = {
        "embedding": r"\[(-?\d\.\d{1,3}(, )?){3}\]",
        "codes": rf"(({'|'.join(CODES)});?)+",
        "genotype": "AA|Aa|aa",
        "load": r"\d+\.\d kg",
        "crp": r"<1(\.0)?|[1-9]\d*\.\d",
        "wait": r"[0-5]:[0-5]\d:[0-5]\d",
        "lap": r"\d\d?:[0-5]\d",
        "created_at": r"17\d{11}",
        "store_id": "101|205|310|422",
        "drink": "café|thé|eau",
        "level": r"\d+",
    }
    assert made.columns == list(forms)
    for name, form in forms.items():
        assert made[name].count() > 800, name
        assert [cell for cell in made[name].drop_nulls() if not re.fullmatch(form, cell)] == []
    for name, part in (("crp", "<"), ("codes", "E11"), ("genotype", "Aa")):
        real, drawn = (t[name].str.contains(part).fill_null(False).mean() for t in (TABLE, made))
        assert drawn == pytest.approx(real, abs=0.07), name


def test_series_that_differ_only_by_case_stay_apart_and_take_a_stated_decimal_mark():
    days = (np.datetime64("2022-01-01") + AT % 100).astype(str)
    table = with_(y=(10 + 50 * (AT // 100) + NOISE).round(3), line=GENOTYPES[AT // 100], day=days)
    answers = "labels=all output=future_values target=y series=line time=day horizon=1"
    project = new(table, answers)
    project.train()
    commas = table.with_columns(pl.col("y").cast(pl.String).str.replace(r"\.", ","))
    for history, flags in ((table, []), (commas, ["--decimal", "comma"])):
        project.run("predict", write("in.csv", history), "-o", "out.csv", *flags)
        forecast = dict(pl.read_csv("out.csv")["line", "prediction"].rows())
        assert forecast == pytest.approx({"AA": 10, "Aa": 60, "aa": 110}, abs=3)


def test_items_that_differ_only_by_case_are_recommended_apart():
    items = [f"{'aBcD' if at // 6 % 2 else 'AbCd'}{(at + at // 12) % 9}" for at in AT]
    answers = "labels=all output=recommendation user=user_id item=item"
    project = new(with_(user_id=AT // 6, item=items), answers)
    project.train()
    project.run("recommend", "data.csv", "-o", "out.csv")
    best = pl.read_csv("out.csv").filter(rank=1)
    assert len(best) == ROWS // 6
    assert best["item"].str.starts_with("aBcD").to_list() == (best["user_id"] % 2 == 1).to_list()


def test_cased_ratings_of_cased_items_stay_apart():
    names = [f"{'aBcD' if at % 2 else 'AbCd'}{at // 2}" for at in AT]
    ratings = (
        with_(item=names, rater=[rater] * ROWS, y=np.where(at == AT % 7, "aa", CLASS))
        for at, rater in enumerate(["aBc", "AbC", "Kim"])
    )
    answers = "labels=raters output=category target=y rater=rater item=item"
    project = new(pl.concat(ratings)["item", "rater", "y"], answers)
    project.train()
    assert project.predict(pl.DataFrame({"item": names}))["prediction"].to_list() == list(CLASS)


def test_a_rule_must_vote_for_a_class_in_its_own_case():
    project = new(with_(y=THIRD), "labels=heuristics output=category target=y")
    write("project/rules.yaml", "rules:\n- if: codes is E11\n  then: aA\n")
    assert '"aA" is not a class' in project.run("train", code=2).said


def test_a_review_sheet_finds_its_rows_again():
    table = with_(y=np.where(YES * COIN, 1, np.nan))
    project = new(table, "labels=positives_only output=category target=y")
    project.run("review", "-o", "project/review.csv", "--rows", 80)
    drawn = sheet("project/review.csv")
    truth = YES[drawn["row_in_data"].cast(int) - 2]
    filled = drawn.with_columns(verified_answer=pl.Series(np.where(truth, "yes", "no")))
    write("project/review.csv", filled.write_csv().encode("cp1252"))
    write("data.csv", table.reverse().write_csv().encode("cp1252"))
    project.edit_setup(verified="review.csv", models=["linear"])
    assert "no row of the data" not in project.run("train").said
    assert project.results["metrics"]["roc_auc"]["value"] > 0.75


def test_a_labelled_batch_comes_back_with_its_cased_classes():
    answers = "labels=none can_label=yes output=category outcomes=several classes=AA,Aa,aa"
    project = new(TABLE, answers)
    project.run("label")
    path, truth = "project/labels/batch-001.csv", dict(zip(TABLE["created_at"], CLASS, strict=True))
    batch = sheet(path)
    label = batch["created_at"].cast(int).replace_strict(truth)
    write(path, batch.with_columns(label=label).write_csv().encode("cp1252"))
    project.run("label")
    write("data.csv", TABLE.reverse().write_csv().encode("cp1252"))
    project.run("label", "--export", "out.csv")
    labelled = pl.read_csv("out.csv").drop_nulls("label")
    assert len(labelled) == len(batch)
    assert labelled["label"].to_list() == [truth[at] for at in labelled["created_at"]]
    project.edit_setup(models=["linear"]).train()

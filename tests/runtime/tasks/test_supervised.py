"""Training and predicting with the supervised starters."""

import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from sklearn import metrics

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.features import table as table_input
from advisor_runtime.metrics import classification as ours
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.metrics.regression import mae, r2, rmse
from advisor_runtime.model_selection import splits
from advisor_runtime.settings import Column, Settings, Split
from helpers import Generated, advisor, write
from tables import dates, plain


def quick(table, models=("linear",), **answers):
    return Generated.new(table, **{"target": "y"} | answers).edit_setup(models=list(models))


def test_odd_column_names_train_and_appear_as_written():
    names = {"a": "dist, km [x]:1", "b": "a[b]", "c": "a:b", "colour": "$\\bad{$ <i>"}
    project = quick(plain().rename(names), ["linear", "trees"])
    assert project.train()["features"] == list(names.values())
    assert "dist, km [x]:1" in project.report
    assert "<i>" not in project.report


def test_a_class_with_one_row_is_named():
    classes = pl.Series(["odd", *np.array(["cat", "dog"])[plain()["y"]][1:]])
    assert (
        "odd (1 row)"
        in quick(plain().with_columns(y=classes), ["linear", "trees"]).run("train").said
    )
    lone = Generated.new(plain().with_columns(y=pl.int_range(300) == 0), "other", target="y")
    assert "in only 1 row" in lone.run("train", code=2).err


def test_the_positive_class_is_chosen_openly():
    table = plain().with_columns(y=pl.Series(np.array(["NonCardiac", "Cardiac"])[plain()["y"]]))
    project = quick(table)
    assert project.spec["setup"]["positive"] == ["Cardiac"]
    assert "The positive class is y = Cardiac" in project.run("train").said
    assert metrics.roc_auc_score(plain()["y"], project.predict(table)["score"]) > 0.8


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        project = quick(plain(), ["blend"], cost_miss=4)
        project.train()
    return project


def test_predict_keeps_rows_and_columns_whatever_their_order_or_case(trained):
    table = plain(20, seed=1).drop("y").with_columns(note=pl.lit("007"), score=1)
    batch = trained.predict(table)
    assert batch.columns == [*table.columns, "prediction", "model_score", "action"]
    assert ",007," in Path("out.csv").read_text()
    one = trained.predict(
        table.tail(1).select(COLOUR=pl.col("colour").str.to_uppercase(), c="c", b="b", A="a")
    )
    assert one["score"][0] == pytest.approx(batch["model_score"][-1])


def test_predict_reads_a_file_saved_another_way(trained):
    table = plain(20, seed=1)
    expected = trained.predict(table)["score"].to_list()
    assert (
        trained.predict(table.write_csv(separator=";", decimal_comma=True))["score"].to_list()
        == expected
    )


def test_the_action_follows_the_costs(trained):
    scored = trained.predict(plain(2_000, seed=1))
    assert scored["prediction"].to_list() == (scored["score"] >= 0.2).cast(int).to_list()
    ranges = {
        action: (part["score"].min(), part["score"].max())
        for (action,), part in scored.group_by("action")
    }
    assert (
        ranges["dont_act"][1] < ranges["review"][0] < 0.2 < ranges["review"][1] < ranges["act"][0]
    )


def test_an_unseen_category_is_a_notice_and_a_missing_column_an_error(trained):
    source = write("in.csv", plain(5).with_columns(colour=pl.lit("mauve")))
    assert "colour (5 rows)" in trained.run("predict", source, "-o", "out.csv").err
    before = Path("out.csv").read_bytes()
    assert (
        'no column "b"'
        in trained.run("predict", write("in.csv", plain(5).drop("b")), "-o", "out.csv", code=2).err
    )
    assert Path("out.csv").read_bytes() == before


def test_predict_never_writes_over_its_input_or_the_training_data(trained):
    source = write("in.csv", plain(5))
    for out in ("./in.csv", trained.root.parent / "data.csv"):
        assert "another name" in trained.run("predict", source, "-o", out, code=2).err
    assert pl.read_csv(source).equals(plain(5))


def test_no_output_cell_runs_as_a_formula(trained):
    notes = ["=1+1", "@SUM(A1)", "-2+cmd|x", "-5", "-1e-3", "+44 20 7946", "-"]
    found = trained.predict(plain(7).with_columns(note=pl.Series(notes)))["note"].to_list()
    assert found == [f"'{note}" for note in notes[:3]] + notes[3:]


def test_a_model_saved_under_an_older_library_says_to_retrain():
    project = quick(plain())
    assert "Run `train` first" in project.run("predict", "data.csv", "-o", "out.csv", code=2).err
    project.train()
    path = project.root / "models/model.pkl"
    header, body = path.read_bytes().split(b"\n", 1)
    write(
        path,
        json.dumps(json.loads(header) | {"libraries": {"scikit-learn": "1.2.0"}}).encode()
        + b"\n"
        + body,
    )
    said = project.run("predict", "data.csv", "-o", "out.csv", code=2).err
    assert "scikit-learn 1.2.0" in said
    assert "retrain" in said
    write(path, header + b"\n" + body[:100])
    assert "damaged" in project.run("predict", "data.csv", "-o", "out.csv", code=2).err


def test_a_slip_in_the_spec_names_its_line():
    said = quick(plain()).edit_setup(cost_mis=3).run("train", code=2).err
    assert "spec.yaml, line" in said
    assert "cost_mis is not a known key" in said


def folds_for(**split):
    rng = np.random.default_rng(0)
    table = (
        plain(900)
        .with_row_index(ROW)
        .with_columns(
            day=dates(rng.uniform(0, 900, 900)).str.to_datetime(),
            who=pl.Series(rng.integers(200, size=900)),
            place=pl.Series(rng.choice(list("PQR"), 900)),
        )
    )
    data = Data(
        table, dict.fromkeys("abc", Column(kind="number")), list("abc"), table_input.encoder
    )
    settings = Settings(split=Split(**split))
    folds = [*splits.outer_folds(data, settings), *splits.inner_folds(data, settings)]
    return [(table[fold.train], table[fold.test]) for fold in folds]


@pytest.mark.parametrize("site", [None, "place"])
@pytest.mark.parametrize("group", [[], ["who"]])
@pytest.mark.parametrize("time", [None, "day"])
def test_every_mix_of_split_keeps_its_promises(time, group, site):
    for train, test in folds_for(time=time, group=group, site=site, gap_days=90):
        for column in filter(None, [ROW, *group, site]):
            assert not set(train[column]) & set(test[column])
        assert not time or (test["day"].min() - train["day"].max()).days >= 90


def test_a_label_delay_reaches_the_split():
    project = quick(
        plain(600).with_columns(day=dates(range(600))), time="day", label_delay="90 days"
    )
    assert "after a gap of 90 days" in project.train()["facts"]["tested_on"]


def test_copies_of_a_row_cannot_raise_the_score():
    noise = plain(150).with_columns(pl.col("y").shuffle(1))
    results = quick(pl.concat([noise] * 4), ["trees"]).train()
    assert results["metrics"]["roc_auc"]["value"] < 0.62
    assert results["verdict"][0].startswith("The model is not clearly better")


def curved():
    return plain(600).with_columns(
        y=((pl.col("a") - 50).abs() * 2 + pl.col("c").shuffle(0) * 3).round(2)
    )


def test_a_stronger_rung_ships_when_it_wins_unless_the_model_must_be_readable():
    project = quick(curved(), ["linear", "curves"])
    assert project.train()["facts"]["shipped"] == "curves"
    fresh = plain(2_000, seed=5).with_columns(
        y=(pl.col("a") - 50).abs() * 2 + pl.col("c").shuffle(0) * 3
    )
    scored = project.predict(fresh)
    assert (
        0.86
        < scored["y"].is_between(scored["prediction_low"], scored["prediction_high"]).mean()
        < 0.94
    )
    assert project.edit_setup(explainable=True).train()["facts"]["shipped"] == "linear"
    assert "The model, written out" in project.report


def test_several_labels_can_be_columns_or_lists():
    table = plain().with_columns(z=(pl.col("b") + pl.col("c").shuffle(0) > 5).cast(int))
    project = quick(table, target="[y, z]")
    assert project.train()["metrics"]["roc_auc"]["value"] > 0.75
    assert {"p_y", "p_z"} <= set(project.predict(table).columns)
    lists = table.with_columns(
        y=pl.Series(np.array(["none", "x", "w", "x; w"])[table["y"] + 2 * table["z"]])
    ).drop("z")
    assert Generated.new(lists, "lists", target="y").spec["setup"]["classes"] == ["none", "w", "x"]


def test_text_beside_numbers_is_used():
    table = plain(400)
    rng = np.random.default_rng(0)
    hidden = rng.integers(2, size=400)
    notes = [
        f"seen on ward {rng.integers(500)} and {'worse' if h else 'better'} since" for h in hidden
    ]
    y = (3 * hidden - 1.5 + (table["a"] - 50) / 10 + rng.logistic(size=400) > 0).cast(int)
    results = quick(table.with_columns(note=pl.Series(notes), y=y), ["linear", "trees"]).train()
    assert "note" in results["features"]
    assert results["metrics"]["roc_auc"]["value"] > 0.8


def test_scores_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    y, p, w = (
        rng.integers(2, size=200) * 1.0,
        rng.uniform(0.05, 0.95, 200).round(1).clip(0.1, 0.9),
        rng.integers(3, size=200) * 1.0,
    )
    classes, chances = rng.integers(4, size=200) * 1.0, rng.dirichlet(np.ones(4), 200)
    flags, picks = 1.0 * (p > 0.5), chances.argmax(axis=1)
    tables = [
        (
            [ours.roc_auc, ours.average_precision, ours.brier, ours.log_loss],
            y,
            p,
            p,
            [
                metrics.roc_auc_score,
                metrics.average_precision_score,
                metrics.brier_score_loss,
                metrics.log_loss,
            ],
        ),
        (
            [ours.precision, ours.recall, ours.f1, ours.accuracy],
            y,
            flags,
            flags,
            [
                metrics.precision_score,
                metrics.recall_score,
                metrics.f1_score,
                metrics.accuracy_score,
            ],
        ),
        (
            [ours.accuracy, ours.balanced_accuracy],
            classes,
            picks,
            picks,
            [metrics.accuracy_score, metrics.balanced_accuracy_score],
        ),
        (
            [rmse, mae, r2],
            classes,
            p,
            p,
            [metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score],
        ),
    ]
    for built_in, truth, predicted, theirs, oracles in tables:
        for metric, oracle in zip(built_in, oracles, strict=True):
            assert metric.formula(truth, predicted, w[None])[0] == pytest.approx(
                oracle(truth, theirs, sample_weight=w)
            )


def test_intervals_resample_groups_and_so_cover_the_truth():
    mean, groups, covered = (
        Metric("", "", "", "none", mean_of(lambda _, p: p)),
        np.arange(600) // 20,
        0,
    )
    for seed in range(40):
        rng = np.random.default_rng(seed)
        values = rng.normal(size=30)[groups] + rng.normal(size=600)
        score = Resampler([groups], seed).score(mean, values, values)
        covered += score.low <= 0 <= score.high
    assert covered >= 35


def test_sites_with_different_base_rates_do_not_hide_a_good_model():
    rng, table = np.random.default_rng(0), plain(900)
    site = rng.integers(3, size=900)
    y = ((table["a"] - 50) / 10 + 2 * (site - 1) + rng.logistic(size=900) > 0).cast(int)
    results = quick(table.with_columns(h=site, y=y), site="h").train()
    assert 0.68 < results["metrics"]["roc_auc"]["value"] < 0.8


def test_a_new_value_in_a_yes_no_target_is_not_read_as_no():
    table = plain().with_columns(y=pl.col("y").replace_strict({0: "no", 1: "yes"}))
    project = quick(table)
    write(
        "data.csv",
        table.with_columns(y=pl.when(pl.col("c") > 1).then(pl.lit("pending")).otherwise("y")),
    )
    assert "now holds no, pending and yes" in project.run("train", code=2).err


def test_predict_knows_when_the_model_is_out_of_date():
    project = quick(plain())
    project.train()
    project.edit_setup(cost_miss=5)
    assert "follows the old one" in project.run("predict", "data.csv", "-o", "out.csv").err
    advisor("update", project.edit_setup(cost_miss=1).root, target="a", code=(0, 1))
    assert "Run `train`" in project.run("predict", "data.csv", "-o", "out.csv", code=2).err


def test_predict_points_out_a_column_whose_unit_has_changed():
    project = Generated.new(plain(), target="y").edit_setup(models=["linear"])
    project.train()
    for table, expected in (
        (plain(40, 1), False),
        (plain(40, 1).with_columns(pl.col("a") / 18), True),
    ):
        said = project.run("predict", write("in.csv", table), "-o", "out.csv").said
        assert ("outside the range seen in training, in: a (" in said) == expected


def test_predict_speaks_up_about_a_broken_export():
    table = plain()
    project = Generated.new(table, target="y").edit_setup(models=["linear"])
    project.train()

    def said(rows):
        return project.run("predict", write("in.csv", rows.head(40)), "-o", "out.csv").err

    assert not said(table)
    assert "seldom in training: b (40 rows)" in said(table.with_columns(b=None))
    assert "slips, in: a (1 row)" in said(table.with_columns(table["a"].clone().scatter(3, 650)))

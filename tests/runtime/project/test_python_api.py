"""`load_model` gives what the `predict` command gives, for the frames that a program holds."""

import os
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from advisor_runtime import InputError
from advisor_runtime.io.frames import as_polars
from advisor_runtime.utils.version import FOLDER
from helpers import Generated, advisor, write
from released_projects import released, run_own_code
from shop import CHURN, hospital, log, saved, shop
from tables import plain


def load(made):
    made.project()
    return sys.modules[made.spec["package"]].load_model()


def trained(table=None, **answers):
    made = Generated.new(table, **answers).edit_setup(models=["linear"])
    made.train()
    return made


def python(code, *paths):
    path = os.pathsep.join([*map(str, paths), os.environ.get("PYTHONPATH", "")])
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": path}, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


def test_each_kind_of_pandas_column_keeps_its_values_and_its_blanks():
    rows = pd.DataFrame(
        {
            "nullable": pd.array([2**60 + 1, None], "Int64"),
            "flag": pd.array([True, None], "boolean"),
            "float": [1.5, np.nan],
            "words": pd.Categorical(["b", None], ["a", "b"]),
            "codes": pd.Categorical([7, None]),
            "mixed": ["x", 3],
            "day": pd.to_datetime(["2024-01-31", None]).as_unit("s"),
            "zoned": pd.to_datetime(["2024-01-31 09:00+02:00", None]),
            "month": pd.PeriodIndex(["2024-02", None], freq="M"),
            "vector": [np.array([1.0, 2.0]), None],
            5: [date(2024, 1, 31), pd.NA],
        },
        index=pd.Index(["p", "p"], name="key"),
    )
    first, second = as_polars(rows).rows()
    assert list(map(str, first)) == [
        *("1152921504606846977", "True", "1.5", "b", "7", "x", "2024-01-31 00:00:00"),
        *("2024-01-31 09:00:00+02:00", "2024-02-01 00:00:00", "[1.0, 2.0]", "2024-01-31", "p"),
    ]
    assert second == (*[None] * 5, "3", *[None] * 5, "p")


@pytest.mark.slow
def test_typed_frames_get_the_commands_answers_in_their_own_order(capsys):
    rng = np.random.default_rng(0)
    typed = plain().with_columns(
        pl.when(pl.col("c") < 1).then("b").alias("b"),
        day=pl.Series(np.datetime64("2023-01-01") + rng.integers(300, size=300)),
        member=pl.col("y").cast(bool) ^ (rng.random(300) < 0.3),
        price=pl.Series(rng.random(300).round(3)) + pl.col("y") / 4,
    )
    written = typed.with_columns(
        pl.col("day").dt.to_string("%d/%m/%Y"),
        pl.col("price").cast(pl.String).str.replace(".", ",", literal=True),
        pl.col("member").replace_strict({True: "Yes", False: "No"}),
    )
    made = trained(written, target="y", time="none")
    assert {"day", "member", "price", "colour"} <= set(made.results["features"])
    expected, model = made.predict(written)[:, written.width :], load(made)
    capsys.readouterr()

    given = typed.with_columns(pl.col("colour").cast(pl.Categorical), pl.col("b").fill_null(np.nan))
    assert_frame_equal(model.predict(given), given.hstack(expected))
    assert_frame_equal(model.predict(given.lazy().head(1)), given.hstack(expected).head(1))

    rows = typed.to_pandas().astype({"colour": "category", "b": "Float64"})
    rows.index, rows["score"] = [9, 4, 4] * 100, "theirs"
    scored = model.predict(before := rows.copy())
    pd.testing.assert_frame_equal(before, rows)
    pd.testing.assert_frame_equal(scored[rows.columns], rows)
    assert list(scored.columns[-3:]) == ["prediction", "model_score", "action"]
    assert scored["prediction"].tolist() == expected["prediction"].to_list()
    np.testing.assert_allclose(scored["model_score"], expected["score"])
    assert capsys.readouterr().err == ""

    with_blank = pl.concat([typed.clear(1), typed.head(3)])
    np.testing.assert_allclose(model.predict(with_blank)["score"][1:], expected["score"][:3])
    model.predict(typed.with_columns(colour=pl.lit("mauve")))
    assert "not seen in training" in capsys.readouterr().err
    faults = {"colour": typed.drop("colour"), "no rows": typed.clear(), "DataFrame": [{"a": 1}]}
    for words, faulty in faults.items():
        with pytest.raises(InputError, match=words):
            model.predict(faulty)


@pytest.mark.slow
def test_it_works_from_any_folder_without_pyarrow_and_after_any_update():
    made = trained(plain(), target="y")
    total = made.predict(plain())["score"].sum()
    code = """
import sys, project
assert not {"advisor_runtime", "polars", "numpy"} & set(sys.modules)
import pandas as pd
from advisor_runtime import InputError
rows = pd.read_csv("in.csv", dtype={"colour": "category"})
model = project.load_model()
try:
    model.predict(rows.drop(columns="a"))
except InputError:
    print(model.predict(rows)["score"].sum())
"""
    absent = write("absent/pyarrow.py", "raise ModuleNotFoundError").parent.resolve()
    assert float(python(code, absent, made.root)) == pytest.approx(total)

    shutil.copytree(FOLDER, newer := Path("newer/advisor_runtime").resolve())
    objectives = newer / "tasks/classification/objectives.py"
    write(objectives, objectives.read_text().replace("expit(self.slope", "expit(-self.slope"))
    advisor("update", made.root, target="a", code=(0, 1))
    assert made.spec["setup"]["approach"] == "regression"
    assert float(python(code, absent, newer.parent, made.root)) == pytest.approx(total)


@pytest.mark.slow
def test_a_released_model_answers_after_its_project_is_upgraded():
    root = released("churn")
    run_own_code(root, "train")
    run_own_code(root, "predict", "data/churn.csv", "-o", "../out.csv")
    advisor("update", root)
    rows = pd.read_csv(root / "data/churn.csv").iloc[::-1]
    scored = load(Generated(root)).predict(rows)
    pd.testing.assert_frame_equal(scored, pd.read_csv("out.csv").iloc[::-1])


@pytest.mark.slow
def test_raw_records_are_given_as_tables_as_a_log_or_as_examples():
    for name, tables in {"shop": shop(), "log": {"events": log()}}.items():
        source = saved(tables, name) + ("/events.csv" if name == "log" else "")
        advisor("new", f"on_{name}", "--data", source, entity="customer_id", **CHURN)
        made = Generated(f"on_{name}").edit_setup(models=["linear"])
        made.train()
        made.run("predict", source, "--at", "2023-03-01", "-o", "out.csv")
        expected, model = pl.read_csv("out.csv"), load(made)
        given = tables.get("events", tables)
        assert_frame_equal(model.predict(given, at=date(2023, 3, 1)), expected)
    fewer = given.filter(pl.col("amount") > 15).to_pandas()
    assert len(model.predict(fewer, at="2023-03-01")) < len(expected)

    tables = hospital()
    advisor("new", "icu", "--data", saved(tables), target="died", examples="stays", at=1_440)
    made = Generated("icu").edit_setup(models=["linear"])
    made.train()
    stays = tables["stays"].drop("died").reverse()
    expected, model = made.predict(stays), load(made)
    for given in (stays, tables | {"stays": stays}):
        assert_frame_equal(model.predict(given), expected, check_dtypes=False)


@pytest.mark.slow
def test_a_forecast_has_rows_of_its_own_that_join_with_the_history():
    months = pd.date_range("2018-01-01", periods=60, freq="MS")
    history = pd.DataFrame({"shop": np.repeat([1, 2], 60), "month": [*months] * 2})
    history["sold"] = 50 + history["month"].dt.month + np.random.default_rng(0).poisson(9, 120)
    answers = {"output": "future_values", "time": "month", "series": "shop", "horizon": 3}
    made = Generated.new(as_polars(history), target="sold", **answers)
    made.train()
    expected, found = (
        made.predict(as_polars(history)),
        load(made).predict(history.set_index("month")),
    )
    assert list(found.columns) == expected.columns
    np.testing.assert_allclose(found["prediction"], expected["prediction"])
    assert found.loc[0, ["shop", "month"]].tolist() == [1, pd.Timestamp("2023-01-01")]


def test_a_project_with_no_model_or_no_predict_says_so():
    with pytest.raises(InputError, match="Run `train` first"):
        load(Generated.new(labels="all", output="number"))
    with pytest.raises(InputError, match="has no `predict`"):
        load(Generated.new(folder="study", goal="measure_effect", assignment="random"))

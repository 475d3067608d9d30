"""Hide labels in real tables, and score generated projects against their plain alternatives.

    python benchmarks/imperfect_labels.py DATA_FOLDER [CASES_REGEX] [SEEDS]

The folder holds heart_4_hospitals/heart.csv, odds_cardio/cardio.csv and sms_spam/sms.csv.
"""

import contextlib
import importlib
import io
import itertools
import re
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from sklearn import datasets, metrics

from advisor.cli.app import app
from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.reader import Reader

NAMES = (f"case_{n}" for n in itertools.count())


def tables(folder):
    """Each with its target in `y`."""

    def read(name, target):
        return pl.read_csv(folder / name, infer_schema_length=None).rename({target: "y"})

    digits, diabetes = datasets.load_digits(), datasets.load_diabetes()
    sms = read("sms_spam/sms.csv", "label").unique("text", maintain_order=True)
    return {
        "heart": read("heart_4_hospitals/heart.csv", "disease"),
        "cardio": read("odds_cardio/cardio.csv", "is_anomaly"),
        "sms": sms.with_columns(y=(pl.col("y") == "spam").cast(int)).head(1_500),
        "digits": pl.DataFrame(digits.data).with_columns(y=digits.target % 2),
        "diabetes": pl.DataFrame(diabetes.data).with_columns(y=diabetes.target),
    }


def generated(rows, answers):
    """A new project, imported into this process."""
    name = next(NAMES)
    rows.write_csv("rows.csv")
    flags = [f"--set={key}={value}" for key, value in ({"target": "y"} | answers).items()]
    with contextlib.redirect_stdout(io.StringIO()):
        assert not app(["new", name, "--data=rows.csv", *flags], standalone_mode=False)
    sys.path.insert(0, str(Path(name).resolve()))
    return importlib.import_module(f"{name}.__main__").project


def run(rows, test, outer="token", **answers):
    """Train and predict. Outer folds never change what ships, so most runs use a token one."""
    with contextlib.redirect_stderr(io.StringIO()):
        project = generated(rows, answers)
        data, settings = project.load(project.data_path)
        if outer == "token":
            labelled = data.table.drop_nulls("y")[ROW].to_numpy()
            data = replace(data, fixed_split=(labelled[:24], labelled[24:]))
        elif outer == "two":
            split = settings.split.model_copy(update={"folds": 2})
            settings = settings.model_copy(update={"split": split})
        result = project.train(data, settings)
    cells = Reader(test.with_row_index(ROW), settings).typed(data.columns)
    return project.approach.predict(result.model, cells), result


def scores(test, out):
    """The headline, and for a yes or a no the Brier score."""
    y = test["y"]
    if y.dtype.is_float():
        return {"rmse": metrics.root_mean_squared_error(y, out["prediction"])}
    return {
        "auc": metrics.roc_auc_score(y, out["score"]),
        "brier": metrics.brier_score_loss(y, out["score"]),
    }


def paired(test, plain, shipped):
    old, new = scores(test, plain), scores(test, shipped)
    parts = (
        {f"plain {k}": old[k], f"shipped {k}": new[k], f"change {k}": new[k] - old[k]} for k in old
    )
    return {key: value for part in parts for key, value in part.items()}


def kept(table, share, seed):
    """Cut off 30% to test on, and draw which of the other rows keep their label."""
    table, rng = table.sample(fraction=1, shuffle=True, seed=seed), np.random.default_rng(seed)
    rows, test = table[: len(table) * 7 // 10], table[len(table) * 7 // 10 :]
    if isinstance(share, tuple):  # two hospitals keep many labels, and two few
        keen = rng.permutation(sorted(table["hospital"].unique()))[:2]
        share = np.where(np.isin(rows["hospital"], keen), *share)
    return rows, test, pl.Series(rng.random(len(rows)) < share)


def semi(table, share, seed, **answers):
    rows, test, known = kept(table, share, seed)
    plain, _ = run(rows.filter(known), test, **answers)
    shipped, results = run(rows.with_columns(y=pl.when(known).then("y")), test, **answers)
    assert "spreading" in results.baselines
    return paired(test, plain, shipped), results.facts["shipped"]


def positives(table, share, seed, **answers):
    rows, test, known = kept(table, share, seed)
    marks = rows.with_columns(y=pl.col("y") * known)
    plain, _ = run(marks, test)
    stated = {"labels": "positives_only", "prevalence": rows["y"].mean()}
    shipped, results = run(marks, test, outer="all", **stated, **answers)
    found = paired(test, plain, shipped)
    found["risk / prevalence"] = shipped["score"].mean() / stated["prevalence"]
    found["corrected - true auc"] = results.metrics["roc_auc"].value - found["shipped auc"]
    return found, results.facts["shipped"]


def adapted(table, labels, seed, units=False, sites=True):
    """A hospital is the destination. Half of it is given, with some labels; half is the test."""
    hospitals = sorted(table["hospital"].unique())
    table = table.sample(fraction=1, shuffle=True, seed=seed).with_columns(
        pl.col("chol").replace(0, None)
    )
    if units:  # each hospital's devices get their own gain and offset
        rng = np.random.default_rng(seed)
        for name in ("trestbps", "chol", "thalach", "oldpeak"):
            gain, offset = (
                pl.col("hospital").replace_strict(hospitals, values)
                for values in (np.exp(rng.normal(0, 0.7, 4)), rng.normal(0, 1, 4))
            )
            table = table.with_columns(pl.col(name) * gain + offset * pl.col(name).std())
    away = pl.col("hospital") == hospitals[seed % 4]
    source, there = table.filter(~away), table.filter(away)
    given, test = there[::2], there[1::2]
    given.with_columns(y=pl.when(pl.int_range(pl.len()) < labels).then("y")).write_csv("there.csv")
    answers = {"site": "hospital"} if sites else {"exclude": "hospital"}
    plain, _ = run(source, test, **answers)
    answers |= {"new_population": "yes", "destination": "there.csv"}
    shipped, results = run(source, test, "two" if labels else "token", **answers)
    return paired(test, plain, shipped), results.facts["shipped"]


def cases(t):
    return {
        "semi: odd digits, 8% labelled": partial(semi, t["digits"], 0.08),
        "semi: sms, 15% labelled": partial(semi, t["sms"], 0.15, keep="text"),
        "semi: diabetes, 25% labelled": partial(semi, t["diabetes"], 0.25),
        "semi: heart, by site": partial(semi, t["heart"], (0.6, 0.0), exclude="hospital"),
        "positives: heart": partial(positives, t["heart"], 0.4, marked_by="none"),
        "positives: cardio": partial(positives, t["cardio"], 0.4),
        "positives: heart, by site": partial(positives, t["heart"], (0.8, 0.2), marked_by="none"),
        "positives: heart, marked_by": partial(
            positives, t["heart"], (0.8, 0.2), marked_by="hospital"
        ),
        "adapted: no labels": partial(adapted, t["heart"], 0),
        "adapted: no labels, no site": partial(adapted, t["heart"], 0, sites=False),
        "adapted: no labels, other units": partial(adapted, t["heart"], 0, units=True),
        "adapted: 60 labels": partial(adapted, t["heart"], 60),
    }


def main(folder, only="", seeds=10):
    chosen = {
        name: case for name, case in cases(tables(Path(folder))).items() if re.search(only, name)
    }
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name, case in chosen.items():
            start = time.process_time()
            found, shipped = zip(*map(case, range(int(seeds))), strict=True)
            counts = {each: shipped.count(each) for each in shipped}
            print(f"{name}: shipped {counts}, {time.process_time() - start:.0f} CPU seconds")
            for key in found[0]:
                values = np.array([one[key] for one in found])
                error = values.std() / np.sqrt(max(len(values) - 1, 1))
                print(f"  {key:22} {values.mean():8.3f} ± {error:.3f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

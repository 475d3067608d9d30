"""The published figures against statsmodels, dcurves and a calculation by hand, on SUPPORT.

It needs `pip install dcurves`, and the SUPPORT study's support2.csv.
"""

import argparse
import contextlib
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import statsmodels.api as sm
from dcurves import dca
from scipy.special import expit

from advisor_runtime.features.imputation import Gap, completed
from advisor_runtime.tasks.publishing import report
from advisor_runtime.tasks.publishing.risks import held_out_risks
from advisor_runtime.tasks.supervised.inference import glm, pooled

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import by_hand
from helpers import Generated

FULL = ["age", "sex", "dzgroup", "num.co", "scoma", "race", "diabetes", "dementia", "ca"]
FULL += ["meanbp", "wblc", "hrt", "resp", "temp", "crea", "sod"]
PATCHY = ["edu", "income", "pafi", "alb", "bili", "ph"]
HORIZON = 180
SURVIVAL = {"target": "d.time", "event": "death", "horizon": HORIZON, "entry": "none"}


def trained(table, model, **answers):
    """Ship one candidate, and compare its scores with those from the printed equation."""
    project = Generated.new(
        table, tempfile.mkdtemp(dir=".") + "/p", regulation="clinical", **answers
    )
    seen, real = [], report.for_publication

    def watched(cv, *horizon):
        start, evidence = time.process_time(), real(cv, *horizon)
        seen.extend([cv, time.process_time() - start])
        return evidence

    report.for_publication, start = watched, time.process_time()
    results = project.edit_setup(models=[model]).train()
    report.for_publication, spent = real, time.process_time() - start
    assert results["facts"]["shipped"] == model
    gap = np.abs(by_hand.score(project, table) - project.predict(table)["score"].to_numpy()).max()
    print(f"{model}, {len(table):,} rows: by hand {gap:.1e}; CPU {seen[1]:.1f} s of {spent:.1f} s")
    return project, seen[0]


def compare_ratios(project, file, table, fit):
    """`fit` takes the design, and gives each coefficient with the ends of its interval."""
    rows = [row for row in by_hand.table(project, file) if row["SE"]]
    terms = [row["Term"].partition(" = ") for row in rows]
    x = [table[n].str.to_lowercase() == level if level else table[n] for n, _, level in terms]
    steps = [1 if row["Step"] == "if true" else float(row["Step"]) for row in rows]
    theirs = np.exp(fit(np.column_stack(x).astype(float)) * np.c_[steps])
    ours = np.array([[*row.values()][2:5] for row in rows], dtype=float)
    print(f"  {len(rows)} ratios and intervals: relative gap {np.abs(ours / theirs - 1).max():.1e}")


def compare_curve(project, cv, columns, **options):
    """dcurves is given the same held-out risks."""
    frame = pd.DataFrame(columns | {"risk": held_out_risks(cv, HORIZON).risk})
    found = dca(frame, "y", ["risk"], thresholds=np.arange(1, 100) / 100, **options)
    ours = [float(row["Model"]) for row in by_hand.table(project, "decision-curve")]
    gap = np.abs(found[found.model == "risk"].net_benefit.to_numpy(float) - ours).max()
    print(f"  net benefit at 99 thresholds: gap {gap:.1e}")


def coverage(seeds=300, rows=600):
    """A log odds ratio of 0.7, whose input is blank more often in rows with the outcome."""
    found = []
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        other = rng.normal(size=rows)
        x = 0.6 * other + 0.8 * rng.normal(size=rows)
        y = 1.0 * (rng.random(rows) < expit(0.7 * x + 0.4 * other - 0.5))
        blank = rng.random(rows) < expit(y + other - 1)
        filled = np.column_stack([np.where(blank, np.median(x[~blank]), x), other, blank])
        tables = completed(filled, [Gap(np.array([0]), 2)], y[:, None], 20, seed)
        fits = [[glm(t[:, :2], y, "binary", None, []) for t in each] for each in (tables, [filled])]
        ends = [
            (fit.values[0], abs(fit.values[0] - 0.7) < fit.margins[0]) for fit in map(pooled, fits)
        ]
        found.append([*ends[0], *ends[1], blank.mean()])
    told = "imputed: mean {:.3f}, covered {:.1%}; median: mean {:.3f}, covered {:.1%}; blank {:.0%}"
    print(told.format(*np.mean(found, axis=0)))


def main():
    """Print the largest gap of each kind."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("support", type=Path)
    table = pl.read_csv(parser.parse_args().support, infer_schema_length=None)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        rows = table.select(*FULL, "hospdead").drop_nulls()
        project, cv = trained(rows, "linear", target="hospdead")

        def logistic(x):
            fit = sm.Logit(rows["hospdead"].to_numpy(), sm.add_constant(x)).fit(disp=0)
            return np.c_[fit.params, fit.conf_int()][1:]

        compare_ratios(project, "odds-ratios", rows, logistic)
        compare_curve(project, cv, {"y": cv.y})
        rows = table.select(*FULL, "d.time", "death").drop_nulls()
        project, cv = trained(rows, "cox", **SURVIVAL)

        def cox(x):
            fit = sm.PHReg(rows["d.time"].to_numpy(), x, rows["death"].to_numpy()).fit()
            return np.c_[fit.params, fit.conf_int()]

        compare_ratios(project, "hazard-ratios", rows, cox)
        ends = {"y": cv.y[:, 1], "time": cv.y[:, 0]}
        compare_curve(project, cv, ends, time=HORIZON, time_to_outcome_col="time")
        for model in ("linear", "imputed"):
            trained(table.select(*FULL, *PATCHY, "hospdead"), model, target="hospdead")
        trained(table.select(*FULL, *PATCHY, "d.time", "death"), "cox", **SURVIVAL)
    coverage()


if __name__ == "__main__":
    main()

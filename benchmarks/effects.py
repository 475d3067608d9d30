"""Reproduce the figures in docs/effects.md: `python benchmarks/effects.py FOLDER`.

FOLDER holds the files named below as CSV. A file that is absent is skipped.
"""

import contextlib
import io
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from helpers import Generated

NSW = {"target": "re78", "treatment": "treat"}
NSW["adjust_for"] = "age,educ,black,hisp,marr,nodegree,re74,re75"
NHEFS = {"target": "wt82_71", "treatment": "qsmk", "assignment": "recorded_reasons"}
NHEFS["adjust_for"] = "sex,race,age,education,smokeintensity,smokeyrs,exercise,active,wt71"
CARD = {"target": "lwage", "treatment": "educ", "assignment": "instrument", "instrument": "nearc4"}
CARD["adjust_for"] = "exper,expersq,black,smsa,south,smsa66," + ",".join(
    f"reg66{n}" for n in range(2, 10)
)
ORGANS = {"target": "Rate", "treatment": "treated", "group": "State", "time": "Quarter"}
ORGANS |= {"assignment": "before_after", "treatment_start": "Q32011"}
SENATE = {"target": "vote", "assignment": "cutoff", "running": "margin", "cutoff": 0}
IHDP = {"target": "y", "treatment": "treatment", "assignment": "recorded_reasons"}
IHDP |= {"effect": "who_benefits", "adjust_for": ",".join(f"x{n}" for n in range(1, 26))}


def studies(folder):
    """Each study: its name, a function that gives its table, its answers, the published effect."""

    def read(name):
        return pl.read_csv(folder / f"{name}.csv", infer_schema=False)

    def with_cps():
        return pl.concat([read("nsw_mixtape").filter(treat="1"), read("cps_mixtape")])

    def organs():
        return read("organ_donations").with_columns(treated=pl.col("State") == "California")

    return [
        ("NSW", lambda: read("nsw_mixtape"), NSW | {"assignment": "random"}, 1794),
        ("NSW with CPS", with_cps, NSW | {"assignment": "recorded_reasons"}, 1794),
        ("NHEFS", lambda: read("nhefs_complete"), NHEFS, 3.44),
        ("Card", lambda: read("card"), CARD, 0.1315),
        ("Organ donations", organs, ORGANS, -0.0225),
        ("Senate", lambda: read("rdrobust_RDsenate"), SENATE, 7.41),
        ("IHDP", lambda: read("ihdp/observed"), IHDP, 4.02),
    ]


def shown(score):
    return f"{score['value']:.4g} ({score['low']:.4g} to {score['high']:.4g})"


def real(folder):
    for name, table, answers, published in studies(folder):
        with contextlib.suppress(FileNotFoundError):
            rows = table()
            project = Generated.new(rows, name.replace(" ", "_"), goal="measure_effect", **answers)
            start = time.process_time()
            results = project.train()
            effect, error = results["metrics"]["effect"], results["facts"]["standard_error"]
            print(
                f"{name}: {shown(effect)}, {abs(effect['value'] - published) / error:.2f} standard "
                f"errors from {published}; naive {shown(results['baselines']['naive']['effect'])}; "
                f"failed {[c['id'] for c in results['checks'] if c['status'] == 'fail']}; "
                f"{time.process_time() - start:.1f} CPU seconds"
            )
            if name == "IHDP":
                truth = pl.read_csv(folder / "ihdp/truth.csv").select(pl.col("mu1") - pl.col("mu0"))
                truth = truth.to_series().to_numpy()
                miss = np.sqrt(np.mean((project.predict(rows)["score"].to_numpy() - truth) ** 2))
                print(f"  Qini {shown(results['metrics']['qini'])}")
                print(f"  error in each row's effect {miss:.2f}; a constant has {truth.std():.2f}")


def simulated(seeds=500):
    """How often the interval holds the effect planted in each design's own sample."""
    for design in ("random", "recorded_reasons", "instrument", "before_after", "cutoff"):
        project = Generated.new(folder=design, goal="measure_effect", assignment=design).project()
        settings, covered = project.settings, []
        for seed in range(seeds):
            project.settings = settings.model_copy(update={"seed": seed})
            data, used = project.load(None)
            with contextlib.redirect_stderr(io.StringIO()):
                effect = project.train(data, used).metrics["effect"]
            covered.append(effect.low <= data.table["planted_effect"].mean() <= effect.high)
        print(f"{design}: covered in {sum(covered)} of {seeds} seeds")


if __name__ == "__main__":
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        real(data_folder)
        simulated()

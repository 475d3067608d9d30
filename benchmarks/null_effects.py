"""How often an effect is claimed where there is none: `python benchmarks/null_effects.py`.

Each table goes through a generated project that is told only the design and the columns' roles.
The reference intervals come from statsmodels, which is told the clusters and the categories.
"""

import contextlib
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import reference_estimators as reference
from effects import NUDGED, TRIAL, again, cluster_trial, new, rare_events, school_lotteries

UNADJUSTED = TRIAL | {"adjust_for": "none"}
CASES = {
    "12 clusters": (partial(cluster_trial, clusters=12), UNADJUSTED, reference.cluster_means),
    "40 clusters": (partial(cluster_trial, clusters=40), UNADJUSTED, reference.cluster_means),
    "100 against 10,000 rows": (rare_events, UNADJUSTED, reference.newcombe),
    "An instrument within 200 schools": (school_lotteries, NUDGED, reference.two_stage),
}


def simulate(table, answers, referee, seeds=200):
    project, ours, theirs = new(table(seeds), answers), [], []
    for seed in range(seeds):
        effect = again(project, table(seed)).metrics["effect"]
        ours.append((effect.low, effect.high))
        theirs.append(referee(table(seed))[1:])
    claims = [np.mean(np.prod(ends, axis=1) > 0) for ends in (ours, theirs)]
    return *claims, np.diff(ours).mean() / np.diff(theirs).mean()


if __name__ == "__main__":
    print("| Case | Claims | The reference's | Width over the reference's |")
    for name, case in CASES.items():
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            print("| {} | {:.1%} | {:.1%} | {:.2f} |".format(name, *simulate(*case)), flush=True)

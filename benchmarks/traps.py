"""Reported against true AUC on tables with planted traps, given only the target. Needs skrub.

Usage: python benchmarks/traps.py [SEEDS [VARIANT...]]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from clinic_tables import VARIANTS, make
from projects import Trained
from sklearn.metrics import roc_auc_score
from skrub import tabular_pipeline

TRAPS = {
    "group": "repeated_entities",
    "leak": "target_leak",
    "blank": "selective_labels",
    "drift": "time_drift",
    "rare": "imbalance",
    "waves": "time_drift",
}


def trial(variant: str, seed: int, folder: Path) -> list[float]:
    """Whether the findings were right, the reported and true AUC, coverage, and the peer."""
    seen, fresh = make(variant, 6_000, seed), make(variant, 20_000, seed, fresh=True)
    truth, fresh = fresh["readmitted"].astype(int), fresh.drop(columns=["readmitted", "p_true"])
    seen.to_csv(folder / "seen.csv", index=False)
    fresh.to_csv(folder / "fresh.csv", index=False)
    project = Trained(folder / "project", folder / "seen.csv", target="readmitted")
    found = {finding["id"] for finding in project.results["findings"]} & set(TRAPS.values())
    planted = {finding for name, finding in TRAPS.items() if variant in (name, "all")}
    auc = project.results["metrics"]["roc_auc"]
    true = roc_auc_score(truth, project.predict(folder / "fresh.csv")["score"])
    seen = seen.dropna(subset="readmitted")
    peer = tabular_pipeline("classifier").fit(seen[fresh.columns], seen["readmitted"].astype(int))
    peer_true = roc_auc_score(truth, peer.predict_proba(fresh)[:, 1])
    return [found == planted, auc["value"], true, auc["low"] <= true <= auc["high"], peer_true]


seeds = int(sys.argv[1]) if sys.argv[1:] else 20
print("| Trap | Found | Reported AUC | True AUC | Covered | skrub's true AUC |")
for variant in sys.argv[2:] or VARIANTS:
    trials = []
    for seed in range(seeds):
        with tempfile.TemporaryDirectory() as folder:
            trials.append(trial(variant, seed, Path(folder)))
    found, reported, true, covered, peer = np.mean(trials, axis=0)
    counts = f"{found * seeds:.0f} | {reported:.3f} | {true:.3f} | {covered * seeds:.0f}"
    print(f"| {variant} | {counts} | {peer:.3f} |", flush=True)

"""Reported against true AUC on tables with planted traps, with everyone told only the target."""

import tempfile
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
from clinic_tables import VARIANTS, make
from measure import Ratio, peer_fit
from projects import Trained
from sklearn.metrics import roc_auc_score

TARGET = "readmitted"
TRAPS = {
    "group": "repeated_entities",
    "leak": "target_leak",
    "blank": "selective_labels",
    "drift": "time_drift",
    "rare": "imbalance",
    "waves": "time_drift",
}
# The peers overstate by so much that a few short runs measure it.
PEERS, PEER_TRAPS, PEER_SEEDS = ["autogluon", "flaml", "skrub"], ["group", "leak"], 3
FLAML_SECONDS = 10


def write(variant: str, seed: int, folder: Path) -> pd.Series:
    """Write what a user has, and fresh rows as they look in use. Returns the fresh truth."""
    folder.mkdir(parents=True, exist_ok=True)
    fresh = make(variant, 20_000, seed, fresh=True)
    make(variant, 6_000, seed).to_csv(folder / "train.csv", index=False)
    fresh.drop(columns=[TARGET, "p_true"]).to_csv(folder / "test.csv", index=False)
    return fresh[TARGET].astype(int)


def ours(variant: str, seed: int) -> list[float]:
    """Whether the findings were right, the reported and true AUC, and whether it was covered."""
    with tempfile.TemporaryDirectory() as name:
        truth = write(variant, seed, folder := Path(name))
        project = Trained(folder / "project", folder / "train.csv", target=TARGET)
        true = roc_auc_score(truth, project.predict(folder / "test.csv")["score"])
    found = {finding["id"] for finding in project.results["findings"]} & set(TRAPS.values())
    planted = {finding for trap, finding in TRAPS.items() if variant in (trap, "all")}
    auc = project.results["metrics"]["roc_auc"]
    return [found == planted, auc["value"], true, auc["low"] <= true <= auc["high"]]


def theirs(peer: str, variant: str, seed: int, options: Namespace) -> list[float]:
    """A peer's reported and true AUC."""
    truth = write(variant, seed, folder := options.cache / "traps" / f"{variant}-{seed}")
    run = peer_fit(peer, folder, [TARGET, "binary", FLAML_SECONDS], options)
    return [1 - run["reported"], roc_auc_score(truth, np.array(run["predicted"])[:, 1])]


def compare(options: Namespace) -> list[Ratio]:
    print("| Trap | Found | Reported AUC | True AUC | Covered |")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        started = {v: pool.map(partial(ours, v), range(options.seeds)) for v in VARIANTS}
        trials = {variant: list(seeds) for variant, seeds in started.items()}
    for variant in VARIANTS:
        found, reported, true, covered = np.sum(trials[variant], axis=0)
        scores = f"{reported / options.seeds:.3f} | {true / options.seeds:.3f}"
        print(f"| {variant} | {found:.0f} | {scores} | {covered:.0f} |", flush=True)

    print("\n| Trap | Tool | Reported AUC | True AUC | Overstatement |")
    ratios, seeds = [], range(min(PEER_SEEDS, options.seeds))
    for variant in PEER_TRAPS:
        runs = {"ours": [trials[variant][seed][1:3] for seed in seeds]}
        runs |= {peer: [theirs(peer, variant, seed, options) for seed in seeds] for peer in PEERS}
        gaps = {}
        for name, pairs in runs.items():
            reported, true = np.mean(pairs, axis=0)
            gaps[name] = reported - true
            print(f"| {variant} | {name} | {reported:.3f} | {true:.3f} | {gaps[name]:+.3f} |")
        ratio = abs(gaps["ours"]) / min(gaps[peer] for peer in PEERS)
        ratios.append(Ratio(f"traps ({variant}): our gap, over the least of theirs", ratio, 0.1))
    return ratios

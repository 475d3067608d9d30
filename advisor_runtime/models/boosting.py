"""LightGBM, with settings for three sizes of tree and early stopping on the inner folds."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.parallel import threads

try:
    import lightgbm
except OSError as error:
    raise InputError(
        f"LightGBM cannot load ({error}). It needs OpenMP: `apt-get install libgomp1` on Debian "
        "and Ubuntu, `brew install libomp` on macOS."
    ) from None

__all__ = ["MAX_TREES", "Size", "boost", "lightgbm", "tree_parameters"]

Size = Literal["shallow", "medium", "deep"]
SIZES = {
    "shallow": {"num_leaves": 6, "min_data_in_leaf": 15, "lambda_l2": 5, "learning_rate": 0.05},
    "medium": {"num_leaves": 24, "min_data_in_leaf": 10, "lambda_l2": 2, "learning_rate": 0.1},
    "deep": {"num_leaves": 96, "min_data_in_leaf": 40, "lambda_l2": 2, "learning_rate": 0.08},
}
MAX_TREES = 1_500


def tree_parameters(size: Size, rows: int, columns: int, seed: int) -> dict[str, Any]:
    """Everything but the objective. The same seed gives the same trees."""
    return {
        **SIZES[size],
        # With millions of rows there is little noise to creep up on, and each tree is costly.
        "learning_rate": min(0.2, SIZES[size]["learning_rate"] * max(1, rows / 500_000) ** 0.5),
        "min_data_in_leaf": min(SIZES[size]["min_data_in_leaf"], max(2, rows // 20)),
        "feature_fraction": float(np.clip(30 / columns, 0.1, 0.7 if columns > 5 else 1)),
        "max_bin": int(np.clip(50_000 // columns, 15, 255)),  # time grows with columns times bins
        "bagging_fraction": 0.8,
        "bagging_freq": 1,
        "min_data_per_group": 20,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": threads(rows),
        "verbosity": -1,
    }


def boost(
    params: dict[str, Any],
    dataset: lightgbm.Dataset,
    folds: Sequence[Fold],
    x: Any,
    patience: int = 30,
) -> tuple[lightgbm.Booster, Floats]:
    """Stop where the folds stop improving. Returns the refit, and the held-out predictions."""
    stop = lightgbm.early_stopping(patience, first_metric_only=True, verbose=False)
    pairs = [(fold.train, fold.test) for fold in folds]
    trial: Any = lightgbm.cv(
        params, dataset, MAX_TREES, pairs, callbacks=[stop], return_cvbooster=True
    )
    boosters = trial["cvbooster"]
    rounds = boosters.best_iteration if boosters.best_iteration > 0 else MAX_TREES
    held_out = [
        booster.predict(x[fold.test], num_iteration=rounds, num_threads=params["num_threads"])
        for booster, fold in zip(boosters.boosters, folds, strict=True)
    ]
    # The refit sees more rows than any fold did, which supports a few more trees.
    return lightgbm.train(params, dataset, round(1.1 * rounds)), np.concatenate(held_out)

"""Path attribution (Saabas): each split on a row's way credits its column with the change in mean.

The credits depend on the leaf alone, so they are summed once for each, and a row costs a look-up.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.parallel import threads

DENSE_WIDTH, DENSE_CELLS = 100, 20_000_000  # up to here a plain table is the faster
LOOK_UPS = 2_000_000  # at once
Parts = Callable[[Any], Floats]  # from a matrix to its contributions, by row, column and output


@dataclass(frozen=True)
class Tree:
    """Arrays with an entry for each node."""

    left: Ints  # -1 for a leaf
    right: Ints
    feature: Ints
    mean: Floats  # node, output


def of_lightgbm(booster: Any, sources: Ints, columns: int) -> Parts:
    """`sources` gives the table column behind each feature."""
    head, *texts = booster.model_to_string().partition("end of trees")[0].split("\nTree=")
    outputs = booster.num_model_per_iteration()
    scale = outputs / len(texts) if "\naverage_output" in head else 1
    trees = [_parsed(text, scale) for text in texts]
    tables = [_Table(trees[at::outputs], sources, columns) for at in range(outputs)]

    def parts(x: Any) -> Floats:
        leaves = booster.predict(x, pred_leaf=True, num_threads=threads(x.shape[0]))
        leaves = leaves.reshape(x.shape[0], -1)
        return np.dstack([table.sums(leaves[:, at::outputs]) for at, table in enumerate(tables)])

    return _in_slices(parts, len(trees))


def of_forest(estimators: Sequence[Any], sources: Ints, columns: int) -> Parts:
    """For the mean of some of scikit-learn's trees."""
    grown = [each.tree_ for each in estimators]
    trees = [
        Tree(t.children_left, t.children_right, t.feature, t.value.reshape(t.node_count, -1))
        for t in grown
    ]
    table = _Table(trees, sources, columns)

    def parts(x: Any) -> Floats:
        x = x.astype(np.float32) if sparse.issparse(x) else x.clip(-1e30, 1e30).astype(np.float32)
        return table.sums(np.column_stack([tree.apply(x) for tree in grown])) / len(grown)

    return _in_slices(parts, len(trees))


def _in_slices(parts: Parts, trees: int) -> Parts:
    step = max(1, LOOK_UPS // trees)
    return lambda x: np.concatenate([parts(x[at : at + step]) for at in range(0, x.shape[0], step)])


def _parsed(text: str, scale: float) -> Tree:
    """One tree of LightGBM's model file, with its leaves first, as `pred_leaf` numbers them."""
    fields = dict(line.split("=", 1) for line in text.splitlines() if "=" in line)
    values = [scale * float(value) for value in fields["leaf_value"].split()]
    count = len(values)
    rows = [max(1, int(value)) for value in fields["leaf_count"].split()]
    left, right = (
        [-1] * count + [~at if at < 0 else count + at for at in map(int, fields[side].split())]
        for side in ("left_child", "right_child")
    )
    values, rows = values + [0] * (count - 1), rows + [0] * (count - 1)
    # The values that LightGBM stores for splits are penalised, and so no means of their leaves.
    for at in reversed(range(count, len(values))):
        a, b = left[at], right[at]
        rows[at] = rows[a] + rows[b]
        values[at] = (rows[a] * values[a] + rows[b] * values[b]) / rows[at]
    feature = [0] * count + list(map(int, fields["split_feature"].split()))
    return Tree(np.array(left), np.array(right), np.array(feature), np.array(values)[:, None])


class _Table:
    """What each column has been credited with, on the way to each node of some trees."""

    def __init__(self, trees: Sequence[Tree], sources: Ints, columns: int) -> None:
        sizes = [len(tree.left) for tree in trees]
        self.starts, self.columns, nodes = np.cumsum([0, *sizes[:-1]]), columns, sum(sizes)
        left, right, feature, mean = (
            np.concatenate([getattr(tree, name) for tree in trees])
            for name in ("left", "right", "feature", "mean")
        )
        splits, outputs = np.flatnonzero(left >= 0), mean.shape[1]
        offsets, parents = np.repeat(self.starts, sizes)[splits], np.tile(splits, 2)
        children = np.concatenate([left[splits] + offsets, right[splits] + offsets])
        places = sources[feature[parents], None] * outputs + np.arange(outputs)
        changes = (mean[children] - mean[parents]).ravel()
        credits = sparse.csr_array(
            (changes, (np.repeat(children, outputs), places.ravel())),
            shape=(nodes + 1, columns * outputs),
        )
        above = np.full(nodes + 1, nodes)  # the last row is empty, and stands above each root
        above[children] = parents
        while (above < nodes).any():  # each round doubles the length of path that is summed
            credits, above = credits + credits[above], above[above]
        width = credits.shape[1]
        small = width <= DENSE_WIDTH and nodes * width <= DENSE_CELLS
        self.credits = credits.toarray() if small else credits

    def sums(self, leaves: Ints) -> Floats:
        """The credits of each row's leaves, by row, column and output."""
        (rows, trees), nodes = leaves.shape, (leaves + self.starts).ravel()
        reached = sparse.csr_array(
            (np.ones(len(nodes)), nodes, trees * np.arange(rows + 1)),
            shape=(rows, self.credits.shape[0]),
        )
        sums = reached @ self.credits
        return np.reshape(
            sums.toarray() if sparse.issparse(sums) else sums, (rows, self.columns, -1)
        )

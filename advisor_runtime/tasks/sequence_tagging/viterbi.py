"""Choosing a sentence's tags together, so that no span goes on without having begun."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.utils.arrays import Floats, Ints

from .spans import OUTSIDE, mark_and_type, marks_spans


def step_costs(words: pl.DataFrame, tags: list[str]) -> Floats | None:
    """0 if a tag may follow another, else far less. The last row and column are the edge.

    The scheme is read from the examples: if none has an I after an O, no prediction will.
    """
    if not marks_spans(words["tag"]):
        return None

    def kind(before: pl.Expr, after: pl.Expr) -> pl.Expr:
        (mark, name), (next_mark, next_name) = mark_and_type(before), mark_and_type(after)
        return pl.concat_str(mark, next_mark, name.eq_missing(next_name))

    tag, states = pl.col("tag"), pl.DataFrame({"tag": [*tags, OUTSIDE]})
    before, after = (tag.shift(step, fill_value=OUTSIDE).over("sentence") for step in (1, -1))
    pairs = words.select("tag", before=before, after=after).unique()
    seen = pairs.select(kind(pl.col("before"), tag).append(kind(tag, pl.col("after")))).to_series()
    steps = states.join(states, how="cross", maintain_order="left_right")
    allowed = steps.select(kind(tag, pl.col("tag_right")).is_in(seen.implode())).to_numpy()
    return np.where(allowed, 0, -1e4).reshape(len(states), -1)


def best_paths(logs: NDArray[Any], sentence: Ints, costs: Floats) -> Ints:
    """Viterbi's algorithm, taking one step in all sentences at once."""
    firsts = np.flatnonzero(np.diff(sentence, prepend=-1))
    sizes = np.diff(firsts, append=len(sentence))
    best, back = logs.astype(float), np.zeros(logs.shape, dtype=np.int32)
    best[firsts] += costs[-1, :-1]
    for place in range(1, sizes.max()):
        at = firsts[sizes > place] + place
        for part in np.array_split(at, 1 + len(at) * costs.size // 10_000_000):
            totals = best[part - 1, :, None] + costs[:-1, :-1]
            back[part], best[part] = totals.argmax(axis=1), best[part] + totals.max(axis=1)
    path: Ints = (best + costs[:-1, -1]).argmax(axis=1)
    for place in range(sizes.max() - 1, 0, -1):
        at = firsts[sizes > place] + place
        path[at - 1] = back[at, path[at]]
    return path

"""Passing each node's inputs along the edges. Labels are no input, so none reaches a neighbour."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from advisor_runtime.columns.reader import times_in
from advisor_runtime.data.dataset import Data
from advisor_runtime.io import graphs
from advisor_runtime.settings import Column, Settings
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import notice

from . import table

NEIGHBOURHOOD, DEGREE = "neighbourhood", "number of neighbours"
HOPS = (0, 1, 2, 4)  # the node itself, then its surroundings averaged over this many steps
TOPICS = 128  # for each column of text
RANDOM = 32  # numbers that mark out a node that has no inputs


class Describer:
    """A node's own inputs as a short vector. It is fitted on every node, and sees no label."""

    def __init__(self, data: Data) -> None:
        self.others = table.encoder({n: data.columns[n] for n in data.features}, "dense")
        self.others.fit(data.table)
        self.texts = {}
        for name in data.of_kind("text"):
            words = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True, max_features=50_000)
            counts = words.fit_transform(data.table[name].fill_null(""))
            topics = TruncatedSVD(min(TOPICS, min(counts.shape) - 1), random_state=0).fit(counts)
            self.texts[name] = words, topics

    def __call__(self, rows: pl.DataFrame, keys: pl.Series) -> Floats:
        blocks = [self.others.transform(rows).clip(-5, 5)]
        for name, (words, topics) in self.texts.items():
            found = topics.transform(words.transform(rows[name].fill_null("")))
            blocks.append(normalize(found) * np.sqrt(found.shape[1]))
        if not any(block.shape[1] for block in blocks):  # nodes near each other then share marks
            seeds = (np.frombuffer(key.encode(), np.uint8).tolist() for key in keys)
            blocks.append(np.array([np.random.default_rng(s).normal(size=RANDOM) for s in seeds]))
        return np.hstack(blocks, dtype=np.float32)


@dataclass(frozen=True)
class Graph:
    """Nodes with their vectors and times, and edges as the columns `ROW`, source and target."""

    keys: pl.Series
    vectors: Floats
    times: Floats
    edges: pl.DataFrame

    def updated(self, new: "Graph", keep_edges: bool) -> "Graph":
        """The new nodes first, then those of this graph that they do not replace."""
        old = np.flatnonzero(~self.keys.is_in(new.keys.implode()))
        return Graph(
            pl.concat([new.keys, self.keys[old]]),
            np.vstack([new.vectors, self.vectors[old]]),
            np.concatenate([new.times, self.times[old]]),
            pl.concat([new.edges, self.edges], how="vertical_relaxed") if keep_edges else new.edges,
        )

    def spread(self, count: int, where: object) -> list[pl.Series]:
        """The neighbourhood and the degree of the first `count` nodes."""
        ends = graphs.positions(self.edges, self.keys, where).to_numpy().astype(np.int64)
        into, out_of = np.vstack([ends, ends[:, ::-1]]).T
        known = ~(self.times[out_of] > self.times[into]) & (into != out_of)  # nothing from later
        size = len(self.keys)
        links = sparse.csr_array((known, (into, out_of)), (size, size)).astype(np.float32)
        degree = links.sum(axis=1)
        step = sparse.diags_array(1 / (degree + 1)) @ (links + sparse.eye_array(size))
        x, hops = self.vectors, []
        for hop in range(HOPS[-1] + 1):
            if hop in HOPS:
                hops.append(x[:count])
            x = step @ x
        stacked = np.stack(hops, axis=1, dtype=np.float32)
        return [pl.Series(NEIGHBOURHOOD, stacked), pl.Series(DEGREE, degree[:count], pl.Float64)]


@dataclass(frozen=True)
class Neighbourhoods:
    """Each node is an example. The training graph is kept, since new nodes link into it."""

    needs: dict[str, Column]
    settings: Settings
    describe: Describer
    edges_name: str
    known: Graph | None = None
    whole = True

    def graph(self, rows: pl.DataFrame, edges: pl.DataFrame) -> Graph:
        """Some nodes as a graph."""
        keys = graphs.node_keys(rows, self.settings.inputs.node or "")
        time = self.settings.split.time
        times = times_in(rows, time).to_numpy() if time else np.zeros(len(rows))
        return Graph(keys, self.describe(rows, keys), times, edges)

    def examples(self, rows: pl.DataFrame, source: Path | None) -> tuple[pl.DataFrame, Ints]:
        """An edges file beside `source` takes the place of the edges that training saw."""
        assert self.known
        node, links = self.settings.inputs.node or "", self.settings.inputs.links
        stems = (self.edges_name, *graphs.EDGES)
        file = graphs.beside(source.parent, stems) if source and not links else None
        edges = graphs.read_edges(file, self.settings) if file else self.known.edges.clear()
        edges = graphs.listed_edges(rows, node, links) if links else edges
        graph = self.known.updated(self.graph(rows, edges), keep_edges=file is None)
        made = graph.spread(len(rows), file or links)
        if source and (alone := int((made[1] == 0).sum())):
            notice(f"{alone:,} nodes have no edge. New edges go in edges.csv, beside the input.")
        return rows.with_columns(made), np.arange(len(rows))

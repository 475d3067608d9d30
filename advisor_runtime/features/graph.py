"""The nodes of a graph, each described by its own inputs and by those of the nodes around it."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from scipy.spatial import KDTree

from advisor_runtime.data.dataset import Data, Style
from advisor_runtime.io import graphs
from advisor_runtime.io.graphs import open_data
from advisor_runtime.io.tables import Table
from advisor_runtime.settings import Column, Settings, name_key
from advisor_runtime.utils.arrays import Vectors
from advisor_runtime.utils.errors import InputError

from . import table
from .inputs import Inputs
from .made_up_factors import Make
from .neighbourhoods import DEGREE, NEIGHBOURHOOD, Describer, Neighbourhoods
from .vectors import VectorEncoder

KINDS = (*table.KINDS, "text")
SAMPLE_NODE, SAMPLE_LINKS = "node", "links"


def blended(cells: pl.Series) -> Vectors:
    """One vector from all distances. Few labels cannot bear a weight for each distance."""
    return np.asarray(cells.to_numpy()[:, 1:].mean(axis=1))


def encoder(features: dict[str, Column], style: Style) -> VectorEncoder:
    """Make an unfitted encoder for a style of model. Texts come in through the neighbourhood."""
    around = [NEIGHBOURHOOD] if NEIGHBOURHOOD in features else []
    return VectorEncoder(around, blended, table.encoder(features, style), style)


def arrange(data: Data, settings: Settings, source: Path | None) -> tuple[Data, Settings]:
    """Read the edges, and give each node its neighbourhood."""
    node, links, where = settings.inputs.node, settings.inputs.links, "the sample"
    if source is None:
        node, links = node or SAMPLE_NODE, links or SAMPLE_LINKS
    if not node:
        raise InputError("Name the column that names each node, as `node` under `inputs`.")
    if taken := {NEIGHBOURHOOD, DEGREE} & data.columns.keys():
        raise InputError(f'The column name "{taken.pop()}" is reserved for graphs. Rename it.')
    if links:
        edges, where = graphs.listed_edges(data.table, node, links), links
    else:
        assert source
        file = graphs.edges_file(source, settings, data.root)
        edges, where = graphs.read_edges(file, settings), str(file)
    data = replace(data, features=[name for name in data.features if name not in (node, links)])
    inputs = settings.inputs.model_copy(update={"node": node, "links": links})
    wanted = [*data.features, node, *filter(None, [links, settings.split.time])]
    layout = Neighbourhoods(
        {name: data.columns[name] for name in wanted},
        Settings(inputs=inputs, split=settings.split, encoding=settings.encoding),
        Describer(data),
        name_key(Path(where).name.split(".")[0]),
    )
    graph = layout.graph(data.table, edges)
    note = f"Edges come from {Path(where).name}. No label travels along one."
    made = {DEGREE: Column(kind="number"), NEIGHBOURHOOD: Column(kind="array")}
    return replace(
        data,
        table=data.table.with_columns(graph.spread(len(data), where)),
        columns=data.columns | made,
        features=[*(name for name in data.features if name not in data.of_kind("text")), *made],
        left_out={n: why for n, why in data.left_out.items() if n not in (node, links)},
        notes=[*data.notes, note],
        layout=replace(layout, known=graph),
    ), settings


def files(path: Path, settings: Settings) -> list[Path]:
    """The nodes and the edges."""
    nodes = open_data(path, settings).path
    root = Path(__file__).parents[2]
    return [nodes] if settings.inputs.links else [nodes, graphs.edges_file(nodes, settings, root)]


def sample(make: Make, settings: Settings) -> Table:
    """The approach's sample, with each node linked to those most like it."""
    node, links = settings.inputs.node or SAMPLE_NODE, settings.inputs.links or SAMPLE_LINKS
    columns = {n: column for n, column in settings.columns.items() if n not in (node, links)}
    cells = make(settings.model_copy(update={"columns": columns}))
    inputs = [name for name in cells.columns if name not in settings.roles][:3]
    places = cells.select(pl.col(inputs).rank().fill_null(0)).to_numpy() if inputs else None
    nearest = KDTree(np.arange(len(cells))[:, None] if places is None else places)
    neighbours = nearest.query(nearest.data, 4)[1][:, 1:]
    cells = cells.with_columns(
        pl.Series(node, [f"n{at}" for at in range(len(cells))]),
        pl.Series(links, [" ".join(f"n{at}" for at in row) for row in neighbours]),
    )
    known = {node: Column(kind="category"), links: Column(kind="text")}
    return replace(Table.of(Path("sample"), cells), known=known)


INPUTS = Inputs("graph", KINDS, encoder, open_data, arrange, sample, files)

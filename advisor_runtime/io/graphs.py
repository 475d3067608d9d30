"""A graph as two tables: one of nodes, and one of edges."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from advisor_runtime.columns.cells import ROW, as_keys
from advisor_runtime.columns.names import hints
from advisor_runtime.settings import Column, Settings, find_columns, name_key
from advisor_runtime.utils.errors import InputError, UnclearError, listed

from .tables import Table, open_table

NODES, EDGES = ("nodes", "node", "vertices"), ("edges", "edge", "edgelist", "links")
ENDS = ("source|src|from|start|citing", "target|dst|dest|destination|to|end|cited")
HEADER = 0  # the row number of the first line, which is an edge too if it names two nodes
NO_END = "unnamed|index|edge|weight"  # saved row labels, and what describes an edge


def open_data(path: Path, settings: Settings) -> Table:
    """Open the table of nodes, or the one called nodes in a folder."""
    if path.is_dir() and not (path := beside(path, NODES) or path).is_file():
        raise InputError(f"{path} has no file called nodes, such as nodes.csv. Name the table.")
    table = open_table(path, settings)
    node = _node_column(table, settings)
    known = {node: Column(kind="category")}
    if links := settings.inputs.links:
        known[find_columns([links], table.names, "`links`")[0]] = Column(kind="text")
    return replace(table, known=known, implies={"data_kind": "graph", "node": node})


def beside(folder: Path, stems: tuple[str, ...]) -> Path | None:
    """The file in a folder that has one of some names, whatever its ending."""
    paths = sorted(folder.glob("*.*"))
    return next((path for path in paths if name_key(path.name.split(".")[0]) in stems), None)


def _node_column(table: Table, settings: Settings) -> str:
    if settings.inputs.node:
        return find_columns([settings.inputs.node], table.names, "`node`")[0]
    head = next(table.batches()).drop(ROW)
    unique = [column.name for column in head if column.n_unique() > 0.9 * len(column)]
    named = [name for name in unique if hints(name, "node|id|key|name")]
    if table.names[0] in unique and (not named or named[0] == table.names[0]):
        return table.names[0]
    if len(named) != 1:
        raise UnclearError("It is unclear which column names each node.", "node", named or unique)
    return named[0]


def edges_file(nodes: Path, settings: Settings, root: Path) -> Path:
    """The file that the settings name, or else the one called edges beside the nodes."""
    if settings.inputs.edges:
        return root / Path(settings.inputs.edges).expanduser()
    if found := beside(nodes.parent, EDGES):
        return found
    raise InputError(
        f"There is no file called edges, such as edges.csv, beside {nodes}. Give its path as "
        "`edges`, or name a column that lists each node's neighbours as `links`."
    )


def read_edges(path: Path, settings: Settings) -> pl.DataFrame:
    """The columns `ROW`, source and target. Any other, such as a weight, is not used."""
    table = open_table(path, Settings(encoding=settings.encoding, header=True))
    if len(table.names) < 2:
        raise InputError(
            f"{path} needs two columns with a node in each, parted by commas or tabs and not by "
            "spaces, under a header such as source,target."
        )
    named = [next((name for name in table.names if hints(name, words)), "") for words in ENDS]
    others = sorted(table.names, key=lambda name: hints(name, NO_END))
    source, target = named if all(named) and named[0] != named[1] else others[:2]
    ends = {"source": pl.col(source).cast(pl.String), "target": pl.col(target).cast(pl.String)}
    edges = table.whole().select(ROW, **ends)
    header = edges.head(1).with_columns(
        pl.lit(HEADER).alias(ROW), source=pl.lit(source), target=pl.lit(target)
    )
    return pl.concat([header, edges], how="vertical_relaxed")


def listed_edges(rows: pl.DataFrame, node: str, links: str) -> pl.DataFrame:
    """The same, from a column that lists each node's neighbours."""
    neighbours = pl.col(links).cast(pl.String).str.extract_all(r"[^\s,;|\[\]'\"]+")
    pairs = rows.select(ROW, source=pl.col(node), target=neighbours).explode("target")
    return pairs.drop_nulls("target")


def node_keys(rows: pl.DataFrame, node: str) -> pl.Series:
    """The nodes' names, each of which must be there once."""
    keys = as_keys(rows[node])
    if keys.is_duplicated().any():  # ids such as aB3 and Ab3 differ only in case
        keys = as_keys(rows[node], cased=True)
    if len(at := rows[ROW].filter(keys.is_null())):
        raise InputError(f"{node} is blank in row {listed(at, 5)}. Give every node a name.")
    if len(repeated := keys.filter(keys.is_duplicated())):
        twice = rows.filter(keys == repeated[0])
        raise InputError(
            f'{node} is "{twice[node][0]}" in rows {listed(twice[ROW], 5)}. Keep one row a node.'
        )
    return keys


def positions(edges: pl.DataFrame, keys: pl.Series, where: object) -> pl.DataFrame:
    """Turn the ends of each edge into positions among the nodes."""
    places = pl.int_range(len(keys), eager=True)
    cased = not keys.equals(as_keys(keys))
    found = pl.DataFrame(
        as_keys(edges[end], cased).replace_strict(keys, places, default=None)
        for end in ("source", "target")
    )
    real = (edges[ROW] != HEADER) | (found["source"].is_not_null() & found["target"].is_not_null())
    edges, found = edges.filter(real), found.filter(real)
    for end in found:
        if len(strays := edges.filter(end.is_null())):
            shown = (
                f'"{name or ""}" (row {row})' for row, name in strays[ROW, end.name].iter_rows()
            )
            raise InputError(
                f"In {where}, an edge leads to a node that the table of nodes lacks: "
                f"{listed(shown, 3)}. Add the node, or remove the edge."
            )
    return found

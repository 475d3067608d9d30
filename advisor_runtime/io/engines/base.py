"""What every engine gives. Each use opens its own connection, so none is left open or pickled."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

import polars as pl

from advisor_runtime.utils.errors import InputError

WAIT_SECONDS = 5  # for a server to answer, or a lock to be released


class Field(NamedTuple):
    """A column, with its type as the engine names it."""

    name: str
    type: str
    binary: bool


class Link(NamedTuple):
    """A foreign key of one column. Without `target` it refers to the parent's primary key."""

    column: str
    parent: str
    target: str | None


@dataclass
class Relation:
    """A table or a view. `sql` is its name as a query must write it."""

    name: str
    sql: str
    fields: list[Field] = field(default_factory=list)
    key: str | None = None
    links: list[Link] = field(default_factory=list)
    fault: str | None = None  # why it cannot be read


class Engine(Protocol):
    """A database that is only ever read."""

    def relations(self) -> list[Relation]:
        """List the tables and views, without reading their rows."""

    def rows(self, relation: Relation, fields: list[Field], size: int) -> Iterator[pl.DataFrame]:
        """Yield batches of about `size` rows, all of one schema, with binary cells in hex."""


@dataclass(frozen=True)
class File:
    """A database in a file. Messages call it `shown`, since its path may come from a URL."""

    path: Path
    shown: str

    def cause(self, error: Exception) -> str:
        """What a driver said, without the path."""
        return first_line(error).replace(str(self.path), self.shown)

    def locked(self) -> InputError:
        return InputError(
            f"{self.shown} is locked by a program that has it open for writing. "
            "Close that program or let it finish, or use a copy of the file."
        )

    def damaged(self) -> InputError:
        return InputError(
            f"{self.shown} is damaged or incomplete. Copy it again while nothing writes to it, "
            "or restore it from a backup."
        )


def unreadable(shown: str, table: str | None, cause: str) -> InputError:
    """The error for a fault that only the engine can describe."""
    if table is None:
        return InputError(f"Cannot read {shown}: {cause}. Check that its own client can open it.")
    return InputError(
        f'Cannot read "{table}" in {shown}: {cause}. Repair it there, and run this again.'
    )


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".!")


def quoted(*names: str) -> str:
    """Write a name so that SQL takes it as a name, whatever it holds.

    >>> print(quoted("shop", 'a "b"; c'))
    "shop"."a ""b""; c"
    """
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def select(cells: list[str], relation: Relation) -> str:
    """A query of expressions over the alias `t`. Its columns are named by position."""
    columns = ", ".join(f"{cell} AS c{at}" for at, cell in enumerate(cells))
    return f"SELECT {columns} FROM {relation.sql} AS t"

"""Record linkage: finding the rows that were asked for in a file that has changed since."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from .ledger import Ledger, Snapshot, row_ids

MAX_BLOCKS = 16  # a wider table's columns are left out several at a time
MAX_RISK = 0.01  # that a new row looks like a deleted one by chance
TEXT_END = 24  # characters
LOCKS = 8
BY_ID = ("id", "id and next")
Places = dict[str, int]  # the position of the row that each id belongs to


@dataclass(frozen=True)
class View:
    """What is left of each row when a part that may have changed is left out."""

    name: str
    texts: pl.Series
    salted: pl.Series  # where so little is left that a plain hash could be guessed
    anonymous: bool = False  # the identifier is among what is left out

    @cached_property
    def around(self) -> pl.Series:
        """With two rows on each side, which tells twins apart unless sorting joined them."""
        rows = [self.texts.shift(by).fill_null("").alias(str(by)) for by in range(-2, 3)]
        text, windows = pl.col("text"), _joined(pl.DataFrame(rows)).to_frame("text")
        copy = pl.format("{}\n{} of {}", text, text.cum_count().over(text), pl.len().over(text))
        joined = windows.select(copy).to_series()
        together = (rows[2] == rows[1]) | (rows[2] == rows[3])
        joined = joined.set(self.texts.is_null(), None)
        return joined.set(together, None) if together.sum() > len(joined) / 2 else joined

    def hashes(self, rows: list[int], salt: int, around: bool) -> list[str | None]:
        """A hash for each of some rows, if no other row has the same."""
        texts = self.around if around else self.texts
        alone = texts.set(texts.is_duplicated(), None).gather(rows)
        return [
            None if text is None else _hash(f"{self.name}\n{salt if salted else 0}\n{text}")[:12]
            for text, salted in zip(alone, self.salted.gather(rows), strict=True)
        ]


@dataclass
class Matcher:
    """The rows of today's file. `cells` holds the columns that ids are made from, as keys."""

    cells: pl.DataFrame
    identifier: str | None
    texts: list[str]  # the columns of prose

    @cached_property
    def own_ids(self) -> pl.Series:
        """The id that each row's cells give it."""
        return row_ids(self.cells)

    def unchanged(self, ledger: Ledger, reread: Iterable[tuple[str, str]] = ()) -> Places:
        """The rows that are as they were when last seen, or when they were asked for."""
        asked, last = ledger.asked(), ledger.last_seen
        wanted = [*((key, marks[0]) for key, marks in last.items()), *((key, key) for key in asked)]
        wanted += reread
        rows = self.own_ids.is_in([own for _, own in wanted]).arg_true()
        at = dict(zip(self.own_ids.gather(rows), rows, strict=True))
        places: Places = {}
        known = set(asked)
        for key, own in wanted:
            if key in known and key not in places and own in at:
                places[key] = at.pop(own)
        return places

    def follow(self, ledger: Ledger, reread: Iterable[tuple[str, str]]) -> Places:
        """Those, and the rows that have changed where only one row can be meant.

        `reread` pairs an id with the one that its row in a batch file would get today.
        """
        if len(places := self.unchanged(ledger)) < len(ledger.asked()):
            places = self.unchanged(ledger, reread)
        if not ledger.snapshots or places.keys() >= set(ledger.snapshots[-1].order):
            return places
        then, salt = ledger.snapshots[-1], self._salt(ledger, places)
        exact, renumbered = dict(places), False
        for view in self._views():
            # A row number passes to the next row when one is deleted.
            if (renumbered and view.name in BY_ID) or (view.name == "id" and _counts(view.texts)):
                continue
            found = self._look_up(view, ledger, salt, exact)
            new = {key: at for key, at in found.items() if key not in exact}
            if view.anonymous:  # another identifier is another row, unless most have changed
                if len(new) < max(2, len(set(then.order) - exact.keys()) / 2):
                    continue
                renumbered = True
            if len(new) > 1 and any(exact.get(key, at) != at for key, at in found.items()):
                # A recoded column has given rows the very cells that their twins had.
                return found
            if view.name in BY_ID or len(new) > len(then.order) / 2:
                places = _merged(places, new)
            else:
                places = _merged(places, _in_order(new, exact, then.order))
        return places

    def ids(self, ledger: Ledger, places: Places) -> pl.Series:
        """A row keeps the id that it was asked for by, and no other row may take that."""
        ids, asked = self.own_ids.clone(), ledger.asked()
        while (taken := ids.is_in(asked).arg_true()).len():
            ids = ids.scatter(taken, [f"r{_hash(key)[:14]}" for key in ids.gather(taken)])
        return ids.scatter(list(places.values()), list(places)) if places else ids

    def remember(self, ledger: Ledger, places: Places) -> None:
        """Save how the rows look now, so that the next change is measured from here."""
        if not places:
            return
        order = sorted(places, key=places.__getitem__)
        rows, salt = [places[key] for key in order], self._salt(ledger, places)
        columns = [self.own_ids.gather(rows).to_list()]
        for view in self._views():
            alone = view.hashes(rows, salt, around=False)
            if None in alone:
                among = view.hashes(rows, salt, around=True)
                alone = [a or b for a, b in zip(alone, among, strict=True)]
            columns.append(alone)
        last = ledger.last_seen
        marks = {key: list(filter(None, row)) for key, *row in zip(order, *columns, strict=True)}
        changed = {key: " ".join(row) for key, row in marks.items() if row != last.get(key)}
        longest = sorted(self._whole_rows(rows), key=len)[-LOCKS:]
        locks = dict(_lock(secret, salt) for secret in [*longest, *self._whole_columns])
        now = Snapshot(rows=len(self.cells), order=order, locks=locks, marks=changed)
        if not ledger.snapshots or now != ledger.snapshots[-1].model_copy(update={"marks": {}}):
            ledger.add_snapshot(now)

    def _views(self) -> Iterator[View]:
        cells, key = self.cells, self.identifier
        always = pl.repeat(True, len(cells), eager=True)
        varied = [column.name for column in cells if column.n_unique() > 1]
        for block in np.array_split(cells.columns, min(cells.width, MAX_BLOCKS)):
            if rest := [name for name in varied if name not in block]:
                filled = cells.select(pl.sum_horizontal(cells[name] != "" for name in rest))
                texts = _joined(cells.drop(*block))
                yield View(f"without {block[0]}", texts, filled.to_series() < 2, key in block)
        if key:
            after = _joined(cells).shift(-1)
            yield View("id and next", cells[key] + "\n" + after, always)
            yield View("id", cells[key].replace("", None), always)
        for name in self.texts:
            ends = {"start": cells[name].str.head(TEXT_END), "end": cells[name].str.tail(TEXT_END)}
            for side, end in ends.items():
                texts = _joined(cells.with_columns(end))
                yield View(f"{side} of {name}", texts.set(texts.is_duplicated(), None), always)

    def _look_up(self, view: View, ledger: Ledger, salt: int, exact: Places) -> Places:
        then, last = ledger.snapshots[-1], ledger.last_seen
        owners = {mark: key for key in then.order for mark in last.get(key, [])[1:]}
        rows = list(range(len(self.cells)))
        marks = view.hashes(rows, salt, around=False)
        alone, placed = (
            {owners[mark]: at for at, mark in enumerate(each) if mark in owners}
            for each in (marks, view.hashes(rows, salt, around=True))
        )
        both = _merged(placed, alone)
        kept = [both[key] for key in then.order if key in both]
        # Neighbours say nothing in a file that has been put in another order.
        found = both if kept == sorted(kept) and len(kept) > len(then.order) / 2 else alone
        # The rows that were asked for are a sample, which shows how much of the file is new.
        gone = len(set(then.order) - {*exact, *found}) / len(then.order)
        twins = marks.count(None) / len(rows)
        if len(found.keys() - exact.keys()) > len(then.order) / 2:
            gone = max(gone - twins, 0)  # a recoded column hides twins, but they are not new
        new = max(len(rows) - then.rows * (1 - gone), 1)
        if twins * new / len(rows) < MAX_RISK:
            return found
        return placed if found is both else {}

    def _salt(self, ledger: Ledger, places: Places) -> int:
        """A random number that is saved only locked, so that it takes the data to learn it."""
        locks = ledger.snapshots[-1].locks if ledger.snapshots else {}
        for secret in [*self._whole_rows(list(places.values())), *self._whole_columns]:
            name, pad = _lock(secret, 0)
            if name in locks:
                return int(locks[name], 16) ^ int(pad, 16)
        return secrets.randbits(128)

    def _whole_rows(self, rows: list[int]) -> list[str]:
        return _joined(self.cells[rows]).to_list() if rows else []

    @cached_property
    def _whole_columns(self) -> list[str]:
        """These open a lock when another column is recoded, and so no row is as it was."""
        varied = [c for c in self.cells if c.name != self.identifier and c.n_unique() > len(c) / 2]
        return [_hash("\n".join(column.sort())) for column in varied[:LOCKS]]


def _in_order(found: Places, exact: Places, order: list[str]) -> Places:
    """If the file has kept its order, a corrected row is where it was. One elsewhere is new."""
    kept = [exact[key] for key in order if key in exact]
    if kept != sorted(kept):
        return found
    ranks = dict(zip(order, np.cumsum([key in exact for key in order]), strict=True))
    return {key: at for key, at in found.items() if np.searchsorted(kept, at) == ranks[key]}


def _counts(keys: pl.Series) -> bool:
    return (keys.cast(pl.Int64, strict=False).diff() == 1).sum() == len(keys) - 1


def _merged(first: Places, second: Places) -> Places:
    taken = set(first.values())
    return {key: at for key, at in second.items() if at not in taken} | first


def _lock(secret: str, salt: int) -> tuple[str, str]:
    digest = _hash(f"lock\n{secret}")
    return digest[:12], f"{int(digest[32:], 16) ^ salt:x}"


def _joined(cells: pl.DataFrame) -> pl.Series:
    return cells.select(pl.concat_str(pl.all(), separator="\n")).to_series()


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()

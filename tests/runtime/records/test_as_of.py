"""Features as of a moment equal a plain recount, and no later record can change them."""

import numpy as np
import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from advisor_runtime.io.tables import Table
from advisor_runtime.records import history
from advisor_runtime.records import windows as w
from advisor_runtime.records.keys import KeyColumn, hashed
from advisor_runtime.records.raw import RawRecords
from advisor_runtime.records.sources import Source
from advisor_runtime.settings import Settings
from helpers import ROOT
from shop import day

NUMBERS = [w.count, w.last, w.total, w.mean, w.lowest, w.highest, w.trend]
COLUMNS = {"who": "category", "on": "date", "closed": "date", "x": "number", "kind": "category"}
AMOUNT = st.none() | st.floats(-1e6, 1e6).map(lambda x: round(x, 2))
ROWS = st.lists(
    st.tuples(st.sampled_from("abc"), st.integers(0, 40), AMOUNT, st.sampled_from("pq")),
    min_size=1,
    max_size=40,
)
QUICKLY = settings(
    max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


def features(rows, moment, open_for=None, **setup):
    who, on, x, kind = zip(*rows, strict=True)
    cells = {"who": who, "on": day(on), "closed": day(np.add(on, open_for or 0)), "kind": kind}
    cells = pl.DataFrame(cells | {"x": pl.Series(x, dtype=pl.Float64)}).cast(pl.String)
    table = {"time": "on", "end": "closed" if open_for else None, "features": ["x", "kind"]}
    table["columns"] = {name: {"kind": kind} for name, kind in COLUMNS.items()}
    records = {"entity": "who", "tables": {"log": table}} | setup
    raw = RawRecords(Source(ROOT, {"log": Table.of(ROOT, cells)}), Settings(records=records))
    known = history.replace(raw.records, vocabulary={"log": {"kind": ["p"]}})
    examples = pl.DataFrame({"who": list("bazc"), "moment": day([moment] * 4).cast(pl.Datetime)})
    return known.as_of(
        examples,
        records={w.count: [7, w.EVER], w.recency: [w.EVER], w.age: [w.EVER]},
        numbers={aggregate: [7, w.EVER] for aggregate in NUMBERS},
        kinds={w.count: [7], w.share: [w.EVER]},
        max_kinds=5,
    )


@QUICKLY
@given(ROWS, ROWS, ROWS, st.integers(1, 30), st.sampled_from([None, 3]))
def test_adding_changing_or_deleting_later_records_changes_no_feature(
    rows, some, others, moment, open_for
):
    past = [("a", 0, 1.0, "p"), *((who, on % moment, x, kind) for who, on, x, kind in rows)]
    expected = features(past, moment, open_for)
    for later in (some, others):
        later = [(who, moment + on, x, kind) for who, on, x, kind in later]
        assert_frame_equal(features([*later, *past], moment, open_for), expected, check_exact=True)


@QUICKLY
@given(ROWS, st.integers(1, 45))
def test_each_aggregate_equals_a_plain_recount(rows, moment):
    found = features(rows, moment).row(1, named=True)
    own = sorted((row for row in rows if row[0] == "a" and row[1] < moment), key=lambda row: row[1])
    week = [(on, x) for _, on, x, _ in own if on >= moment - 7 and x is not None]
    on, x = zip(*week, strict=True) if week else ((), ())
    expected = {
        "count of records": len(own),
        "days since last record": moment - own[-1][1] if own else None,
        "share of kind = p": np.mean([row[3] == "p" for row in own]) if own else None,
        "count of x, last 7 days": len(x),
        "total x, last 7 days": sum(x),
        "last x, last 7 days": x[-1] if x else None,
        "mean x, last 7 days": np.mean(x) if x else None,
        "lowest x, last 7 days": min(x, default=None),
        "highest x, last 7 days": max(x, default=None),
        "trend of x, last 7 days": np.polyfit(on, x, 1)[0] if len(set(on)) > 1 else None,
    }
    assert {name: found[f"log: {name}"] for name in expected} == pytest.approx(expected, abs=1e-4)


def test_summarising_in_parts_gives_the_same(monkeypatch):
    rows = [("abc"[at % 3], at, float(at), "p") for at in range(30)]
    whole = features(rows, 20)
    for size in (1, 8, 25):
        monkeypatch.setattr(history, "PART_ROWS", size)
        assert_frame_equal(features(rows, 20), whole, check_exact=True)


@pytest.mark.parametrize(
    ("options", "count", "last"),
    [
        ({}, 2, 9),
        ({"on_the_moment": "known"}, 3, 10),
        ({"delay": 2}, 1, 5),
        ({"open_for": 3}, 2, 5),
    ],
)
def test_when_a_record_and_its_values_become_known(options, count, last):
    found = features([("a", on, float(on), "p") for on in (5, 9, 10)], 10, **options)
    assert (found["log: count of records"][1], found["log: last x"][1]) == (count, last)


def test_a_key_is_the_same_in_whichever_batch_it_comes():
    batches = [["7", "007", None], ["C1 ", "7.0", None, "n/a", "aB1"], ["c1", "Ab1", "7"]]
    batches = [pl.Series("who", cells) for cells in batches]
    assert KeyColumn(batches).hashed().equals(hashed(pl.concat(batches)), check_names=True)
    assert KeyColumn(batches[:1]).hashed().to_list() == [7, 7, None]

"""Windows of readings: what they hold, and what they never cross."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor_runtime.features.window_statistics import summaries
from advisor_runtime.features.windows import PADDING, tiles
from advisor_runtime.utils.errors import InputError
from helpers import Generated, advisor, write
from tables import plain

pytestmark = pytest.mark.slow

SIGNAL = {"data_kind": "signal", "target": "state", "network": "none"}


def recordings(subjects=24, length=96, seed=0, uneven=False):
    """Each subject hums slowly, then quickly, or the other way round. No reading alone tells."""
    rng, parts = np.random.default_rng(seed), []
    for subject in range(subjects):
        times = np.cumsum(rng.uniform(0.3, 1.7, length) if uneven else np.ones(length))
        quick = (np.arange(length) < length // 2) == (subject % 2 == 0)
        wave = np.sin(times * np.where(quick, 1.2, 0.4) + rng.uniform(0, 6))
        columns = {"t": times.round(2), "x": (wave + rng.normal(0, 0.2, length)).round(3)}
        state = np.where(quick, "quick", "slow")
        parts.append(pl.DataFrame({"who": f"s{subject}", **columns, "state": state}))
    return pl.concat(parts)


@given(st.lists(st.integers(1, 30), min_size=1, max_size=8), st.integers(2, 12), st.integers(0, 9))
def test_windows_hold_their_rows_cross_no_recording_and_do_not_overlap(lengths, window, seed):
    places = np.random.default_rng(seed).permutation(sum(lengths))
    recording = np.empty(sum(lengths), dtype=int)
    recording[places] = np.repeat(np.arange(len(lengths)), lengths)
    grid, owners, apart = tiles(places, np.cumsum(lengths), window)
    assert all(row in grid[owner] for row, owner in enumerate(owners))
    assert all(len(set(recording[rows[rows != PADDING]])) == 1 for rows in grid)
    used = grid[apart][grid[apart] != PADDING]
    assert len(used) == len(set(used))
    assert set(grid[apart][:, -1]) >= set(places[np.cumsum(lengths) - 1])


@pytest.mark.parametrize("uneven", [False, True])
def test_a_rhythm_is_learned_on_new_subjects_whatever_the_order_of_the_rows(uneven):
    project = Generated.new(recordings(uneven=uneven), group="who", time="t", **SIGNAL)
    results = project.train()
    assert results["metrics"]["roc_auc"]["value"] > 0.95
    assert results["facts"]["tested_on"] == "rows with new values of who"
    new = recordings(2, seed=1, uneven=uneven).sample(fraction=1, shuffle=True, seed=0)
    scored = project.predict(new)
    assert scored["t"].equals(new["t"])
    assert (scored["prediction"] == new["state"]).mean() > 0.9


def test_subjects_and_the_clock_are_found_when_nobody_names_them():
    project = Generated.new(recordings().rename({"who": "subject"}), **SIGNAL).project()
    data, settings = project.load(project.data_path)
    assert (settings.split.group, data.layout.order) == (["subject"], "t")
    assert not any(name.startswith("t ") for name in data.features)


def test_one_long_recording_is_tested_on_its_later_part():
    results = Generated.new(recordings().drop("who", "t"), **SIGNAL).train()
    assert "later reading number" in results["facts"]["tested_on"]
    assert {c["id"]: c["status"] for c in results["checks"]}["split-disjoint"] == "pass"


def test_a_clock_that_starts_again_asks_for_the_recording():
    table = recordings().with_columns(who=pl.col("who").str.tail(1))
    said = Generated.new(table, group="who", time="t", **SIGNAL).run("train", code=2).said
    assert "t starts again within one who" in said
    assert "`series`" in said


def test_sequences_of_events_of_any_length_are_one_example_each():
    rng, parts = np.random.default_rng(0), []
    for visit in range(80):
        left = visit % 2 == 0
        clicks = rng.choice(
            ["view", "help", "buy"],
            rng.integers(3, 15),
            p=[0.5, *[0.45, 0.05][:: 1 if left else -1]],
        )
        parts.append(pl.DataFrame({"visit": visit, "click": clicks, "state": str(left)}))
    results = Generated.new(pl.concat(parts), series="visit", **SIGNAL).train()
    assert results["facts"]["rows_used"] == 80
    assert results["metrics"]["roc_auc"]["value"] > 0.9


def test_a_recording_may_lie_across_numbered_columns():
    halves = recordings(40).group_by("who", "state", maintain_order=True).agg("x")
    wide = pl.DataFrame(np.array(halves["x"].to_list()), schema=[f"x{n}" for n in range(48)])
    results = Generated.new(wide.with_columns(halves["state"]), **SIGNAL).train()
    assert results["metrics"]["roc_auc"]["value"] > 0.95


def test_the_rhythm_of_uneven_readings_is_that_of_time_and_not_of_rows():
    times = np.sort(np.r_[np.linspace(0, 16, 96), np.linspace(16.1, 127, 32 + 96)])[None]
    found = summaries("x", np.sin(2 * np.pi * times / 16), times)["x (main frequency)"][0]
    assert found == pytest.approx(127 / 16 / times.size, rel=0.1)


def test_readings_given_as_a_plain_table_are_pointed_out():
    steps = np.arange(600)
    smooth = plain(600).with_columns(a=np.sin(steps / 9), b=np.cos(steps / 7))
    for table, expected in ((smooth, True), (plain(600), False), (plain(600).sort("a"), False)):
        said = advisor("advise", "--data", write("data.csv", table), target="y").said
        assert ("data_kind: signal" in said) == expected


def loaded(table, **answers):
    project = Generated.new(table, **SIGNAL | answers).project()
    return project.load(project.data_path)


def test_a_few_subjects_who_take_turns_are_kept_apart_in_windows_and_in_the_split():
    table = recordings().with_columns(subject=pl.col("who").str.slice(1).cast(int) % 4)
    table = table.with_columns(t=pl.int_range(pl.len()).over("subject")).drop("who").sort("t")
    data, settings = loaded(table)
    assert settings.split.group == data.layout.keys == ["subject"]


def test_numbered_sensors_are_channels_and_not_steps():
    table = recordings().with_columns((pl.col("x") + n).alias(f"sensor_{n}") for n in range(12))
    assert "sensor_3 (spread)" in loaded(table, group="who")[0].features


def test_a_request_must_hold_enough_readings():
    data, _ = loaded(recordings(), group="who")
    with pytest.raises(InputError, match="too few readings"):
        data.layout.examples(data.table.head(1), None)

"""Leaks of each shape are left out together, and honest columns that look like them are kept."""

from datetime import date

import numpy as np
import polars as pl
import pytest

from helpers import advisor, write

ROWS = 1_500
START = pl.lit(date(2023, 1, 1))


def people(rng, rows=ROWS):
    """Honest columns, and a yes that they foretell moderately."""
    age, bmi, noise = rng.normal(size=(3, rows))
    yes = rng.random(rows) < 1 / (1 + np.exp(1.6 - 0.8 * age - 0.4 * bmi))
    columns = {"age": (55 + 12 * age).round(), "bmi": (27 + 3 * bmi).round(1), "x": noise.round(2)}
    return pl.DataFrame(columns | {"town": rng.choice(list("abc"), rows)}), yes


def any_of_some_flags(rng, table, yes):
    kind = np.where(yes, rng.choice(4, ROWS, p=[0.5, 0.3, 0.15, 0.05]), -1)
    return {"y": yes} | {f"k{at}": 1 * (kind == at) for at in range(4)}


def later_outcome_that_includes_it(rng, table, yes):
    return {"y": yes, "k": 1 * (yes | (rng.random(ROWS) < 0.45))}


def one_level_of_a_scale(rng, table, yes):
    return {
        "y": yes,
        "k": np.where(yes & (rng.random(ROWS) < 0.6), 4, rng.choice([0, 1, 2, 3, 5, 6], ROWS)),
    }


def threshold_on_a_difference(rng, table, yes):
    ours, theirs = rng.poisson(70, (2, ROWS))
    return {"y": ours > theirs, "k1": ours, "k2": theirs}


def threshold_on_one_column(rng, table, yes):
    grams = (3_000 + 10 * table["age"] + 600 * rng.normal(size=ROWS)).round()
    return {"y": grams < 3_000, "k": grams}


def recodings_of_an_amount(rng, table, yes):
    cost = np.where(yes, 0, rng.lognormal(5 + table["bmi"] / 20)).round(2)
    logs = np.log(np.where(yes, np.nan, cost))
    return {
        "y": cost,
        "k1": pl.Series(logs).fill_nan(None),
        "k2": 1 * yes,
        "k3": np.digitize(cost, [400, 900]),
    }


def parts_of_a_count(rng, table, yes):
    total = rng.poisson(rng.lognormal(1.5 + table["bmi"] / 50))
    return {"y": total, "k1": rng.binomial(total, 0.5), "k2": rng.binomial(total, 0.3)}


def change_from_an_honest_baseline(rng, table, yes):
    after = (table["bmi"] + 1.5 * rng.normal(size=ROWS)).round(1)
    return {"y": after, "k": (100 * (after / table["bmi"] - 1)).round(3)}


def rate_over_an_honest_population(rng, table, yes):
    size = rng.lognormal(9, 1, ROWS).round()
    cases = rng.binomial(size.astype(int), rng.uniform(0.05, 0.1, ROWS))
    return {"y": 100 * cases / size, "k": cases, "size": size}


def date_that_the_outcome_sets(rng, table, yes):
    day, nights = rng.integers(700, size=ROWS), rng.integers(1, 8, ROWS)
    last = day + np.where(yes, -rng.integers(90, size=ROWS), nights)
    dates = {"arrival": day, "k status": last}
    return {"y": yes} | {n: START + pl.duration(days=pl.Series(d)) for n, d in dates.items()}


def copy_for_one_outcome(rng, table, yes):
    due = rng.lognormal(6, 1, ROWS).round(2)
    return {"y": yes, "due": due, "k": np.where(yes, due * rng.uniform(0, 0.5, ROWS), due).round(2)}


def left_out(table, target="y", **answers):
    spec = advisor("advise", "--json", "--data", write("t.csv", table), target=target, **answers)
    return spec.json["setup"]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "shape",
    [
        any_of_some_flags,
        later_outcome_that_includes_it,
        one_level_of_a_scale,
        threshold_on_a_difference,
        threshold_on_one_column,
        recodings_of_an_amount,
        parts_of_a_count,
        change_from_an_honest_baseline,
        rate_over_an_honest_population,
        date_that_the_outcome_sets,
        copy_for_one_outcome,
    ],
)
def test_every_leak_goes_and_nothing_else(shape, seed):
    table, yes = people(rng := np.random.default_rng(seed))
    table = table.with_columns(**shape(rng, table, yes))
    setup = left_out(table)
    assert set(setup["left_out"]) == {name for name in table.columns if name.startswith("k")}
    assert not str(setup["split"].get("time")).startswith("k")


def followed(rng):
    table, _ = people(rng)
    death, relapse, seen = rng.exponential([[900], [700], [800]], (3, ROWS)).round() + 1
    end = np.minimum(death, seen)
    graft = pl.Series(rng.exponential(300, ROWS).round())
    return table.with_columns(
        dead=1 * (death <= seen),
        futime=end,
        second=np.minimum(relapse, end),
        flag=1 * (relapse < end),
        graft_days=pl.when(graft < end).then(graft),
        months_since_diagnosis=rng.integers(1, 90, ROWS),
    )


def test_a_follow_up_time_takes_the_later_events_with_it_and_survival_is_offered():
    table = followed(np.random.default_rng(0))
    assert set(left_out(table, "dead")["left_out"]) == {"futime", "second", "flag", "graft_days"}
    said = advisor("inspect", "t.csv", target="dead").said
    assert "set output: time_to_event, target: futime and event: dead" in said


@pytest.mark.parametrize(
    ("name", "target", "cells"),
    [
        ("duration", "failed", [6, 12, 12, 18, 24, 24, 36, 48]),
        ("length_of_stay", "readmitted", range(1, 30)),
        ("tenure", "churned", range(72)),
        ("month", "event", range(1, 13)),
    ],
)
def test_a_time_that_is_known_beforehand_is_kept(name, target, cells):
    table, yes = people(rng := np.random.default_rng(0))
    table = table.with_columns(**{name: rng.choice(cells, ROWS), target: yes})
    assert left_out(table, target)["left_out"] == {}


def test_a_rule_on_designed_factors_and_a_table_of_strong_traits_are_kept():
    rng = np.random.default_rng(0)
    grid = pl.DataFrame(np.indices((3, 3, 4, 4, 4)).reshape(5, -1).T)
    accepted = (pl.nth(0) > 0) & (pl.nth(1) > 0) & (pl.sum_horizontal(pl.nth(2, 3, 4)) > 4)
    assert left_out(grid.with_columns(y=accepted))["left_out"] == {}
    kind = rng.integers(2, size=600)
    traits = {f"t{at}": kind * (rng.random(600) < 0.6) for at in range(8)}
    assert left_out(pl.DataFrame(traits | {"y": kind}))["left_out"] == {}


def test_an_excluded_date_never_becomes_the_split():
    table, yes = people(rng := np.random.default_rng(0))
    day = pl.Series(rng.integers(700, size=ROWS) + 200 * yes)
    table = table.with_columns(y=yes, seen=START + pl.duration(days=day))
    assert left_out(table)["split"]["time"] == "seen"
    assert "time" not in left_out(table, exclude="seen")["split"]


def test_the_split_is_by_the_person_and_not_by_the_stay_or_the_hospital():
    table, yes = people(rng := np.random.default_rng(0), 1_200)
    person = np.sort(rng.integers(500, size=1_200))
    stays = table[person].with_columns(
        x=rng.normal(size=1_200), y=yes, stay_id=rng.permutation(1_200), person_id=person
    )
    rows = stays[np.repeat(np.arange(1_200), rng.integers(1, 4, 1_200))]
    rows = rows.with_columns(z=rng.normal(size=len(rows)), hospital_id=pl.col("person_id") // 12)
    setup = left_out(rows)
    assert setup["split"]["group"] == ["person_id"]
    assert "stay_id" in setup["left_out"]


def test_known_in_time_restores_a_leak_and_nothing_else():
    table, yes = people(rng := np.random.default_rng(0))
    emails = pl.Series([f"p{at}@example.org" for at in range(ROWS)])
    table = table.with_columns(y=yes, k=yes + 0.1 * rng.normal(size=ROWS), email=emails)
    assert left_out(table, known_in_time="K, email")["left_out"] == {"email": "personal data"}

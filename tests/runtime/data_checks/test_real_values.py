"""Values and columns that only look like codes for missing, identifiers or personal data."""

import numpy as np
import polars as pl
import pytest

from helpers import advisor, write
from reading import inspected, kinds, planned, predicted, scored, trained

ROWS = 240


@pytest.fixture
def rng():
    return np.random.default_rng(11)


def table(rng, **columns):
    x = rng.normal(size=ROWS).round(2)
    return pl.DataFrame({"x": x, "y": (x + rng.logistic(size=ROWS) > 0).astype(int)} | columns)


def sometimes(rng, value, others, share=0.12):
    return np.where(rng.random(ROWS) < share, value, others)


def blanked(rows):
    return {name: c["blanks"] for name, c in planned(rows)["columns"].items() if "blanks" in c}


def test_values_that_may_be_real_are_not_blanked(rng):
    rows = table(
        rng,
        storey=rng.integers(-1, 14, ROWS),
        outside_temp=sometimes(rng, -1, rng.integers(0, 25, ROWS)),
        dew_point=rng.integers(-1, 19, ROWS),
        fee=rng.choice([5, 12, 19, 29, 99], ROWS),
        hours_worked=sometimes(rng, 0, rng.integers(28, 50, ROWS)),
        overtime=sometimes(rng, 0, rng.integers(28, 50, ROWS)),
        pain=sometimes(rng, 0, rng.integers(5, 11, ROWS)),
        mood=sometimes(rng, 0, rng.uniform(5, 10, ROWS).round(1)),
        percentile=sometimes(rng, 99, rng.integers(1, 80, ROWS)),
    )
    assert blanked(rows) == {}


def test_values_that_cannot_be_real_are_blanked(rng):
    rows = table(
        rng,
        serum_cholesterol=sometimes(rng, 0, rng.normal(220, 35, ROWS).round()),
        age=sometimes(rng, -1, rng.integers(18, 90, ROWS)),
        children=sometimes(rng, 99, rng.integers(0, 6, ROWS)),
        depth=sometimes(rng, -9999, rng.normal(40, 9, ROWS).round(1)),
    )
    expected = {"serum_cholesterol": [0], "age": [-1], "children": [99], "depth": [-9999]}
    assert blanked(rows) == expected


def test_a_kept_zero_is_told_from_a_blank_and_a_blanked_one_is_not(rng):
    hours = sometimes(rng, 0, rng.integers(28, 50, ROWS))
    chol = sometimes(rng, 0, rng.normal(220, 35, ROWS).round())
    y = (2 * hours + rng.normal(0, 15, ROWS)).round(2)
    project = trained(pl.DataFrame({"shift_hours": hours, "chol": chol, "y": y}))
    new = pl.DataFrame({"shift_hours": [0, 40, 40], "chol": [200, 0, None]})
    idle, zero, blank = predicted(project, new)
    assert (idle, zero) == pytest.approx((0, 80), abs=8)
    assert zero == blank


def test_a_price_of_99_in_the_target_is_a_label(rng):
    seats = rng.integers(1, 6, ROWS)
    rows = pl.DataFrame({"seats": seats, "fee": np.array([0, 7, 12, 15, 24, 99])[seats]})
    project = trained(rows.with_columns(x=rng.normal(size=ROWS)), target="fee", output="number")
    assert "blanks" not in project.spec["setup"]["columns"]["fee"]
    assert project.results["facts"]["rows_used"] == ROWS


def test_zeros_in_the_target_are_never_blanked_unasked(rng):
    hours = table(rng, y=sometimes(rng, 0, rng.uniform(28, 50, ROWS).round(1)))
    assert inspected(hours, target="y")["target"]["labeled_rows"] == ROWS
    assert blanked(hours) == {}
    glucose = hours.rename({"y": "glucose"})
    asked = advisor("new", "p", "--data", write("t.csv", glucose), target="glucose", code=2)
    assert "`missing_codes`" in asked.err
    assert "blanks" not in planned(glucose, target="glucose", keep="glucose")["columns"]["glucose"]
    told = planned(glucose, target="glucose", missing_codes="glucose")
    assert told["columns"]["glucose"]["blanks"] == [0]


def test_names_of_things_and_evenly_spread_amounts_are_inputs(rng):
    first = ["Oak", "Steel", "Nordic", "Garden", "Folding"]
    goods = [f"{a} {b}" for a in first for b in ("Table", "Chair", "Shelf", "Lamp")]
    towns = [f"{a} {b}" for a in ("Port", "New", "San", "Fort") for b in ("Alba", "Rosa", "Lee")]
    surnames = [f"{a}{b}" for a in ("Ash", "Brad", "Cran", "Dun") for b in ("ley", "ford", "ton")]
    people = [f"{a} {b}" for a in ("Ana", "Ben", "Cy", "Di", "Eli") for b in surnames]
    rows = table(
        rng,
        **{"Item Name": rng.choice(goods, ROWS)},
        town_name=rng.choice(towns, ROWS),
        sale_price=rng.choice(np.arange(100_000, 900_000), ROWS, replace=False),
        customer_name=rng.choice(people, ROWS),
        ticket=rng.permutation(ROWS) + 5_000,
    )
    assert set(planned(rows, group="none")["left_out"]) == {"customer_name", "ticket"}


def test_numbered_codes_are_categories_and_other_numbers_are_not(rng):
    codes = ["hospitalid", "WardID", "store_no", "zip", "drg_code"]
    quantities = ["lipid", "visit_no", "no_of_beds", "amount_paid"]
    rows = table(rng, **{name: rng.integers(101, 113, ROWS) for name in [*codes, *quantities]})
    found = kinds(rows)
    assert [name for name, kind in found.items() if kind == "category"] == codes
    assert kinds(rows, numbers="store_no")["store_no"] == "number"


def test_two_equal_members_get_the_same_score_whatever_their_numbers(rng):
    member = np.repeat(np.arange(1, 61), 4)
    rows = table(rng, member_id=member, y=(member / 15 - 2 + rng.logistic(size=ROWS) > 0) * 1)
    project = trained(rows, group="none")
    new = pl.DataFrame({"x": [0.3, 0.3], "member_id": [61, 90_000]})
    first, second = scored(project, new)[0]["score"]
    assert first == second

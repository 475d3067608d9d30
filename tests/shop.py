"""Made-up raw records: a shop's orders, and a hospital's linked tables."""

from datetime import datetime

import numpy as np
import polars as pl

from helpers import write

START = datetime(2022, 1, 1)
CHURN = {"labels": "later", "label_rule": "no_event", "label_window": 60}


def day(numbers):
    return pl.select(pl.lit(START) + pl.duration(days=pl.Series(numbers))).to_series().dt.date()


def shop(customers=250, days=540, seed=0):
    """Each customer orders at a pace of their own, until they leave."""
    rng = np.random.default_rng(seed)
    joined, pace = rng.integers(days - 1, size=customers), rng.gamma(2, 0.02, customers)
    stays = np.minimum(rng.exponential(350, customers) + 1, days - joined)
    who = np.repeat(np.arange(customers), 1 + rng.poisson(pace * stays))
    when = (joined[who] + rng.random(len(who)) * stays[who]).astype(int)
    names = pl.Series([f"C{at:03}" for at in range(customers)])
    orders = pl.DataFrame(
        {
            "customer_id": names.gather(who),
            "date": day(when),
            "product_id": rng.integers(12, size=len(who)),
            "amount": rng.lognormal(3, 0.5, len(who)).round(2),
            "status": rng.choice(["paid", "returned"], len(who), p=[0.85, 0.15]),
        }
    )
    people = {
        "customer_id": names,
        "joined": day(joined),
        "plan": rng.choice(["a", "b"], customers),
    }
    products = {"product_id": range(12), "family": ["tea", "pots", "books"] * 4}
    return {
        "orders": orders.sort("date").with_row_index("order_id"),
        "customers": pl.DataFrame(people),
        "products": pl.DataFrame(products),
    }


def log(**options):
    return shop(**options)["orders"].select("customer_id", "date", "amount", "status")


def hospital(stays=500, seed=0):
    """Lactate on the first day foretells death. On later days it gives it away."""
    rng = np.random.default_rng(seed)
    ill = rng.normal(size=stays)
    died, ends = (
        rng.random(stays) < 1 / (1 + np.exp(1.2 - 2 * ill)),
        rng.integers(600, 9_000, stays),
    )
    who = np.repeat(np.arange(stays), 16)
    at, test = (
        (rng.random(len(who)) * ends[who]).astype(int),
        rng.choice(["lactate", "sodium"], len(who)),
    )
    lactate = 3 + ill[who] + 9 * (died[who] & (at >= 1_440)) + rng.normal(0, 0.4, len(who))
    value = np.where(test == "lactate", lactate, rng.normal(140, 3, len(who))).round(1)
    patients = {"stay_id": np.arange(stays), "age": rng.integers(20, 90, stays), "admit_offset": 0}
    return {
        "stays": pl.DataFrame(patients | {"discharge_offset": ends, "died": 1 * died}),
        "labs": pl.DataFrame({"stay_id": who, "lab_offset": at, "test": test, "value": value}),
    }


def stamps(days):
    return pl.select(
        pl.lit(START) + pl.duration(seconds=pl.Series(days * 86_400).cast(int))
    ).to_series()


def ward(patients=150, seed=0):
    """Shaped like MIMIC: every table numbers its rows, and a lab test is a code in a dictionary."""
    rng = np.random.default_rng(seed)
    who = np.repeat(np.arange(patients), rng.poisson(2, patients) + 1)
    start, days = rng.uniform(0, 900, len(who)), rng.gamma(2, 2, len(who)) + 1
    stays = pl.DataFrame(
        {
            "subject_id": who + 10_000,
            "hadm_id": np.arange(len(who)) + 100_000,
            "admittime": stamps(start),
            "dischtime": stamps(start + days),
            "admission_type": rng.choice(["urgent", "planned"], len(who)),
            "discharge_location": rng.choice(["home", "care"], len(who)),
            "infected": rng.integers(2, size=len(who)),
        }
    )
    stay = np.repeat(np.arange(len(who)), 6)
    item = rng.choice([50_912, 50_983], len(stay))
    labs = stays.select("subject_id", "hadm_id")[stay].with_columns(
        itemid=item,
        charttime=stamps(start[stay] + rng.random(len(stay)) * days[stay]),
        valuenum=(np.where(item == 50_912, 1, 140) + rng.random(len(stay))).round(2),
    )
    people = {
        "subject_id": np.arange(patients) + 10_000,
        "gender": rng.choice(["F", "M"], patients),
    }
    items = {"itemid": [50_912, 50_983], "label": ["Creatinine", "Sodium"]}
    tables = {"patients": people, "admissions": stays, "labevents": labs, "d_items": items}
    return {name: pl.DataFrame(rows).with_row_index("row_id") for name, rows in tables.items()}


def saved(tables, folder="records"):
    for name, rows in tables.items():
        write(f"{folder}/{name}.csv", rows)
    return folder

"""Made-up tables with a known truth."""

import numpy as np
import polars as pl


def plain(rows=300, seed=0):
    """Two honest predictors of `y`, one useless number and a useless category."""
    rng = np.random.default_rng(seed)
    a, b, c = rng.normal(size=(3, rows))
    return pl.DataFrame(
        {
            "a": (50 + 10 * a).round(2),
            "b": (5 + b).round(2),
            "c": c.round(2),
            "colour": rng.choice(["red", "green", "blue"], rows),
            "y": (1.5 * a + b + rng.logistic(size=rows) > 0).astype(int),
        }
    )


def dates(days):
    return pl.Series(np.datetime64("2022-01-01") + np.asarray(days).astype(int)).cast(pl.String)


def trapped(trap, rows=1500, seed=0):
    """A table with one trap in the column `k`, whose name gives nothing away."""
    rng = np.random.default_rng([seed, 1])
    table = plain(rows, seed)
    y, a = table["y"].to_numpy(), (table["a"].to_numpy() - 50) / 10
    when = rng.uniform(0, 1, rows)

    def chance(z):
        return (z + rng.logistic(size=rows) > 0).astype(int)

    def but(**columns):
        return table.with_columns(
            **{name: pl.Series(v, nan_to_null=True) for name, v in columns.items()}
        )

    match trap:
        case "none":
            return but(
                k=dates(700 * when),
                code=rng.integers(1, 60, rows),
                town=rng.choice([f"t{n}" for n in range(40)], rows),
            )
        case "leak_by_value":
            return but(k=(3.2 * y + rng.normal(size=rows)).round(1))
        case "leak_by_word":
            return but(k=np.where(y ^ (rng.random(rows) < 0.02), "closed", "open"))
        case "leak_by_blank":
            return but(k=np.where(y & (rng.random(rows) < 0.7), when, np.nan))
        case "two_leaks":
            return but(k=rng.poisson(0.05 + 4 * y), k2=(4 * y + rng.normal(size=rows)).round(1))
        case "leak_with_echo":
            k = y + rng.normal(0, 0.3, rows)
            return but(k=k.round(2), c=(k + rng.normal(0, 0.5, rows)).round(2))
        case "leak_in_a_note":
            return but(k=[f"{'closed' if v else 'open'} as of call {n}" for n, v in enumerate(y)])
        case "drift_by_year":
            return but(k=2005 + (15 * when).astype(int), y=chance(3 * a * (1 - 2 * when)))
        case "leak_of_number":
            amount = np.exp(a / 2 + rng.normal(size=rows) / 2)
            return but(y=amount.round(3), k=(1.2 * amount * rng.normal(1, 0.05, rows)).round(3))
        case "sum" | "product":
            k, k2 = rng.gamma(3, 9, (2, rows)).round(1) + 1
            return but(k=k, k2=k2, y=(k + k2 if trap == "sum" else k * k2).round(2))
        case "entity_by_fingerprint" | "entity_by_word":
            who = rng.integers(rows // 6, size=rows)
            key = rng.permutation(90_000)[who] + 10_000
            own = rng.normal(size=(3, rows))[:, who]
            key = [f"{n:x}z" for n in key] if trap.endswith("word") else key
            return but(
                k=key, b=own[0].round(2), c=(own[1] + 0.2 * a).round(2), y=chance(a + own[2])
            )
        case "entity_by_outcome":
            who = np.arange(rows) // 10
            return but(k=who, y=chance(a + 2 * rng.normal(size=rows)[who]))
        case "drift_of_rate":
            return but(k=dates(700 * when), y=chance(a + 3 * when - 1.5))
        case "drift_of_cause":
            return but(k=dates(700 * when), y=chance(2 * a * np.sign(0.6 - when)))
        case "drift_by_timestamp":
            return but(k=(1.6e9 + 5e7 * when).astype(int), y=chance(3 * a * (1 - 2 * when)))
        case "sites":
            site = rng.integers(4, size=rows)
            return but(k=np.array(list("PQRS"))[site], b=table["b"] + site, c=table["c"] - site)
        case "selective":
            site = rng.integers(3, size=rows)
            tested = rng.random(rows) < np.where(site == 0, 0.05 + 0.5 * y, 0.95)
            return but(k=np.array(list("PQR"))[site], y=np.where(tested, y, np.nan))
        case "positives":
            return but(y=np.where(y & (rng.random(rows) < 0.5), 1, np.nan))
        case "missing_by_target":
            return but(k=np.where(rng.random(rows) < 0.1 + 0.3 * y, np.nan, when))
        case "sparse":
            return but(k=np.where(rng.random(rows) < 0.96, np.nan, when))
        case "zero" | "minus_one" | "nines":
            code = {"zero": 0, "minus_one": -1, "nines": 999}[trap]
            return but(k=np.where(rng.random(rows) < 0.06, code, rng.normal(120, 15, rows).round()))
        case "rare":
            return but(y=chance(a - 3.5))
        case "copies":
            return pl.concat([table, table.head(200)]).with_row_index("k")
        case "emails":
            return but(k=[f"person{n}@example.org" for n in range(rows)])
    raise ValueError(trap)

"""Clustering: k-means on scaled columns, with the number of groups chosen by silhouette."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from pydantic import Field
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from ..core import plots
from ..core import settings as core
from ..core.dataset import Data, Encoder
from ..core.errors import InputError
from ..core.result import Check, Grid, Result, Section
from ..core.sample import sample_inputs
from ..core.scores import Score, figure

CHECKS = ["clusters-real"]


class Settings(core.Settings):
    """`clusters` fixes the number of groups; without it, 2 to 8 are tried."""

    clusters: int | None = Field(None, ge=2)


@dataclass(frozen=True)
class Predictor:
    """The centres, behind the encoder that scaled the rows."""

    encoder: Encoder
    kmeans: KMeans


def train(data: Data, settings: Settings) -> Result:
    """Find groups, and compare them with those found once every column is shuffled."""
    encoder = data.encoder("dense")
    x = encoder.transform(data.table)
    counts = [
        k for k in ([settings.clusters] if settings.clusters else range(2, 9)) if 3 * k <= len(x)
    ]
    if not counts:
        raise InputError(f"{len(x)} rows are too few to find groups in. Add rows.")

    def fit(rows: np.ndarray, k: int) -> tuple[KMeans, float]:
        kmeans = KMeans(k, n_init=4, random_state=settings.seed).fit(rows)
        return kmeans, float(
            silhouette_score(rows, kmeans.labels_, sample_size=3_000, random_state=0)
        )

    fits = {k: fit(x, k) for k in counts}
    k = max(fits, key=lambda k: fits[k][1])
    kmeans, silhouette = fits[k]
    shuffled = data.table.select(pl.col(n).shuffle(at) for at, n in enumerate(data.features))
    _, by_chance = fit(encoder.transform(shuffled), k)
    real = silhouette > by_chance + 0.05
    evidence = (
        f"Silhouette {figure(silhouette)}, against {figure(by_chance)} with columns shuffled."
    )
    centres = kmeans.cluster_centers_ - x.mean(axis=0)
    rows = [
        [
            at,
            f"{np.mean(kmeans.labels_ == at):.0%}",
            ", ".join(
                f"{'high' if centre[i] > 0 else 'low'} {encoder.names[i]}"
                for i in np.argsort(-np.abs(centre))[:3]
            ),
        ]
        for at, centre in enumerate(centres)
    ]
    choice = plots.bars(
        "Higher means tighter, better separated groups.",
        {f"{k} groups": s for k, (_, s) in fits.items()},
        "Silhouette",
    )
    return Result(
        model=Predictor(encoder, kmeans),
        verdict=[
            f"The rows fall into {k} groups."
            if real
            else f"The {k} groups found are no clearer than chance.",
            evidence,
        ],
        metrics={"silhouette": Score(silhouette), "clusters": Score(k)},
        headline="silhouette",
        baselines={"shuffled": {"silhouette": Score(by_chance)}},
        sections=[
            Section("The groups", [Grid(["Group", "Rows", "Stands out by"], rows)]),
            Section("How many?", [choice]),
        ],
        checks=[Check.of("clusters-real", real, evidence)],
    )


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row the group whose centre is nearest."""
    return pl.DataFrame(
        {"prediction": predictor.kmeans.predict(predictor.encoder.transform(table))}
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in three groups."""
    table, _ = sample_inputs(settings)
    group = np.arange(len(table)) % 3
    numbers = [
        n
        for n in table.columns
        if table[n].cast(pl.Float64, strict=False).count() and n not in settings.roles
    ]
    return table.with_columns(
        pl.col(n).cast(pl.Float64) + 60 * ((group + at) % 3) for at, n in enumerate(numbers)
    )

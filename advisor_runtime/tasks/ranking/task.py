"""Ranking: put the rows of each list in order, best first."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl
from sklearn.isotonic import IsotonicRegression

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.metrics.metric import Metric, figure
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.reporting.result import Grid, Result, Section
from advisor_runtime.tasks.structured.ordering import summarise
from advisor_runtime.tasks.structured.protocol import Evidence, evaluate
from advisor_runtime.tasks.structured.summary import contest
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed

from . import models
from .metrics import Settings, gains, is_graded, lists_of, ndcg

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]

CHECKS = ["split-disjoint", "beats-baseline", "subgroup-gaps"]
MIN_LISTS = 10
MAX_LIST = 10_000  # rows; LightGBM's limit


@dataclass(frozen=True)
class Predictor:
    """The shipped model, and the relevance that went with its scores on held-out lists."""

    model: Model
    relevance: IsotonicRegression


def train(data: Data, settings: Settings) -> Result:
    """Compare LambdaRank with scoring each row alone, on lists that neither has seen."""
    rows, notes = _read_lists(data, settings)
    settings, split_notes = _split_by_owner(rows, settings)
    target, top = settings.target[0], settings.top
    graded = is_graded(rows.table[target].to_numpy())
    evidence = evaluate(rows, settings, partial(models.fit, settings=settings, graded=graded))

    def judge(table: pl.DataFrame, scores: Floats, top: int = top) -> Floats:
        gain = gains(table[target].to_numpy(), graded)
        return ndcg(lists_of(table, settings), gain, scores, top)

    worth = "each grade doubles a row's worth" if graded else f"a row is worth its {target}"
    meaning = f"The worth of a list's top {top}, as a share of the best possible. Earlier places"
    headline = Metric("ndcg", f"NDCG@{top}", f"{meaning} count more, and {worth}.", "higher", ratio)
    first = Metric("ndcg_at_1", "NDCG@1", "The same, for the first place alone.", "higher", ratio)
    rivals = {"lambdarank": "LambdaRank", "pointwise": "trees that score each row alone"}
    says, gain = contest(evidence, headline, rivals, judge)
    assert isinstance(evidence.final, models.Ranking)
    own = Result(
        model=Predictor(evidence.final.chosen.model, evidence.final.relevance),
        verdict=[
            f"A score of 1 would mean that the top {top} of every list were the best rows, in the "
            "best order. Short lists score high by chance, so look at the lead over guessing.",
            says,
            *notes,
            *split_notes,
        ],
        metrics={"lambdarank_gain": gain},
        headline=headline.name,
        sections=[_written_out(evidence)] * (evidence.final.chosen.name == "linear"),
        facts={"rows_read": len(data), "lists": rows.table[settings.query].n_unique(), "top": top},
    )
    return summarise(evidence, settings, {headline: judge, first: partial(judge, top=1)}, own)


def _read_lists(data: Data, settings: Settings) -> tuple[Data, list[str]]:
    """Keep the judged rows, sorted by list, and refuse what cannot be ranked."""
    target, query = settings.target[0], settings.query
    y = read_labels(data.table, settings).values
    if len(below := data.table[ROW].filter(y < 0)):
        raise InputError(
            f"{target} is negative in row{'s' * (len(below) > 1)} {listed(below)}. Relevance "
            "starts at 0, for a row of no use: shift the grades up, or empty unjudged ones."
        )
    usable = ~np.isnan(y) & data.table[query].is_not_null().to_numpy()
    rows = replace(data, table=data.table.with_columns(pl.Series(target, y))).take(usable)
    rows = rows.take(np.argsort(lists_of(rows.table, settings), kind="stable"))
    lists = rows.table.group_by(query).agg(
        pl.len().alias(ROW), (pl.col(target).n_unique() > 1).alias(target)
    )
    if (ordered := int(lists[target].sum())) < MIN_LISTS:
        raise InputError(
            f"{target} differs within {ordered} of the {len(lists):,} lists in {query}, and at "
            f"least {MIN_LISTS} such lists are needed. Include the rows that were passed over (if "
            "they are blank, set blank_means: negative), or check that `query` names the list."
        )
    if len(long := lists[query].filter(lists[ROW] > MAX_LIST).sort()):
        raise InputError(
            f"{query} has lists of over {MAX_LIST:,} rows: {listed(long)}. Keep each list's "
            "likeliest candidates, or check that `query` names the list."
        )
    notes = []
    if flat := len(lists) - ordered:
        notes.append(f"{flat:,} of {len(lists):,} lists have one {target} throughout: not scored.")
    if blank := int((~usable).sum()):
        notes.append(f"{blank:,} rows with a blank {target} or {query} were not used.")
    return rows, notes


def _split_by_owner(rows: Data, settings: Settings) -> tuple[Settings, list[str]]:
    """Split by the spec's `group` if that keeps lists whole, as a searcher does and an item not."""
    owners = [name for name in settings.owners if name != settings.query]
    if not owners:
        return settings, []
    lists = rows.table[settings.query].n_unique()
    if rows.table.n_unique([settings.query, *owners]) > lists or rows.table[owners[0]].has_nulls():
        why = f"{listed(owners)} is blank or varies within lists, so the split is by list alone."
        return settings, [why]
    split = settings.split.model_copy(update={"group": owners})
    return settings.model_copy(update={"split": split}), []


def _written_out(evidence: Evidence) -> Section:
    scorer = evidence.final.model("linear")
    weights = scorer.estimator.coef_
    rows = [[scorer.encoder.names[i], figure(weights[i])] for i in np.argsort(-abs(weights))[:40]]
    about = "What a category, or one standard deviation of a number, adds to a row's score."
    return Section("The linear model", [about, Grid(["Input", "Weight"], rows)])


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its expected relevance, and the score to sort its list by."""
    scores = predictor.model.predict(table)
    return pl.DataFrame({"prediction": predictor.relevance.predict(scores), "score": scores})


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up lists of twelve rows, whose grades follow the inputs."""
    table, signal = sample_inputs(settings, 480)
    noise = np.random.default_rng(settings.seed + 1).normal(0, 0.6, len(table))
    lists = np.arange(len(table)) // 12
    shared = dict.fromkeys(filter(None, [settings.split.time, settings.split.site]))
    table = table.with_columns(pl.col(name).gather(12 * lists) for name in shared)
    keys = dict.fromkeys([settings.query, *settings.owners])
    return table.with_columns(
        *(pl.Series(name, lists + 1).cast(pl.String) for name in keys),
        pl.Series(settings.target[0], np.digitize(signal + noise, [0, 0.8, 1.6])),
    )

"""Recommendation: the few items that each person is likeliest to want, from who chose what."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.io.writing import write_csv
from advisor_runtime.project.applying import load_model, open_source, read_whole
from advisor_runtime.project.predicting import add_reading, beside, check_output, say_written
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Result
from advisor_runtime.settings import Column, name_key

from .evaluation import evaluate
from .interactions import Choices, Index, Settings, read_choices
from .models import Recommender
from .report import summarise

__all__ = ["CHECKS", "Settings", "add_commands", "predict", "recommend", "sample", "train"]

CHECKS = ["split-disjoint", "beats-popular"]


def train(data: Data, settings: Settings) -> Result:
    """Compare factorisation with the most popular items, on choices that came later."""
    rows, settings, notes = read_choices(data, settings)
    return summarise(evaluate(rows, settings), settings, notes)


def predict(model: Recommender, table: pl.DataFrame) -> pl.DataFrame:
    """Say whether each row's item would be suggested to its person, and give its score."""
    scores, suggested = model.judge(table)
    return pl.DataFrame({"prediction": suggested.astype(np.int64), "score": scores})


def recommend(model: Recommender, asked: pl.DataFrame | None = None) -> Iterator[pl.DataFrame]:
    """Give the top items of everyone, or of those asked about. Any items beside them are news."""
    known, settings = model.catalogue, model.catalogue.settings
    users = known.users if asked is None else Index.of(asked[settings.user])
    people = known.choices[known.users.find(users.names)]
    if asked is not None and settings.item in asked.columns:
        news = Choices.of(asked, users, known.items, settings)
        people = Choices(people.likes.maximum(news.likes), people.had + news.had)
    for start, scores, best in model.blocks(people):
        line, place = np.nonzero(best >= 0)
        item = best[line, place]
        pairs = pl.DataFrame([users.names.gather(start + line), known.items.names.gather(item)])
        yield beside(pairs, pl.DataFrame({"rank": place + 1, "score": scores[line, item]}))


def add_commands(commands: Any) -> None:
    """`recommend` picks the items, where `predict` scores those that it is given."""
    command = commands.add_parser("recommend", help="write each person's top items")
    about = "the people to serve, with any latest choices; without it, everyone in training"
    command.add_argument("source", type=Path, nargs="?", metavar="IN", help=about)
    command.add_argument("-o", "--out", type=Path, required=True, metavar="OUT.csv")
    add_reading(command)
    command.set_defaults(run=_recommend)


def _recommend(project: Project, options: argparse.Namespace) -> None:
    check_output(project, options.source or project.model_path, options.out)
    saved = load_model(project)
    model = saved.model
    assert isinstance(model, Recommender)
    asked, settings = None, model.catalogue.settings
    if options.source:
        table, overrides = open_source(project, options)
        present = set(map(name_key, table.names))
        names = [n for n in [settings.item, *settings.target] if name_key(n) in present]
        columns = {name: settings.columns[name] for name in [settings.user, *names]}
        asked = read_whole(table, overrides, saved, columns)
    say_written(write_csv(recommend(model, asked), options.out), options.out)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up people in five circles, each of which mostly picks from items of its own."""
    people, each, items = 100, 12, 100
    named = settings.columns or {settings.user: Column(kind="category")}
    table, _ = sample_inputs(settings.model_copy(update={"columns": named}), people * each)
    rng = np.random.default_rng(settings.seed + 1)
    own = np.equal.outer(np.arange(people) % 5, np.arange(items) % 5)
    picks = np.argsort(-(4 * own + rng.gumbel(size=own.shape)), axis=1)[:, :each]
    order = rng.permutation(people * each)
    columns = {settings.user: order // each + 1, settings.item: picks.ravel()[order] + 1}
    for name in settings.target:
        words = settings.columns.get(name, Column(kind="number")).kind != "number"
        like = "yes" if words else int(max(settings.liked_from or 0, 4) + 1)
        columns[name] = np.full(len(order), like)
    return table.with_columns(pl.Series(n, cells).cast(pl.String) for n, cells in columns.items())

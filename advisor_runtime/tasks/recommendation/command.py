"""The `recommend` command: each person's top items."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.io.writing import write_csv
from advisor_runtime.project.applying import load_model, open_source, read_whole
from advisor_runtime.project.approach import Commands
from advisor_runtime.project.predicting import add_reading, beside, check_output, say_written
from advisor_runtime.project.project import Project
from advisor_runtime.settings import name_key

from .interactions import Choices, Index
from .recommender import Recommender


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


def add_commands(commands: Commands) -> None:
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

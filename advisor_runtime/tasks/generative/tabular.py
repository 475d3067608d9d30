"""Synthetic tabular data: the task for a table, and what is kept hidden in it."""

from pathlib import Path

import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection.splits import units
from advisor_runtime.project.approach import Approach, Commands
from advisor_runtime.project.predicting import check_output
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.utils.errors import listed

from .generator import Settings, Sides, Synthesis
from .marginals import OTHER, Codes, Levels
from .output import Synthesizer, add_generate
from .report import CHECKS
from .rows import Rows, repeating
from .sample import sample
from .selection import GeneratorComparison
from .shapes import Items

SMOKE_TEST_DRAWS = 400


def table_synthesis(data: Data, settings: Settings, draws: int = 5_000) -> Synthesis[Rows]:
    """The task. Each judge learns from up to `draws` made-up rows."""
    sides = Sides.of(data, settings)
    form = Rows.of(sides.learn, sides.people[0], settings)
    draws = SMOKE_TEST_DRAWS if data.smoke_test else draws
    return Synthesis.of(data, settings, sides, form, form.tasks(settings.target), draws)


def synthesizer(found: GeneratorComparison[Rows]) -> Synthesizer:
    """The selected generator, barred from giving any row of the data that few people share."""
    data = found.task.data
    return found.synthesizer(found.form.examples(data.table), units(data, found.settings.split))


def withheld_values(found: GeneratorComparison[Rows]) -> Evidence:
    """The columns that no generator saw, and the rare values that never come out."""
    return Evidence(
        verdict=_notes(found.form, found.task.data, found.settings),
        sections=[_treatment(found.form, found.settings.min_people)],
    )


def _notes(form: Rows, data: Data, settings: Settings) -> list[str]:
    notes = [
        f"The real values of {listed(n for n, fate in form.withheld.items() if fate == how)} "
        f"are left out. In the output they are {how}."
        for how in dict.fromkeys(form.withheld.values())
    ]
    if settings.split.group:
        notes.append(f"No two made-up rows have the same {listed(settings.split.group)}.")
    elif names := [name for name in repeating(data) if name in form.withheld]:
        notes.append(
            f"{names[0]} repeats. If it names a person, set it as `group`: until then, one "
            "person's rows count as several people, and copies of them are harder to find. "
            "If it is an ordinary column, name it in `keep`."
        )
    return notes


def _treatment(form: Rows, least: int) -> Section:
    """What was done to each column to keep people hidden."""
    rows = [[name, f"Never learned from, and {how}."] for name, how in form.withheld.items()]
    for shape in form.shapes:
        if isinstance(shape, Items):
            rows.append([shape.name, f"Only its {len(shape.items):,} commonest items come out."])
    for name, column in form.drawn.items():
        if isinstance(column, Levels) and column.hidden:
            words = column.values.dtype == pl.String
            fate = f"written as {OTHER}" if words else "moved to the nearest common one"
            fate = fate if len(column.values) > 1 else "left blank"
            rows.append([name, f"Rare values ({column.hidden:,}) are {fate}."])
        elif isinstance(column, Codes):
            fate = (
                f"Taken for codes: only {len(column.values):,} real values come out, and rarer "
                "ones move to the nearest of those. If it holds amounts, name it in `amounts`."
            )
            rows.append([name, fate])
    guide = (
        f"A category comes out only if at least {least} people share it. Numbers and dates never "
        f"go beyond what {least} people reach, so the made-up rows have no extremes. "
        "`min_people` sets that number. To drop a column from the output, name it in `exclude`."
    )
    table = [Grid(["Column", "What is done"], rows)] if rows else []
    return Section("What is kept hidden", [guide, *table])


def add_commands(commands: Commands) -> None:
    """Add `generate`."""
    add_generate(commands, "OUT.csv", _guard)


def _guard(project: Project, data: list[Path], out: Path) -> None:
    for path in [project.model_path, *data]:
        check_output(project, path, out)


APPROACH = Approach("generative", Settings, CHECKS, sample, add_commands=add_commands)

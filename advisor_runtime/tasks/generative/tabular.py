"""Made-up rows: fit each generator, judge it on held-out rows, and ship the best honest one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection.splits import units
from advisor_runtime.project.predicting import check_output
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Result
from advisor_runtime.utils.errors import listed

from . import copula, fidelity
from .generator import Lesson, Method, Settings, Sides
from .output import Maker, add_generate
from .report import CHECKS, conclude
from .rows import Rows, repeating
from .sample import sample
from .selection import Contest

__all__ = ["CHECKS", "METHODS", "Settings", "add_commands", "sample", "train"]

DRAWS, HASTY_DRAWS = 5_000, 400  # made-up rows that each judge learns from
# Simplest first. Add your own: it is judged, and checked for copying, as these are.
METHODS = [
    Method("independent columns", "Draws each column by itself.", copula.independent),
    Method("Gaussian copula", "Keeps how each pair of columns rises together.", copula.correlated),
]


def train(data: Data, settings: Settings, methods: Sequence[Method[Rows]] = METHODS) -> Result:
    """Fit and judge each generator on a table."""
    sides = Sides.of(data, settings)
    form = Rows.of(sides.learn, sides.people[0], settings)
    learn, inner, outer = (form.examples(s.table) for s in (sides.learn, sides.inner, sides.outer))
    lesson = Lesson(form, learn, inner, sides.learn, settings)
    draws = HASTY_DRAWS if data.smoke_test else DRAWS
    contest = Contest(lesson, outer, sides, form.tasks(settings.target), methods, draws)
    if not (best := contest.shipped):
        return conclude(contest, None, len(data), [], [])

    people = units(data, settings.split)
    maker = Maker.of(form, best.generator, form.examples(data.table), people, settings.min_people)
    gaps = fidelity.gaps(contest, best.made)
    sections = [
        fidelity.section(*gaps),
        *fidelity.subgroups(contest, best),
        fidelity.treatment(form, settings.min_people),
    ]
    notes = _notes(form, data, settings)
    result = conclude(contest, maker.unless_plain(best.made), len(data), sections, notes)
    return replace(result, metrics=result.metrics | fidelity.averages(*gaps))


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


def add_commands(commands: Any) -> None:
    """Add `generate`."""
    add_generate(commands, "OUT.csv", _guard)


def _guard(project: Project, data: list[Path], out: Path) -> None:
    for path in [project.model_path, *data]:
        check_output(project, path, out)

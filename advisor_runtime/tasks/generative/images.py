"""Made-up pictures: fit each generator, judge it on held-out ones, and ship the best honest one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Plot, Result, Section
from advisor_runtime.utils.errors import InputError, listed

from . import gaussian, generator
from .generator import Lesson, Method, Sides
from .output import Maker, add_generate
from .pictures import Pictures
from .report import CHECKS, conclude
from .sample import sample_with_classes as sample
from .selection import Contest, Entry

__all__ = ["CHECKS", "METHODS", "Settings", "add_commands", "sample", "train"]

DRAWS, HASTY_DRAWS = 1_000, 250  # made-up pictures that each judge learns from
ACROSS = 12  # pictures in a row of the report
# Simplest first. Add your own: it is judged, and checked for copying, as these are.
METHODS = [
    Method("independent pixels", "Draws each pixel by itself.", gaussian.independent),
    Method("principal components", "Mixes the main ways that a class varies.", gaussian.principal),
]


class Settings(generator.Settings):
    """`side`, under `inputs`, sets the size: by default the pictures' own, up to 32 pixels."""

    fit_rows: int = Field(10_000, ge=100)


def train(data: Data, settings: Settings, methods: Sequence[Method[Pictures]] = METHODS) -> Result:
    """Fit and judge each generator on pictures."""
    sides = Sides.of(data, settings)
    form = Pictures.of(sides.learn, sides.people[0], settings)
    learn, inner, outer = (form.read(s.table) for s in (sides.learn, sides.inner, sides.outer))
    taught = Lesson(form, learn, inner, sides.learn, settings)
    draws = HASTY_DRAWS if data.smoke_test else DRAWS
    contest = Contest(taught, outer, sides, form.tasks(), methods, draws)
    if not (best := contest.shipped):
        return conclude(contest, None, len(data), [], [])

    maker = Maker.of(form, best.generator, contest.everyone, contest.people, settings.min_people)
    notes = [f"The pictures are {form.shape[1]} pixels square."]
    if others := [name for name in [*data.features, *settings.subgroups] if name != form.column]:
        notes.append(f"Only they and their class are used, not {listed(dict.fromkeys(others))}.")
    gallery = _gallery(contest, best, form)
    return conclude(contest, maker.unless_plain(best.made), len(data), [gallery], notes)


def _gallery(contest: Contest, best: Entry, form: Pictures) -> Section:
    def sheet(caption: str, rows: dict[str, Any], private: bool = True) -> Plot:
        def draw(axes: Any) -> None:
            values = np.stack([form.encode(row)[1] for row in rows.values()]) / 2 + 0.5
            framed = np.pad(values.clip(0, 1), [(0, 0)] * 3 + [(1, 1)] * 2, constant_values=1)
            step = framed.shape[-1]
            joined = framed.transpose(0, 3, 1, 4, 2).reshape(len(rows) * step, -1, form.shape[0])
            axes.imshow(joined, cmap="gray", vmin=0, vmax=1, interpolation="nearest")
            axes.set_yticks((np.arange(len(rows)) + 0.5) * step - 0.5, list(rows))
            axes.set(xticks=[], frame_on=False)

        return Plot(caption, draw, 0.2 + 0.48 * len(rows), private)

    # This report is likely to be passed on with the made-up pictures.
    if contest.lesson.settings.card.get("personal_data", "").lower() != "no":
        why = (
            "Real pictures, and made-up ones that come near one, are left out, since they may show "
            "people. They appear only with the answer `personal_data: no`."
        )
        honest = (entry for entry in contest.entries if not entry.copying.copies)
        safe = {entry.rung.name: entry.made.filter(entry.copying.apart) for entry in honest}
        rows = {name: made[:ACROSS] for name, made in safe.items() if len(made) >= ACROSS}
        plot = sheet("The first that each generator drew, not the best.", rows, private=False)
        return Section("The pictures", [why, plot] if rows else [why])

    everything = {"real": contest.real[:ACROSS]}
    everything |= {entry.rung.name: entry.made[:ACROSS] for entry in contest.entries}
    learned = np.flatnonzero(contest.seen[best.copying.nearest])
    closest = learned[np.argsort(best.copying.distances[learned])[:ACROSS]]
    pairs = {
        "made up": best.made[closest],
        "nearest in training": contest.everyone[best.copying.nearest[closest]],
    }
    plots = [sheet("The first that each generator drew, not the best.", everything)]
    if len(closest):
        plots.append(sheet("Those that come closest to a training picture.", pairs))
    return Section("The pictures", ["Some of these are real, so guard this report.", *plots])


def add_commands(commands: Any) -> None:
    """Add `generate`."""
    add_generate(commands, "FOLDER", _guard)


def _guard(project: Project, data: list[Path], out: Path) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is in use already. Give -o a new or an empty folder.")
    for path in data:
        if out.resolve().is_relative_to(path.resolve()):
            raise InputError(
                f"{out} is inside the data, where made-up pictures would pass for real ones. "
                "Give -o a folder elsewhere."
            )

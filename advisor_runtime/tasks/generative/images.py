"""Image generation: the task for small pictures, and its gallery."""

from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.project.approach import Approach, Commands
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Evidence, Plot, Section
from advisor_runtime.utils.errors import InputError, listed

from . import generator
from .generator import Sides, Synthesis
from .output import Synthesizer, add_generate
from .pictures import Pictures
from .report import CHECKS
from .sample import sample_with_classes
from .selection import GeneratorComparison

SMOKE_TEST_DRAWS = 250
ACROSS = 12  # pictures in a row of the report


class Settings(generator.Settings):
    """`side`, under `inputs`, sets the size: by default the pictures' own, up to 32 pixels."""

    fit_rows: int = Field(10_000, ge=100)


def picture_synthesis(data: Data, settings: Settings, draws: int = 1_000) -> Synthesis[Pictures]:
    """The task. Each judge learns from up to `draws` made-up pictures."""
    sides = Sides.of(data, settings)
    form = Pictures.of(sides.learn, sides.people[0], settings)
    draws = SMOKE_TEST_DRAWS if data.smoke_test else draws
    return Synthesis.of(data, settings, sides, form, form.tasks(), draws)


def synthesizer(found: GeneratorComparison[Pictures]) -> Synthesizer:
    """The selected generator, barred from giving a picture that it learned or was judged from."""
    return found.synthesizer(found.everyone, found.people)


def gallery(found: GeneratorComparison[Pictures]) -> Evidence:
    """A row of pictures from each generator, and real ones too if they show no person."""
    form, settings = found.form, found.settings
    notes = [f"The pictures are {form.shape[1]} pixels square."]
    names = dict.fromkeys([*found.task.data.features, *settings.subgroups])
    if others := [name for name in names if name != form.column]:
        notes.append(f"Only they and their class are used, not {listed(others)}.")
    return Evidence(verdict=notes, sections=[_sheets(found)])


def _sheets(found: GeneratorComparison[Pictures]) -> Section:
    form, best = found.form, found.best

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
    if found.settings.card.get("personal_data", "").lower() != "no":
        why = (
            "Real pictures, and made-up ones that come near one, are left out, since they may show "
            "people. They appear only with the answer `personal_data: no`."
        )
        honest = (entry for entry in found.entries if not entry.copies)
        safe = {entry.name: entry.made.filter(entry.copying.apart) for entry in honest}
        rows = {name: made[:ACROSS] for name, made in safe.items() if len(made) >= ACROSS}
        plot = sheet("The first that each generator drew, not the best.", rows, private=False)
        return Section("The pictures", [why, plot] if rows else [why])

    everything = {"real": found.real[:ACROSS]}
    everything |= {entry.name: entry.made[:ACROSS] for entry in found.entries}
    learned = np.flatnonzero(found.seen[best.copying.nearest])
    closest = learned[np.argsort(best.copying.distances[learned])[:ACROSS]]
    pairs = {
        "made up": best.made[closest],
        "nearest in training": found.everyone[best.copying.nearest[closest]],
    }
    plots = [sheet("The first that each generator drew, not the best.", everything)]
    if len(closest):
        plots.append(sheet("Those that come closest to a training picture.", pairs))
    return Section("The pictures", ["Some of these are real, so guard this report.", *plots])


def add_commands(commands: Commands) -> None:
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


APPROACH = Approach(
    "generative_pictures", Settings, CHECKS, sample_with_classes, add_commands=add_commands
)

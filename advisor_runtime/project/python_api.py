"""`PACKAGE.load_model()`: the `predict` command for frames that a program holds."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import Protocol

import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.io import frames
from advisor_runtime.io.frames import Frame
from advisor_runtime.io.tables import Table, held_table
from advisor_runtime.settings import Column, Settings
from advisor_runtime.utils.errors import InputError, notice

from . import store
from .applying import load_model as load_saved
from .carried import carried_model
from .input_validation import warnings
from .predicting import Overrides, Scorer, beside
from .project import HANDED_OVER, Project

ROWS = "rows"  # what messages call the caller's frame


class SavedModel(Protocol):
    """A model as it was when it was loaded, whatever is edited or trained afterwards."""

    def predict(self, rows: Frame | Mapping[str, Frame], *, at: object = None) -> Frame:
        """The rows with the columns that the `predict` command adds, as the same kind of frame.

        A project on raw records also takes its tables by name, and a moment as `at`.
        """


def load_model(package: str, folder: str | os.PathLike[str] | None = None) -> SavedModel:
    """Load the model of a package. `folder` is the project's, if the package lies elsewhere."""
    found: Project = import_module(f"{package}.__main__").project
    project = replace(found, root=Path(folder or found.root).expanduser().resolve())
    if not (project.root / "spec.yaml").exists():
        raise InputError(
            f'{project.root} has no spec.yaml. Name the project\'s folder: load_model("PATH").'
        )
    if HANDED_OVER not in os.environ and (model := carried_model(project)):
        return model
    if not (project.approach.predict or project.approach.predict_table):
        raise InputError(
            f"A project for {project.settings.approach} has no `predict`. Its results are in "
            f"{project.reports}, and `python -m {package} --help` lists its commands."
        )
    trained = ""
    with suppress(OSError, ValueError, TypeError):  # loading says what is wrong with the file
        trained = store.header(project.model_path)["trained"]
    return LoadedModel(package, trained, project, load_saved(project))


@dataclass(frozen=True)
class LoadedModel:
    """A model of this runtime, in this process."""

    package: str
    trained: str
    project: Project = field(repr=False)
    saved: store.Saved = field(repr=False)

    def predict(self, rows: Frame | Mapping[str, Frame], *, at: object = None) -> Frame:
        """The rows with the columns that the `predict` command adds, as the same kind of frame.

        A project on raw records also takes its tables by name, and a moment as `at`.
        """
        named = rows if isinstance(rows, Mapping) else {ROWS: rows}
        given = {name: frames.require_frame(frame) for name, frame in named.items()}
        typed = {name: frames.as_polars(frame) for name, frame in given.items()}
        if not any(map(len, typed.values())):
            raise InputError("There are no rows to score. Give a frame with at least one.")
        # Files that the rows name are found as they would be from a file in this folder.
        source = Path(ROWS).absolute().with_suffix(".frame")
        tables = {name: held_table(source, frame) for name, frame in typed.items()}
        moment = None if at is None else str(at)
        table, saved = self.project.open_held(source, tables, self.saved, moment)
        own = next((name for name in tables if tables[name].source is table.source), None)
        # No row is skipped as a footer or a blank line would be, so each keeps its place.
        cells = pl.concat(table.source(), rechunk=True)
        result = _typed_classes(self._apply(saved, table, cells), cells.width, saved.settings)
        for note in sorted(table.notes):
            notice(note)
        if own is not None and ROW in result:
            return frames.with_added(given[own], result[:, cells.width :])
        first = next(iter(given.values()))
        return frames.like(first, result.drop(ROW, strict=False), typed.values())

    def _apply(self, saved: store.Saved, table: Table, cells: pl.DataFrame) -> pl.DataFrame:
        """The cells with the model's columns, or else rows of the model's own, without `ROW`."""
        overrides = Overrides.of(self.project, {})
        if predict := self.project.approach.predict_table:

            def read(columns: Mapping[str, Column]) -> pl.DataFrame:
                return overrides.typed(cells, table.separator, saved.settings, columns)

            made = predict(saved, read)
            return beside(cells, made.drop(ROW)) if ROW in made else made
        scored = Scorer(saved, table.path, table.separator, {}, False, overrides)(cells, [])
        for note in [*(m.note() for m in scored.misfits), *warnings(scored.violations, len(cells))]:
            notice(note)
        return scored.rows.insert_column(0, cells[ROW])


def _typed_classes(result: pl.DataFrame, start: int, settings: Settings) -> pl.DataFrame:
    """Classes that are whole numbers or booleans come back as such, to compare with the target."""
    if settings.output not in ("category", "ordered") or not settings.classes:
        return result
    names = (n for n in result.columns[start:] if n.replace("model_", "") == "prediction")
    if not (name := next(names, None)) or not set(result[name].unique()) <= set(settings.classes):
        return result
    classes = pl.Series(settings.classes)
    if classes.cast(pl.Int64, strict=False).cast(pl.String).equals(classes):
        return result.with_columns(pl.col(name).cast(pl.Int64))
    if set(classes.str.to_lowercase()) == {"true", "false"}:
        return result.with_columns(pl.col(name).str.to_lowercase() == "true")
    return result

"""The `check` command: is this project sound, are its results current, is it fit to release?"""

import contextlib
import io
import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data
from advisor_runtime.reporting.result import Check, Doubt
from advisor_runtime.utils.errors import InputError, listed, notice
from advisor_runtime.utils.files import digest

from . import method_checks
from .checklist import sign_offs
from .loading import UndecidedError
from .project import Project
from .training import to_save

MAX_ROWS = 3_000  # the checks that train again need no more than this
MIN_UNITS = 30


def run_checks(project: Project) -> tuple[list[Check], list[Check]]:
    """Return the automatic checks, and the items that people tick."""
    record = _read_record(project.reports / "results.json")
    path = Path(record["data_file"]) if record.get("data_file") else project.data_path
    found = _of_results(project, record, path)
    try:
        found += _of_method(project, path if path and project.has_data(path) else None)
    except UndecidedError as error:
        found.append(Check("no-new-traps", "fail", str(error)))
    ticks = sign_offs(project.root / "checklists", project.settings.sign_offs)
    absent = (
        "the data is not here"
        if path and not project.has_data(path)
        else "`train` has not been run"
    )
    done = {check.id for check in found}
    waiting = [name for name in project.approach.checks if name not in done]
    found += [
        Check.pending(name, f"Needs results, and {absent}.") for name in waiting if not record
    ]
    return found, ticks


def _read_record(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        record: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
        record["checks"] = [Check(**check) for check in record["checks"]]
        record["doubts"] = [Doubt(**doubt) for doubt in record.get("doubts", [])]
        record["trained"] = datetime.fromisoformat(record["trained"])
        record["fingerprints"] = dict(record["fingerprints"])
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged. Run `train` to write it again.") from None
    return record


def _of_results(project: Project, record: dict[str, Any], path: Path | None) -> list[Check]:
    if not record:
        why = "There are no results here. Run `train` where the data is."
        return [Check.pending(name, why) for name in ("results-current", "real-data", "model-age")]
    now = project.fingerprints(path)
    now["model"] = digest(project.model_path) if project.model_path.exists() else None
    away = bool(path and not project.has_data(path))
    stale = [
        k
        for k, v in now.items()
        if v != record["fingerprints"].get(k) and not (k == "data" and away)
    ]
    if stale:
        evidence = f"The results are stale: the {listed(stale)} changed. Run `train` again."
        current = Check("results-current", "fail", evidence)
    elif away:
        current = Check.pending("results-current", f"The data is not here to compare: {path}")
    else:
        current = Check("results-current", "pass", "Data, spec, code and model match the results.")
    if record["sample_data"]:
        real = Check.pending("real-data", "The model was trained on made-up sample data.")
    else:
        real = Check("real-data", "pass", "The model was not trained on the sample.")
    age = (datetime.now(UTC) - record["trained"]).total_seconds() / 86_400
    limit = project.settings.limits.model_age_days
    young = Check.of(
        "model-age", age <= limit, f"Trained {age:.0f} days ago; the limit is {limit:g}."
    )
    doubts = {doubt.id: doubt.check(project.settings) for doubt in record["doubts"]}
    return [current, real, young, *(doubts.get(check.id, check) for check in record["checks"])]


def _of_method(project: Project, path: Path | None) -> list[Check]:
    """Train again in small, on the real data if it is here and otherwise on the sample."""
    notice(f"Testing the method on {path or 'sample data'}")
    data, settings = project.load(path)
    data = replace(data, smoke_test=True)
    with contextlib.redirect_stderr(io.StringIO()):
        split = settings.split.model_copy(update={"validation": "holdout"})
        quick = _smaller(data, settings.together), settings.model_copy(update={"split": split})
        try:
            first = project.train(*quick)
            data, settings = quick
        except InputError:  # a sample can lose a rare class or treatment
            first = project.train(data, settings)
        found = [
            method_checks.fit_ignores_test_rows(project.train, data, settings, first),
            method_checks.repeats(project.train, data, settings, first),
        ]
    if project.approach.predict and len(data):
        saved = to_save(project, first, data, settings, path is None)
        rows = (data.table if saved.layout else data.table.select(list(saved.needs))).head(50)
        found.append(method_checks.survives_reloading(project, saved, rows))
        if budget := settings.limits.latency_ms:
            with contextlib.suppress(InputError):  # time the shipped model when there is one
                saved = project.saved()
            if not (saved.layout or set(saved.needs) <= set(data.columns)):
                saved = to_save(project, first, data, settings, path is None)
            found.append(method_checks.within_latency(saved, data.table.head(50), budget))
    return found


def _smaller(data: Data, together: list[str] | None) -> Data:
    if len(data) <= MAX_ROWS or together == []:
        return data
    unit = as_codes(data.table, together).to_numpy() if together else np.arange(len(data))
    place = np.random.default_rng(0).permutation(unit.max() + 1)[unit]
    return data.take(place <= max(np.sort(place)[MAX_ROWS - 1], MIN_UNITS))

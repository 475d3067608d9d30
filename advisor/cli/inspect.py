"""`advisor inspect`: a profile, with what a project would do about each finding."""

from pathlib import Path
from typing import Any

from advisor.diagnosis.planning import safe_settings
from advisor.knowledge.values import as_names
from advisor.profiling.profile import profile, spell_columns
from advisor.spec.answers import Stated
from advisor.spec.document import Profile
from advisor_runtime.data.findings import message


def inspection(stated: Stated) -> tuple[Profile, list[str]]:
    """Profile the data, and word each finding as it would stand in a project that predicts."""
    found = profile(Path(str(stated.answers["data"])), stated.answers, stated.knowledge)
    values = spell_columns(stated.answers, found.names, stated.knowledge)
    setup: dict[str, Any] = {
        k: as_names(values.get(k)) for k in ("target", "exclude", "keep", "known_in_time")
    }
    setup["split"] = {k: values[k] for k in ("group", "time", "site") if k in values}
    settings = safe_settings(setup, found, predicts=True, roles=[])
    return found, [message(finding, settings) for finding in found.findings]


def inspection_json(found: Profile, messages: list[str]) -> dict[str, Any]:
    """The form that programs read. `missing` is a count of blank cells."""
    return {
        "rows": found.rows,
        "columns": [
            {"name": name, "kind": column.kind, "missing": column.missing}
            for name, column in found.columns.items()
        ],
        "target": found.target.model_dump() if found.target else None,
        "findings": [
            {"id": finding.id, "columns": finding.columns, "message": text}
            for finding, text in zip(found.findings, messages, strict=True)
        ],
        "notes": found.notes,
        **({"records": found.records.model_dump(exclude_none=True)} if found.records else {}),
    }

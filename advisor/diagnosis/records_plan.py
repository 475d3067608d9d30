"""What raw records add to `setup`: how examples are built, and the split that follows from it."""

from typing import Any

from advisor.knowledge.schema import Value
from advisor.profiling.profile import moment_of
from advisor.spec.answers import Answers
from advisor_runtime.settings import RecordSettings

from .engine import State

STAND_IN = {
    "time": "date",
    "features": ["amount", "kind"],
    "columns": {
        "date": {"kind": "date"},
        "amount": {"kind": "number"},
        "kind": {"kind": "category"},
    },
}


def plan_records(state: State, setup: dict[str, Any]) -> None:
    """Tests run forward by moment, after a gap in which the labels of training become known."""
    profile, split = state.profile, setup["split"]
    records = profile.records if profile and profile.records else _stand_in(state.values, setup)
    file = state.answers["examples"] if records.file else None
    setup["records"] = records.model_copy(update={"file": file}).model_dump(exclude_defaults=True)
    split["entity"] = records.entity
    if state.approach.predicts and state.answers.get("time") != "none":
        split["time"] = moment_of(records) or "none"
    if records.own_clocks:  # there is no later period to test on, only other entities
        if not isinstance(records.at, float):
            split.setdefault("group", [records.entity])
            setup["known_in_time"] = [*setup.get("known_in_time", []), records.at or "moment"]
        return
    # Survival hides for itself whatever happened after the test began.
    if (label := records.label) and label.window and label.rule != "time_to_event":
        split["gap_days"] = max(split.get("gap_days", 0), label.window + records.delay)
    elif label and label.window:
        setup.setdefault("horizon", label.window)


def _stand_in(values: Answers, setup: dict[str, Any]) -> RecordSettings:
    """With no data yet, one made-up log."""
    entity = str(values.get("entity", "entity"))
    table: dict[str, Any] = dict(STAND_IN)
    table["columns"] = {entity: {"kind": "category"}, **table["columns"]}
    label: dict[str, Value | None] | None = None
    if "label_rule" in values and "target" in setup:
        label = {"rule": values["label_rule"], "window": values.get("label_window")}
        label |= {"table": "records", "name": setup["target"][0]}
    return RecordSettings.model_validate(
        {"entity": entity, "label": label, "tables": {"records": table}}
    )

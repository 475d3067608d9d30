"""Answers that name a person's value, as a spec may hold them."""

from advisor.knowledge.schema import Value
from advisor.knowledge.values import as_names
from advisor_runtime.columns.privacy import alias, is_personal
from advisor_runtime.settings import name_key

from .answers import Answers
from .document import Profile

# The answers that name values of a column, and the answer that names the column.
COLUMN_OF = {
    "positive": "target",
    "classes": "target",
    "treated_value": "treatment",
    "control_value": "treatment",
    "allowed_actions": "action",
    "event_is": "event",
    "censored_is": "event",
}


def with_aliases(answers: Answers, profile: Profile | None) -> tuple[Answers, Profile | None]:
    """Put an alias for each such value. The project finds the value again in its data."""
    if profile is None:
        return answers, None
    personal = {name_key(f.columns[0]) for f in profile.findings if f.id == "personal_data"}
    withheld = bool(profile.target and profile.target.withheld)

    def safe(key: str, value: Value) -> Value:
        if not (role := COLUMN_OF.get(key)):
            return value
        columns = set(map(name_key, as_names(answers.get(role))))
        private = withheld if role == "target" else bool(columns & personal)
        names = [
            alias(name) if (private and not name.endswith("*")) or is_personal(name) else name
            for name in (value if isinstance(value, list) else [str(value)])
        ]
        return names if isinstance(value, list) else names[0]

    read_with = {key: safe(key, value) for key, value in profile.read_with.items()}
    aliased = {key: safe(key, value) for key, value in answers.items()}
    return aliased, profile.model_copy(update={"read_with": read_with})

"""Answers that name a person's value, as a spec may hold them."""

from advisor_starter.core.privacy import alias, is_personal

from .answers import Answers
from .knowledge import Knowledge
from .schema import Value
from .spec import Profile
from .values import as_names

OF_TARGET = ("positive", "classes")


def with_aliases(
    answers: Answers, profile: Profile | None, knowledge: Knowledge
) -> tuple[Answers, Profile | None]:
    """Put an alias for each such value. The project finds the value again in its data."""
    if profile is None:
        return answers, None
    personal = {f.columns[0] for f in profile.findings if f.id == "personal_data"}
    roles = (answers.get(key) for key in ("treatment", "action", "instrument"))
    people = any(
        name.casefold() in map(str.casefold, personal) for r in roles for name in as_names(r)
    )
    withheld = bool(profile.target and profile.target.withheld)

    def safe(key: str, value: Value) -> Value:
        if knowledge.questions[key].type != "values":
            return value
        private = withheld if key in OF_TARGET else people
        names = [
            alias(name) if (private and not name.endswith("*")) or is_personal(name) else name
            for name in (value if isinstance(value, list) else [str(value)])
        ]
        return names if isinstance(value, list) else names[0]

    read_with = {key: safe(key, value) for key, value in profile.read_with.items()}
    aliased = {key: safe(key, value) for key, value in answers.items()}
    return aliased, profile.model_copy(update={"read_with": read_with})

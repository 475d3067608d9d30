"""The data files that a project was told of, none of which may be committed."""

from contextlib import suppress
from pathlib import Path

from advisor_starter.core.errors import InputError
from advisor_starter.core.ignoring import keep_out_of_git

from .advice import Advice


def data_answers(advice: Advice) -> list[str]:
    """The paths of data among the answers, as the spec has them."""
    questions = advice.state.knowledge.questions
    paths = ((questions[key], value) for key, value in advice.spec.answers.items())
    return [
        str(value) for question, value in paths if question.type == "path" and not question.or_name
    ]


def ignore_data(advice: Advice, folder: Path) -> None:
    """Cover what the project's own .gitignore cannot: files outside it, and those a table names."""
    paths, values = [folder / path for path in data_answers(advice)], advice.state.values
    outside = [path for path in paths if not path.resolve().is_relative_to(folder.resolve())]
    if "data" in values and values["data_kind"] in ("image", "graph"):
        from .opening import files_of  # which loads polars

        with suppress(InputError, OSError):  # `update` may run where the data is not
            outside += files_of(folder / str(values["data"]), values)
    keep_out_of_git(folder, outside)

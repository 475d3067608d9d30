"""What a project may not commit: the data files that it was told of, and labels of people."""

from contextlib import suppress
from pathlib import Path

from advisor.diagnosis.advice import Advice
from advisor.knowledge.values import as_names
from advisor.spec.answers import Answers
from advisor_runtime.columns.names import names_people
from advisor_runtime.columns.privacy import ALIAS
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.gitignore import keep_out_of_git


def data_answers(advice: Advice, answers: Answers | None = None) -> list[str]:
    """The paths of data among some answers; by default the spec's."""
    questions = advice.state.knowledge.questions
    answers = answers or advice.spec.answers
    paths = ((questions[key], value) for key, value in answers.items() if key in questions)
    return [
        str(value) for question, value in paths if question.type == "path" and not question.or_name
    ]


def labels_name_people(advice: Advice) -> bool:
    """Whether labels, those yet to be given included, may be people."""
    target = advice.spec.profile.target if advice.spec.profile else None
    if target and target.labeled_rows:
        return target.withheld
    answers = advice.spec.answers
    classes = [*as_names(answers.get("classes")), *as_names(answers.get("positive"))]
    named = any(map(names_people, as_names(answers.get("target"))))
    return named or any(name.startswith(ALIAS) for name in classes)


def ignore_data(advice: Advice, folder: Path, earlier: Answers | None = None) -> None:
    """Cover what the project's own .gitignore cannot: files outside it, and those a table names."""
    named = [*data_answers(advice), *data_answers(advice, earlier)]
    named += filter(None, [advice.spec.setup.get("records", {}).get("file")])
    paths, values = [folder / path for path in named], advice.state.values
    outside = [path for path in paths if not path.resolve().is_relative_to(folder.resolve())]
    if not advice.state.approach.trains:  # a memo has no .gitignore
        outside = paths
    if "data" in values and values["data_kind"] in ("image", "graph"):
        from advisor.profiling.opening import files_of

        with suppress(InputError, OSError):  # `update` may run where the data is not
            outside += files_of(folder / str(values["data"]), values)
    keep_out_of_git(folder, outside)

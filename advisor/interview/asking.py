"""Putting one question to a person, with help for one who is not sure."""

from collections.abc import Sequence

from advisor.knowledge.schema import UNSURE, Question, Value
from advisor.knowledge.values import NONE, as_names, from_typing, shown
from advisor_runtime.utils.errors import InputError

from .display import wrap
from .prompts import BACK, Option, Prompts, say

YES_NO = [Option("yes", "Yes"), Option("no", "No")]
GO_BACK = Option(BACK, "Go back")
MAX_MENU = 40  # with more columns than this, typing a name is quicker
DONE = "(done)"


class GoBack(Exception):  # noqa: N818
    """The user wants the previous question."""


def choose(
    prompts: Prompts, prompt: str, options: Sequence[Option], default: str | None = None
) -> str:
    """Show a menu that ends with a way back."""
    if (reply := prompts.choose(prompt, [*options, GO_BACK], default)) == BACK:
        raise GoBack
    return reply


def ask(
    prompts: Prompts, question: Question, names: Sequence[str], proposal: Value | None, needed: bool
) -> Value | None:
    """Ask a question. `names` are the columns or values to pick from, if there are any."""
    say()
    prompt = "\n".join(filter(None, [question.prompt, wrap(question.help, "  ").rstrip()]))
    if question.choices:
        options = [Option(value, c.label, c.example) for value, c in question.choices.items()]
        fallback = (
            f"We will assume: {question.choices[question.default].label}."
            if question.default
            else ""
        )
        unsure = Option(UNSURE, "Not sure", "Easier questions will help." if needed else fallback)
        start = _text(proposal) or question.default or (None if needed else UNSURE)
        while (reply := choose(prompts, prompt, [*options, unsure], start)) == UNSURE:
            if not needed:
                return None
            if worked_out := _work_it_out(prompts, question):
                return worked_out
        return reply
    if 0 < len(names) <= MAX_MENU:
        return _pick(prompts, question, prompt, names, as_names(proposal))
    while True:
        hint = "Answer (Enter to skip, < to go back)"
        if (text := prompts.type(f"{prompt}\n  {hint}", _text(proposal) or "").strip()) in (
            BACK,
            "back",
        ):
            raise GoBack
        try:
            return from_typing(question, text)
        except InputError as error:
            say(str(error))


def _text(proposal: Value | None) -> str | None:
    return None if proposal is None else shown(proposal)


def _work_it_out(prompts: Prompts, question: Question) -> str | None:
    for hint in question.work_it_out:
        if choose(prompts, hint.ask, YES_NO) == "yes":
            say(wrap(f"Then the answer is: {question.choices[hint.then].label}."))
            return hint.then
    say("None of those fitted, so pick the nearest.")
    return None


def _pick(
    prompts: Prompts, question: Question, prompt: str, names: Sequence[str], proposal: list[str]
) -> Value | None:
    options = [Option(name, name) for name in names]
    others = [Option(NONE, "None of these")] * (question.type != "values") + [
        Option(UNSURE, "Not sure")
    ]
    first = choose(prompts, prompt, [*options, *others], proposal[0] if proposal else UNSURE)
    several = question.type in ("columns", "values") and question.id not in ("target", "group")
    if first in (NONE, UNSURE) or not several:
        return None if first == UNSURE else first
    picked = [first]
    while rest := [option for option in options if option.value not in picked]:
        reply = choose(prompts, "Any other?", [Option(DONE, "That is all"), *rest], DONE)
        if reply == DONE:
            break
        picked.append(reply)
    return picked[0] if len(picked) == 1 else picked

"""How bad input and side remarks reach the user."""

import difflib
import sys
from collections.abc import Iterable, Sequence


class InputError(Exception):
    """Something the user can fix. The message names the cause and the fix."""


class UnclearError(InputError):
    """The data can be read in several ways, and the answer to `question` picks one."""

    def __init__(self, cause: str, question: str, choices: Sequence[str] = ()) -> None:
        options = f" to one of: {listed(choices, 12, 'or')}" if choices else ""
        options = f" to {choices[0]}" if len(choices) == 1 else options
        verb = "set" if cause.endswith(",") else "Set"
        super().__init__(f"{cause} {verb} `{question}`{options}.")
        self.cause, self.question, self.choices = cause, question, list(choices)


def listed(items: Iterable[object], limit: int = 8, word: str = "and") -> str:
    """Join items as a sentence would.

    >>> listed("abcd", limit=3)
    'a, b, c and 1 more'
    """
    texts = [str(item) for item in items]
    if len(texts) > limit:
        texts = [*texts[:limit], f"{len(texts) - limit:,} more"]
    return f" {word} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def did_you_mean(word: str, options: Iterable[str]) -> str:
    """Suggest the nearest option, as a sentence to append, or nothing."""
    spelled = {option.casefold(): option for option in options}
    near = difflib.get_close_matches(word.casefold()[:200], spelled, n=1)
    return f' Did you mean "{spelled[near[0]]}"?' if near else ""


def notice(message: str) -> None:
    """Tell the user something that is not the command's result."""
    print(message, file=sys.stderr, flush=True)

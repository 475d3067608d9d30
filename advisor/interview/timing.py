"""Asking when a column is recorded, and whether time itself is the thing to predict."""

from advisor.knowledge.schema import Value
from advisor.spec.answers import Answers
from advisor_runtime.data.findings import Finding

from .asking import choose
from .display import wrap
from .prompts import Option, Prompts, say


def known_in_time(
    prompts: Prompts, name: str, evidence: str | None, moment: Value | None
) -> str | None:
    """The answer that should list a column. With no `evidence` of a leak, it carries the score."""
    say("\n" + wrap(evidence or f"Much of the score will rest on {name}."))
    unsure = (
        "It is left out, to be safe." if evidence else "It is used, and a release waits for it."
    )
    options = [
        Option("exclude", "No, it is recorded later", "It is left out."),
        Option("known_in_time", "Yes, it is always known by then", "It is used as an input."),
        Option("unsure", "Not sure", unsure),
    ]
    prompt = f"Is {name} known at the moment of prediction{f' ({moment})' if moment else ''}?"
    reply = choose(prompts, prompt, options, None if evidence else "unsure")
    return None if reply == "unsure" else reply


def offer_survival(prompts: Prompts, finding: Finding, answers: Answers) -> dict[str, Value | None]:
    """The answers that make it a survival problem, if the user agrees that it is one."""
    time, event = finding.survival
    say("\n" + wrap(f"{finding.evidence} A case that was watched only briefly is no real no."))
    options = [
        Option("yes", "Yes, predict how long until it happens", "This is survival analysis."),
        Option("no", "No, keep the target as it is"),
    ]
    if choose(prompts, f"Is {time} how long each case was followed?", options) == "no":
        return {}
    framing: dict[str, Value | None] = {"output": "time_to_event", "target": time, "event": event}
    return framing | {"event_is": answers.get("positive"), "positive": None}

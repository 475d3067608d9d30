"""Rewrite the parts of the manual that come from the advisor's own tables."""

from pathlib import Path

from advisor.cli.questions import FORMS, diagram
from advisor.diagnosis.phrases import general
from advisor.knowledge.tables import Knowledge, built_in

MARK = "<!-- generated -->\n"


def approaches(knowledge: Knowledge) -> str:
    """Each approach and whether it has code, then the decision tree."""
    coded = {name for s in knowledge.starters for when in s.when for name in when["approach"]}
    lines = ["## Approaches", "", "| Approach | Paradigm | Task | Output |", "|---|---|---|---|"]
    for a in sorted(knowledge.approaches.values(), key=lambda a: (a.paradigm, a.id)):
        gives = (
            "code"
            if a.id in coded
            else "its task's code, for text"
            if a.falls_back
            else "checklists"
        )
        cells = [
            f"`{a.id}`",
            a.paradigm,
            general(a.task, knowledge),
            gives if a.trains else "a memo",
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(
        [*lines, "", "## The decision tree", "", "```mermaid", diagram(knowledge), "```"]
    )


def questions(knowledge: Knowledge) -> str:
    """Every question, in the order in which it is asked."""
    lines = ["| Id | Question | Answers | Default |", "|---|---|---|---|"]
    for q in knowledge.questions.values():
        answers = ", ".join(f"`{value}`" for value in q.choices) or FORMS[q.type]
        lines.append(
            f"| `{q.id}` | {q.prompt} | {answers} | {q.default or 'needed' * q.required} |"
        )
    return "\n".join(lines)


def pages() -> dict[Path, str]:
    """What each generated page should hold."""
    parts = {"choosing.md": approaches(built_in()), "answers.md": questions(built_in())}
    paths = {Path(__file__).with_name(name): text for name, text in parts.items()}
    return {p: f"{p.read_text('utf-8').split(MARK)[0]}{MARK}{text}\n" for p, text in paths.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")

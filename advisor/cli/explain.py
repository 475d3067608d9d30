"""`advisor explain`: teach a term and, given answers, say how it bears on that problem."""

from advisor.diagnosis.advice import Advice
from advisor.diagnosis.phrases import general
from advisor.diagnosis.reasons import switches
from advisor.interview.display import heading, section, wrap
from advisor.knowledge.schema import Approach, Item, Question, Risk, Term, When
from advisor.knowledge.tables import Knowledge
from advisor.knowledge.values import shown, spelling
from advisor_runtime.utils.errors import InputError, did_you_mean

Entry = Approach | Question | Risk | Item | Term


def glossary(knowledge: Knowledge) -> dict[str, list[Entry]]:
    """Everything that can be explained, by each of its names."""
    entries: list[Entry] = [*knowledge.approaches.values(), *knowledge.terms, *knowledge.risks]
    entries += [*knowledge.questions.values(), *knowledge.checklist]
    found: dict[str, list[Entry]] = {}
    for entry in entries:
        for name in [entry.id, *getattr(entry, "also", [])]:
            found.setdefault(spelling(name), []).append(entry)
    for question in knowledge.framing:
        for value in question.choices.keys() - {"yes", "no", "none"}:
            found.setdefault(value, [question])
    return found


def explain(term: str, knowledge: Knowledge, advice: Advice | None) -> str:
    """Teach every entry that goes by a name."""
    known = glossary(knowledge)
    word = spelling(term).removesuffix("_learning").replace("labelled", "labeled")
    names = [spelling(term), word, word.removesuffix("s"), f"{word}s"]
    entries = next((known[name] for name in names if name in known), None)
    if entries is None:
        raise InputError(
            f'"{term}" is not a term that the advisor knows.{did_you_mean(word, known)} '
            "`advisor explain` lists them."
        )
    lines = [line for entry in entries for line in _teach(entry, knowledge, advice)]
    return "\n".join(lines).lstrip("\n")


def index(knowledge: Knowledge) -> str:
    """List what can be explained."""
    groups = {
        "Approaches": list(knowledge.approaches),
        "Ideas": [term.id for term in knowledge.terms],
        "Risks": [risk.id for risk in knowledge.risks],
        "Questions": list(knowledge.questions),
    }
    lines = (f"{heading(title)}\n{wrap(', '.join(names), '  ')}" for title, names in groups.items())
    return "\n".join(["Run `advisor explain TERM` on any of these, or on a checklist id.", *lines])


def _condition(when: When) -> str:
    return "; ".join(f"{name}: {' or '.join(values)}" for name, values in when.items())


def _teach(entry: Entry, knowledge: Knowledge, advice: Advice | None) -> list[str]:
    def say(text: str, label: str = "") -> str:
        return wrap(general(text, knowledge), f"  {label:12}" if label else "")

    match entry:
        case Approach():
            lines = [heading(f"{entry.id}: {entry.title} ({entry.paradigm})"), say(entry.about), ""]
            lines += [say(entry.task, "Task"), say(entry.experience, "Experience")]
            lines += [say(entry.measure, "Success")]
            lines += [say(entry.data_needed, "Data")] if entry.data_needed else []
            rules = (rule for rule in knowledge.rules if rule.approach == entry.id)
            lines += section("Chosen when", (_condition(rule.when) for rule in rules))
        case Question():
            lines = [
                heading(f"{entry.id}: {entry.prompt}"),
                *([say(entry.help)] if entry.help else []),
            ]
            choices = entry.choices.items()
            lines += section("Choices", (f"{v}: {c.label}. {c.example}" for v, c in choices))
            lines += [f"\nThe default is {entry.default}."] if entry.default else []
        case Risk():
            lines = [heading(f"{entry.id}: {entry.title}"), say(entry.text)]
            lines += ["", say(entry.case)] if entry.case else []
        case Item():
            lines = [heading(f"{entry.id}: {general(entry.title, knowledge)}")]
            lines += [say(entry.do, "Do"), say(entry.prevents, "Prevents")]
        case Term():
            lines = [heading(entry.id), say(entry.text)]
    return lines + (section("For your answers", _fit(entry, advice)) if advice else [])


def _fit(entry: Entry, advice: Advice) -> list[str]:
    state, diagnosis = advice.state, advice.spec.diagnosis
    if isinstance(entry, Approach):
        return _approach_fit(entry, advice)
    if isinstance(entry, Question):
        if not state.asks(entry):
            return [f"It is not needed on the way to {diagnosis.approach}."]
        if entry.id not in state.values:
            return ["It is not answered."]
        how = "You said" if entry.id in state.answers else "It is taken to be"
        return [f"{how} {shown(state.values[entry.id])}."]
    if isinstance(entry, Term):
        return []
    if state.any_holds(entry.when):
        met = next(when for when in entry.when if state.holds(when))
        because = "; ".join(
            f"{n}: {', '.join(sorted(state.facts.get(n, {'unsure'}) & set(v)))}"
            for n, v in met.items()
        )
        return [f"It applies, because of {because}." if met else "It applies to every project."]
    return [f"It does not apply. It would with {_condition(entry.when[0])}."]


def _approach_fit(approach: Approach, advice: Advice) -> list[str]:
    state, diagnosis = advice.state, advice.spec.diagnosis
    if approach.id == diagnosis.approach:
        return [f"It fits. {diagnosis.reason}"]
    rules = [rule for rule in state.knowledge.rules if rule.approach == approach.id]
    gaps = [{n: v for n, v in rule.when.items() if not state.holds({n: v})} for rule in rules]
    lines = [f"It does not fit; {diagnosis.approach} does. {diagnosis.reason}"]
    lines += [
        f"It needs {name}: {' or '.join(values)}, "
        f"and yours is {shown(state.values.get(name, 'open'))}."
        for name, values in min(gaps, key=len).items()
    ]
    switch = next((s for s in switches(state) if s.approach == approach.id), None)
    if switch:
        lines.append(f"One answer would switch to it: {switch.question}: {shown(switch.answer)}.")
    return lines

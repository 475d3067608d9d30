"""Putting a diagnosis into words: what decided it, what would change it, what it leaves undone."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.knowledge.schema import Question, Value
from advisor.knowledge.values import shown
from advisor.spec.document import Alternative, Assumption, Diagnosis, Hazard, Reason, Unmet
from advisor_runtime.data.findings import message
from advisor_runtime.settings import Settings

from .consistency import contradictions
from .data_needs import collection_plan, data_needed
from .engine import State, facts_of, frame, resolve
from .phrases import Phrases
from .planning import findings_for


def diagnose(state: State, settings: Settings, fill: Phrases) -> Diagnosis:
    """Explain the approach that the answers lead to."""
    assert state.rule
    approach, profile, questions = state.approach, state.profile, state.knowledge.questions
    named = (q for q in questions.values() if q.id in state.rule.when and q.id in state.values)
    # A later question's default follows from the approach, so it is no reason for it.
    decisive = [q.id for q in named if q.stage == "framing" or q.id in state.answers]
    unmet = _unmet(state, fill)
    return Diagnosis(
        paradigm=approach.paradigm,
        approach=approach.id,
        title=approach.title,
        reason=fill(state.rule.reason),
        task=fill(approach.task),
        experience=fill(approach.experience),
        measure=fill(approach.measure),
        because=[
            Reason(
                question=n, answer=state.values[n], meaning=meaning(questions[n], state.values[n])
            )
            for n in decisive
        ],
        alternatives=_alternatives(state),
        assumed=_assumed(state),
        not_handled=unmet,
        not_needed=[
            name
            for name, question in questions.items()
            if name in state.answers and not state.asks(question) and name not in decisive
            if name not in ("sequential", "labels", "can_label") or "goal" in state.answers
        ],
        defaults={
            name: value
            for name, question in questions.items()
            if question.stage != "framing" and (value := state.values.get(name)) is not None
            if name not in state.answers and name not in state.assumed
        },
        findings=[
            *(profile.notes if profile else []),
            *(message(f, settings) for f in findings_for(state)),
        ],
        plan=list(map(fill, state.plan_texts)),
        data_needed=data_needed(state, fill),
        collection_plan=collection_plan(state, fill),
    )


def meaning(question: Question, value: Value) -> str:
    """An answer in plain words."""
    if question.choices:
        return question.choices[str(value)].label
    return shown(value) + " examples" * question.id.endswith("rows")


def _assumed(state: State) -> list[Assumption]:
    """Every assumption that this path rests on."""
    questions = state.knowledge.questions
    consulted = {*state.rule.when, "exclude"} if state.rule else set()
    if "goal" in state.assumed:
        consulted.add("sequential")
    return [
        state.assumed[name]
        for name, question in questions.items()
        if name in state.assumed and (name in consulted or state.asks(question))
    ]


def _unmet(state: State, fill: Phrases) -> list[Unmet]:
    approach = state.approach
    if not approach.trains:
        return []
    # A need counts even if its question is off this path.
    questions = state.knowledge.questions
    stated = {name: facts_of(questions[name], value) for name, value in state.answers.items()}
    said = replace(state, facts=stated | state.facts)
    return [
        Unmet(need=need.id, by_hand=fill(need.by_hand))
        for need in state.knowledge.needs
        if said.any_holds(need.when) and approach.id not in need.met_by
    ]


def switches(state: State) -> Iterator[Alternative]:
    """Every change of one framing answer that leads to another approach."""
    framing = sorted(state.knowledge.framing, key=lambda question: not state.asks(question))
    for question in sorted(framing, key=lambda question: question.id in ("goal", "known_answer")):
        numbers: list[Value] = [int(3 * low) or 50 for low in question.bands.values()]
        for value in [*question.choices, *numbers]:
            if value == state.values.get(question.id):
                continue
            other = frame(state.knowledge, state.answers | {question.id: value}, state.profile)
            differs = other.rule and other.approach.id != state.approach.id
            if differs and other.from_records:  # not every approach can be built on them
                other = resolve(other.knowledge, other.answers, other.profile)
            if differs and not any(contradictions(other)):
                yield Alternative(
                    approach=other.approach.id,
                    question=question.id,
                    answer=value,
                    meaning=meaning(question, value),
                )


def _alternatives(state: State) -> list[Alternative]:
    assert state.rule
    found: dict[str, Alternative] = {}
    wanted = state.rule.alternatives
    for switch in switches(state):
        found.setdefault(switch.approach, switch)
        if wanted and set(wanted) <= set(found):
            break
    return [found[name] for name in wanted if name in found] or list(found.values())[:1]


def risks(state: State, fill: Phrases) -> list[Hazard]:
    """The risks that apply, heaviest first."""
    applying = [risk for risk in state.knowledge.risks if state.any_holds(risk.when)]
    return [
        Hazard(id=risk.id, title=risk.title, text=fill(risk.text))
        for risk in sorted(applying, key=lambda risk: -risk.weight)
        if state.approach.trains or "." in risk.id
    ]

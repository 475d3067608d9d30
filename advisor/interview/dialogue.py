"""The interview. Each turn works out afresh what to ask, so going back needs no undoing."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from advisor.diagnosis.advice import advise
from advisor.diagnosis.consistency import contradictions
from advisor.diagnosis.engine import State, overrules, resolve, shown_by_data
from advisor.diagnosis.reasons import meaning
from advisor.knowledge.schema import Question, Value
from advisor.knowledge.values import NONE, as_names, shown
from advisor.profiling import profile as profiling
from advisor.spec.answers import Answers, Stated
from advisor.spec.document import Profile
from advisor_runtime.settings import OVERRULED_BY, name_key
from advisor_runtime.utils.errors import InputError, UnclearError, listed

from . import records as of_records
from .asking import YES_NO, GoBack, ask, choose
from .display import diagnosis_text, heading, wrap
from .prompts import Option, Prompts, say
from .timing import known_in_time, offer_survival

Changes = dict[str, Value | None]
Turn = tuple[str, Callable[[], Changes]]  # what is being settled, and how to ask it
USUAL_WINDOW = 30
BUILT_FROM_RECORDS = ("target", "time", "label_delay")


@dataclass
class Interview:
    """`steps` is the whole history: for each turn, its key and the answers that it changed."""

    start: Stated
    prompts: Prompts
    folder: Path
    full: bool  # False to stop at the diagnosis
    steps: list[tuple[str, Changes]] = field(default_factory=list)
    _profiles: dict[str, Profile | InputError | None] = field(default_factory=dict)

    @property
    def stated(self) -> Stated:
        """The answers so far."""
        stated = replace(
            self.start, answers=dict(self.start.answers), places=dict(self.start.places)
        )
        for _, changes in self.steps:
            for name, value in changes.items():
                stated.put(name, value, "your answer")
        return stated

    def run(self) -> tuple[Stated, Profile | None]:
        """Ask until the user has reviewed and accepted their answers."""
        say(
            wrap(
                'A few questions. "Not sure" is always a fair answer, and Ctrl-C saves your place.'
            )
        )
        previous: Changes = {}
        while turn := next(
            (t for t in self._turns(previous) if t[0] not in dict(self.steps)), None
        ):
            try:
                self.steps.append((turn[0], turn[1]()))
                previous = {}
            except GoBack:
                while self.steps and self.steps[-1][0].startswith("diagnosis"):
                    self.steps.pop()  # shown, not asked
                key, previous = self.steps.pop() if self.steps else ("", {})
                if key == "setup" and self.steps[-1][0] == "setup review":
                    self.steps.pop()
            except _Revise as revision:
                self._revise(revision.name)
        return self.stated, self._profile()

    def _profile(self) -> Profile | None:
        stated = self.stated
        reading = [
            stated.answers.get(name)
            for name in (
                "data",
                "data_kind",
                "exclude",
                "labels",
                "time",
                *profiling.READ_WITH,
                *profiling.BUILT_WITH,
            )
        ]
        key = hashlib.sha256(repr(reading).encode()).hexdigest()
        if key not in self._profiles:
            try:
                self._profiles[key] = profiling.current_profile(stated, reread=True)
            except InputError as error:
                self._profiles[key] = error
        if isinstance(found := self._profiles[key], InputError):
            raise found
        return found

    def _turns(self, previous: Changes) -> Iterator[Turn]:
        """Everything to settle, in order. The caller takes the first that is still open."""
        stated, questions = self.stated, self.start.knowledge.questions
        try:
            profile = self._profile()
            if profile:
                profiling.spell_columns(stated.answers, profile.names, stated.knowledge)
        except InputError as error:
            if not isinstance(error, UnclearError) and not self.steps:
                raise
            yield f"repair {len(self.steps)}", partial(self._repair, error)
            return
        state = resolve(stated.knowledge, stated.answers, profile)

        def turn(question: Question, proposal: Value | None = None) -> Turn:
            # Enter must skip a path that has just failed, and not offer it again.
            proposal = None if question.id == "data" else previous.get(question.id, proposal)
            return question.id, partial(self._answer, state, question, proposal)

        for names, why in contradictions(state):
            yield f"repair {len(self.steps)}", partial(self._contradiction, names, why)
        for question in stated.knowledge.framing:
            if question.id == "labels" and profile and state.asks(question):
                yield from self._about_target(state, turn)
            if question.id == "label_rule" and state.asks(question):
                yield from self._about_later_label(state, turn)
            if state.follows(question):
                continue
            if question.id not in stated.answers and state.asks(question):
                known = shown_by_data(profile).get(question.id)
                if not (known and known.certain) and not (
                    profile and question.id == "data_kind" and _is_plain_table(profile)
                ):
                    yield turn(question, known.value if known else None)
        for question in state.missing:
            yield f"{question.id} {len(self.steps)}", turn(question)[1]
        yield f"diagnosis {state.approach.id}", partial(self._show_diagnosis, state)
        if self.full and state.approach.trains:
            yield from self._about_findings(state, turn)
            yield "setup", self._offer_setup
            reviewing = "setup review" in dict(self.steps)
            needs = state.starter.needs if state.starter and profile else []
            for question in questions.values():
                answered = self.start.answers if question.id == "exclude" else stated.answers
                fresh = question.stage != "framing" and question.id not in answered
                settled = question.id in shown_by_data(profile) or (
                    question.id == "features" and profile
                )
                settled = settled or (state.from_records and question.id in BUILT_FROM_RECORDS)
                wanted = (reviewing and question.interview and not settled) or question.id in needs
                if profile and question.id == "known_ahead":
                    wanted = bool(_spare_columns(state))
                elif question.id == "series" and state.asks(questions["known_ahead"]):
                    wanted = wanted or bool(_spare_columns(state))  # they may name the series
                if fresh and wanted and state.asks(question):
                    yield turn(question)
            for name in (name for name in needs if not as_names(state.values.get(name))):
                yield f"{name} {len(self.steps)}", turn(questions[name])[1]
        yield "review", partial(self._review, state)

    def _about_target(self, state: State, turn: Callable[..., Turn]) -> Iterator[Turn]:
        questions, answers = state.knowledge.questions, state.answers
        if "target" not in state.values and answers.get("labels") != "later":
            yield turn(questions["target"])
        if not (state.profile and (target := state.profile.target)):
            return
        for name, known in shown_by_data(state.profile).items():
            rough = name.endswith("rows")  # the count in the data quietly takes its place
            if name in answers and not rough and overrules(known, answers[name]):
                yield f"challenge {name}", partial(self._challenge, name, answers[name], known.why)
        if target.labels != "all" and target.classes and "blank_means" not in answers:
            yield turn(questions["blank_means"], "never_checked")
        if "positive" in target.guessed:
            yield turn(questions["positive"], target.positive)
        for finding in state.profile.findings if "output" not in self.start.answers else []:
            if finding.survival and "event" not in answers:
                yield "survival", partial(offer_survival, self.prompts, finding, answers)

    def _about_later_label(self, state: State, turn: Callable[..., Turn]) -> Iterator[Turn]:
        """What the records cannot do without, the profile has asked for by itself."""
        questions, answers = state.knowledge.questions, state.answers
        if not (state.profile and (records := state.profile.records)):
            wanted = ["data", "label_rule", *["label_window"] * ("label_rule" in answers)]
            yield from (turn(questions[name]) for name in wanted if name not in answers)
            return
        if "examples" not in self.start.answers and of_records.stays(records):
            yield "when", partial(of_records.when_predicted, self.prompts, records)
        if "label_where" not in answers and of_records.kinds_of_row(records):
            yield turn(questions["label_where"])
        built = [answers.get(name) for name in ("data", *profiling.BUILT_WITH)]
        yield f"label {built}", partial(self._confirm_label, state.profile)

    def _confirm_label(self, profile: Profile) -> Changes:
        if name := of_records.answer_to_change(self.prompts, profile):
            raise _Revise(name)
        return {}

    def _overwritten(self, columns: dict[str, str]) -> Changes:
        added = of_records.overwritten(self.prompts, columns)
        return {k: self._adding(k, *names)[k] for k, names in added.items() if names}

    def _about_findings(self, state: State, turn: Callable[..., Turn]) -> Iterator[Turn]:
        answers = state.answers
        decided = [*as_names(answers.get("keep")), *as_names(answers.get("exclude"))]
        for finding in state.profile.findings if state.profile else []:
            for name in (name for name in finding.marked if name not in decided):
                yield f"code {name}", partial(self._missing_code, finding.evidence, name)
        if state.profile and state.approach.predicts:
            yield from self._about_timing(state, state.profile, turn)
        for finding in state.profile.findings if state.profile and state.approach.predicts else []:
            for key in (
                k for k, v in (OVERRULED_BY | {"site": "site_shift"}).items() if v == finding.id
            ):
                if key == "time" and state.from_records:
                    continue  # the moments settle it
                if key not in answers:
                    yield key, partial(self._propose, key, finding.evidence, finding.columns[0])
                elif answers[key] == NONE and key not in dict(self.steps) and key != "site":
                    yield f"challenge {key}", partial(self._challenge, key, NONE, finding.evidence)

    def _about_timing(
        self, state: State, profile: Profile, turn: Callable[..., Turn]
    ) -> Iterator[Turn]:
        """Data cannot show a moderate leak, but the user knows when each column is recorded."""
        questions, moment = state.knowledge.questions, state.answers.get("moment")
        naming = (q.id for q in questions.values() if q.type in ("column", "columns"))
        named = [as_names(state.values.get(key)) for key in naming]
        settled = {name_key(name) for names in named for name in names}
        leaks = {n: f.evidence for f in profile.findings if f.id == "target_leak" for n in f.unsafe}
        carriers = profile.carriers() if state.values["data_kind"] == "table" else []
        if profile.records:
            if undated := of_records.undated_columns(profile, settled):
                yield "overwritten", partial(self._overwritten, undated)
            carriers = [name for name in carriers if name not in [*undated, profile.records.at]]
        open_ = [name for name in [*leaks, *carriers] if name_key(name) not in settled]
        if open_ and moment is None and state.asks(questions["moment"]) and not profile.records:
            yield turn(questions["moment"])
        for name in open_:
            ask_it = partial(known_in_time, self.prompts, name, leaks.get(name), moment)
            yield f"known {name}", partial(self._add_to_reply, ask_it, name)

    def _add_to_reply(self, ask_it: Callable[[], str | None], name: str) -> Changes:
        return self._adding(key, name) if (key := ask_it()) else {}

    def _answer(self, state: State, question: Question, proposal: Value | None) -> Changes:
        value = self._ask(state, question, proposal)
        if question.id == "exclude" and (earlier := as_names(state.answers.get("exclude"))):
            names = list(dict.fromkeys([*earlier, *as_names(value)]))
            value = names[0] if len(names) == 1 else names
        return {question.id: value}

    def _ask(self, state: State, question: Question, proposal: Value | None) -> Value | None:
        profile, names = state.profile, []
        if question.id == "known_ahead":
            names = _spare_columns(state)
        elif profile and profile.records and (parts := of_records.menu(profile.records, question)):
            names = parts
        elif profile and question.type in ("column", "columns"):
            names = [
                name for name in profile.columns if name not in as_names(state.values.get("target"))
            ]
        elif question.id == "label_where" and profile and profile.records and profile.records.label:
            table, kinds = profile.records.label.table, of_records.kinds_of_row(profile.records)
            apart = f" They can be told apart by {listed(kinds, word='or')}." if kinds else ""
            say("\n" + wrap(f"Every row of {table} counts, unless you narrow it.{apart}"))
        elif profile and profile.target and question.type == "values" and question.sets:
            names = [] if profile.target.withheld else profile.target.classes
        if (known := shown_by_data(profile).get(question.id)) and not known.certain:
            say(
                "\n"
                + wrap(f"The data suggests {shown(known.value)}, but it is a guess: {known.why}.")
            )
        return ask(self.prompts, question, names, proposal, question in state.missing)

    def _repair(self, error: InputError) -> Changes:
        if not isinstance(error, UnclearError):
            say(f"\n{error}")
            raise GoBack
        question = self.start.knowledge.questions[error.question]
        if error.cause.endswith("?"):  # the same question, put for this data
            question = question.model_copy(update={"prompt": error.cause})
        else:
            say("\n" + wrap(str(error)))
        choices = [choice for choice in error.choices if choice != NONE]
        usual = USUAL_WINDOW if question.id == "label_window" else None
        value = ask(self.prompts, question, choices, usual, needed=bool(question.work_it_out))
        if value == NONE and question.id == "sheet":  # no one sheet, so they belong together
            question, choices = self.start.knowledge.questions["entity"], []
            value = ask(self.prompts, question, choices, None, needed=False)
        if value in (None, NONE) and error.otherwise:
            question = self.start.knowledge.questions[error.otherwise]
            value = ask(self.prompts, question, choices, None, needed=False)
        if value is None or (value == NONE and NONE not in error.choices):
            raise error
        if question.type == "columns" and value != NONE:
            value = [*as_names(self.stated.answers.get(question.id)), *as_names(value)]
        return {question.id: value}

    def _contradiction(self, names: list[str], why: str) -> Changes:
        say("\n" + wrap(f"The answers to {listed(names)} contradict each other. {why}"))
        answers = self.stated.answers
        options = [Option(name, f"{name}: {shown(answers[name])}") for name in names]
        raise _Revise(choose(self.prompts, "Which one should change?", options))

    def _challenge(self, name: str, answer: Value, evidence: str) -> Changes:
        say("\n" + wrap(f"You said {name}: {shown(answer)}, but the data disagrees: {evidence}"))
        mine = "Keep my answer" if answer == NONE else "Note my answer; the data still decides"
        options = [Option("data", "Go with the data"), Option("mine", mine)]
        return {name: None} if choose(self.prompts, "Which is right?", options) == "data" else {}

    def _missing_code(self, evidence: str, name: str) -> Changes:
        say("\n" + wrap(evidence))
        options = [
            Option("no", "No, it is a real value", "It is kept."),
            Option("yes", "Yes, it stands for missing", "It is read as a blank."),
            Option("unsure", "Not sure", "It is kept."),
        ]
        if choose(self.prompts, f"Does that mean that {name} was not recorded?", options) == "yes":
            return self._adding("missing_codes", name)
        target = map(name_key, as_names(self.stated.answers.get("target")))
        return self._adding("keep", name) if name_key(name) in target else {}

    def _adding(self, key: str, *added: str) -> Changes:
        names = [*as_names(self.stated.answers.get(key)), *added]
        return {key: names[0] if len(names) == 1 else names}

    def _propose(self, key: str, evidence: str, name: str) -> Changes:
        say("\n" + wrap(evidence))
        prompt = {
            "group": f"Will the model meet new values of {name}, not in this file?",
            "time": f"Will the model be used on later values of {name}?",
            "site": f"Will the model be used at a new {name}, not in this file?",
        }[key]
        reply = choose(
            self.prompts,
            prompt,
            [*YES_NO, Option("unsure", "Not sure")],
            "no" if key == "site" else "yes",
        )
        return {key: {"yes": name, "no": NONE}.get(reply)}

    def _show_diagnosis(self, state: State) -> Changes:
        if self.full:
            spec = advise(self.stated, state.profile, self.folder).spec
            say("\n" + diagnosis_text(spec, state.knowledge, brief=True))
        return {}

    def _offer_setup(self) -> Changes:
        say()
        options = [
            Option(
                "yes",
                "Yes, review the setup",
                "Columns, costs and use. Any question can be skipped.",
            ),
            Option("no", "No, use safe defaults", "`advisor update` can change any answer later."),
        ]
        if choose(self.prompts, "Tailor the project to your problem?", options) == "yes":
            self.steps.append(("setup review", {}))
        return {}

    def _review(self, state: State) -> Changes:
        say(heading("Your answers"))
        questions = state.knowledge.questions
        lines = {
            name: f"{name}: {meaning(questions[name], value)}"
            for name, value in state.answers.items()
        }
        say("\n".join(wrap(line, "  ") for line in lines.values()) + "\n")
        options = [Option("yes", "Yes, go ahead"), Option("change", "Change an answer")]
        if (
            choose(self.prompts, f"These lead to {state.approach.id}. Is that all right?", options)
            == "yes"
        ):
            return {}
        skipped = {k: f"{k}: not sure" for k, _ in self.steps if k in questions and k not in lines}
        options = [Option(name, line[:70]) for name, line in (lines | skipped).items()]
        raise _Revise(choose(self.prompts, "Which one?", options))

    def _revise(self, name: str) -> None:
        """Ask a question again, and drop the answers that no longer belong on the path."""
        knowledge, before = self.start.knowledge, self.stated.answers
        state = resolve(knowledge, before, self._profile())
        try:
            value = self._ask(state, knowledge.questions[name], before.get(name))
        except GoBack:
            return
        answers: Answers = {k: v for k, v in before.items() if k != name}
        after = resolve(
            knowledge, answers | ({} if value is None else {name: value}), state.profile
        )
        stale = {
            k
            for k in before
            if state.asks(knowledge.questions[k]) and not after.asks(knowledge.questions[k])
        }
        stale = {k for k in stale if after.rule or knowledge.questions[k].stage == "framing"}
        self.steps = [step for step in self.steps if step[0] not in stale | {name}]
        self.steps.append((name, dict.fromkeys(stale) | {name: value}))


class _Revise(Exception):  # noqa: N818
    def __init__(self, name: str) -> None:
        self.name = name


def _spare_columns(state: State) -> list[str]:
    """Those that have no job in a forecast yet, and could be an input."""
    jobs = ("target", "time", "series", "exclude")
    taken = {name_key(name) for job in jobs for name in as_names(state.values.get(job))}
    columns = state.profile.columns if state.profile else {}
    usable = (name for name, c in columns.items() if c.kind in ("number", "category", "text"))
    return [name for name in usable if name_key(name) not in taken]


def _is_plain_table(profile: Profile) -> bool:
    texts = any(column.kind == "text" for column in profile.columns.values())
    return bool(profile.records) or (not texts and profiling.LIKE_READINGS not in profile.notes)

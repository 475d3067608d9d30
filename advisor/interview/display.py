"""What the commands print for people to read."""

import shutil
import textwrap
from collections.abc import Iterable

import typer

from advisor.knowledge.tables import Knowledge
from advisor.knowledge.values import shown
from advisor.spec.document import Diagnosis, Profile, Spec
from advisor_runtime.records.drawing import drawing
from advisor_runtime.settings import RecordSettings
from advisor_runtime.utils.errors import listed

RISKS_SHOWN = 4


def wrap(text: str, first: str = "", rest: str | None = None) -> str:
    """Fit a paragraph to the terminal. Control characters from a file are never passed on."""
    width = min(max(shutil.get_terminal_size().columns - 1, 40), 100)
    text = "".join(c if c.isprintable() else " " for c in text) if not text.isprintable() else text
    indent = " " * len(first) if rest is None else rest
    return textwrap.fill(
        text,
        width,
        initial_indent=first,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def heading(text: str) -> str:
    """A title with a blank line above it."""
    return "\n" + typer.style(text, bold=True)


def section(title: str, items: Iterable[str]) -> list[str]:
    """A titled list, or nothing if it is empty."""
    lines = [wrap(item, "  - ") for item in items]
    return [heading(title), *lines] if lines else []


def headline(diagnosis: Diagnosis) -> str:
    """The paradigm first, then the approach."""
    return f"{diagnosis.paradigm[:1].upper()}{diagnosis.paradigm[1:]}: {diagnosis.approach}"


def diagnosis_text(spec: Spec, knowledge: Knowledge, brief: bool = False) -> str:
    """The diagnosis, with its reasons, its rival and its risks."""
    d = spec.diagnosis
    trains = knowledge.approaches[d.approach].trains
    lines = [typer.style(f"{headline(d)} ({d.title})", bold=True), wrap(d.reason), ""]
    parts = {"Task": d.task, "Experience": d.experience, "Success": d.measure}
    lines += [wrap(text, f"  {label:12}") for label, text in parts.items()]
    reasons = (
        f"{knowledge.questions[r.question].prompt} {r.meaning} ({r.question}: {shown(r.answer)})"
        for r in d.because
    )
    lines += section("Because", reasons)
    lines += section(
        "Runner-up",
        (
            f"{a.approach}, with {a.question}: {shown(a.answer)} ({a.meaning})"
            for a in d.alternatives
        ),
    )
    if brief:
        return "\n".join(lines)
    defaults = [f"{a.question}: {shown(a.value)}" for a in d.assumed if a.why == "the default"]
    reasoned = [
        f"{a.question}: {shown(a.value)} ({a.why})" for a in d.assumed if a.why != "the default"
    ]
    lines += section(
        "Assumed", [*reasoned, *([f"By default, {', '.join(defaults)}"] if defaults else [])]
    )
    lines += section("What the data shows", d.findings)
    spare = [f"Not needed on this path: {listed(d.not_needed, 20)}."] if d.not_needed else []
    lines += section("Not handled", [*(f"{u.need}: {u.by_hand}" for u in d.not_handled), *spare])
    lines += section("Plan" if trains else "What to do instead", d.plan)
    lines += section("Data needed", d.data_needed)
    lines += section("If you have no data yet", d.collection_plan)
    risks = [f"{risk.title}. {risk.text}" for risk in spec.risks[:RISKS_SHOWN]]
    if others := [risk.id for risk in spec.risks[RISKS_SHOWN:]]:
        risks.append(f"Also {listed(others, 20)}. `advisor explain NAME` teaches each.")
    return "\n".join([*lines, *section("Risks", risks)])


def tables_drawn(records: RecordSettings) -> list[str]:
    """The tables of raw records and their links, as lines for the terminal."""
    return ["  " + "".join(filter(str.isprintable, line)) for line in drawing(records.tables)]


def inspection_text(profile: Profile, messages: list[str]) -> str:
    """The columns, then each finding."""
    lines = [typer.style(f"{profile.rows:,} rows, {len(profile.columns):,} columns", bold=True)]
    if records := profile.records:
        about = (
            f"Examples, of each {records.entity}"
            if not records.examples
            else f"Examples, from {records.examples}"
        )
        lines = [typer.style("Tables", bold=True), *tables_drawn(records), heading(about), *lines]
    width = min(40, max(map(len, profile.columns)))
    for name, column in list(profile.columns.items())[:60]:
        blank = f"{column.missing:,} blank" if column.missing else ""
        lines.append(wrap(f"{name:{width}}  {column.kind:8}  {blank}", "  "))
    if len(profile.columns) > 60:
        lines.append(f"  and {len(profile.columns) - 60:,} more; --json lists them all")
    lines += map(wrap, profile.notes)
    if target := profile.target:
        classes = f" ({listed(target.classes)})" if target.classes else ""
        positive = f"; positive: {shown(target.positive)}" if target.positive else ""
        facts = f"labels: {target.labels}; output: {target.output}{classes}{positive}."
        doubts = [f"{key.capitalize()} is a guess: {why}." for key, why in target.guessed.items()]
        lines += [heading("Target"), wrap(" ".join([facts, *doubts]), "  ")]
    for finding, text in zip(profile.findings, messages, strict=True):
        lines += [heading(finding.id), wrap(text, "  ")]
    if not messages:
        lines.append("\nNo findings.")
    if not profile.target:
        later = ", or labels=later," if profile.records else ""
        lines.append(f"\nAdd --set target=COLUMN{later} to look for leaks and label problems too.")
    return "\n".join(lines)

"""Reading the user's data into a profile, with the same code that their project will use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from advisor_starter.core.errors import InputError, UnclearError
from advisor_starter.core.settings import Settings, find_columns, name_key

from .answers import Answers, Stated
from .knowledge import Knowledge
from .spec import ColumnProfile, Profile, TargetProfile
from .values import as_names

if TYPE_CHECKING:
    import polars as pl

    from advisor_starter.core.labels import Labels

# The answers that change what is read or found. Others can change without the data at hand.
READ_WITH = [
    *("sheet", "encoding", "date_order", "decimal", "categories", "text", "blank_is_no"),
    *("target", "output", "positive", "classes", "blank_means", "roll_up"),
]
LAID_OUT_BY = ["data_kind", "node", "links"]
CODED = ("image", "signal", "graph")
PLAIN_KINDS = ("number", "category", "date")
LABEL_OUTPUTS = (None, "category", "categories", "ordered", "number", "count")
STRAY_BLANKS = 0.05  # up to this share of blank labels is untidiness, not a kind of problem
UNSEEN = "{} names pictures, which are not looked at. To learn from them, set data_kind: image."
LIKE_READINGS = (
    "Each row follows on from the last, as the readings of a sensor do. If that is what they are, "
    "set data_kind: signal, so that a window of them is one example."
)


def current_profile(stated: Stated, reread: bool) -> Profile | None:
    """Profile the data, or reuse the profile that a spec stored if it still applies."""
    answers, stored = stated.answers, stated.profile
    if "data" not in answers:
        return None
    path = Path(str(answers["data"]))
    if stored and not reread:  # an answer may name a column that the file has gained since
        try:
            spell_columns(answers, list(stored.columns), stated.knowledge)
        except InputError:
            reread = True
    if stored and stored.read_with == read_with(answers) and not (reread and path.exists()):
        return stored
    if stored and not path.exists():
        raise InputError(
            f"These answers change how the data is read, and {path} is not here. "
            "Run this where the data is, or give its path with --data."
        )
    return profile(path, answers, stated.knowledge)


def read_with(answers: Answers) -> Answers:
    """The answers on which a profile depends."""
    names = [*READ_WITH, *LAID_OUT_BY * (answers.get("data_kind") in CODED)]
    return {name: answers[name] for name in names if name in answers}


def reading_settings(answers: Answers, names: list[str], knowledge: Knowledge) -> Settings:
    """The settings that reading depends on, with columns spelt as the file has them."""
    spelled = spell_columns(answers, names, knowledge)
    keys = [key for key in [*READ_WITH, "exclude"] if key in Settings.model_fields]
    values = {key: spelled[key] for key in keys if key in spelled}
    if isinstance(values.get("positive"), str):
        values["positive"] = [str(values["positive"])]
    values["categories"] = [*as_names(values.get("categories")), *as_names(spelled.get("roll_up"))]
    if values.get("output") not in LABEL_OUTPUTS:
        del values["output"]
    split = {key: names[0] for key in ("time", "site") if (names := as_names(spelled.get(key)))}
    return Settings.model_validate(values | {"split": split})


def spell_columns(answers: Answers, names: list[str], knowledge: Knowledge) -> Answers:
    """Spell every column that the answers name as the data does; name any that it lacks."""
    spelled, faults, known = dict(answers), [], set(map(name_key, names))
    unlabelled = answers.get("labels") in ("none", "heuristics")
    for key, value in answers.items():
        question, wanted = knowledge.questions[key], as_names(value)
        if question.type not in ("column", "columns") or not wanted:
            continue
        if question.type == "columns" and name_key(wanted[0]) not in known and len(wanted) == 1:
            wanted = [part.strip() for part in wanted[0].split(",")]
        if key == "target" and unlabelled and name_key(wanted[0]) not in known:
            del spelled[key]  # it names the label that is yet to be made
            continue
        try:
            found = find_columns(wanted, names, f"`{key}`")
            spelled[key] = found[0] if len(found) == 1 else found
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join([*(fault.split("\n")[0] for fault in faults[:-1]), faults[-1]]))
    return spelled


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """The matrices here are tiny, and idle BLAS threads would spin away a quarter of the CPU."""
    unset = "OPENBLAS_NUM_THREADS" not in os.environ
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    yield
    if unset:
        del os.environ["OPENBLAS_NUM_THREADS"]  # training, under --run, does want them


def profile(path: Path, answers: Answers, knowledge: Knowledge) -> Profile:
    """Survey a table and examine it."""
    # These load polars and numpy, which a run without data should not wait for.
    with _one_blas_thread():
        import numpy as np

    from advisor_starter.core.findings import examine
    from advisor_starter.core.findings.targets import count_parameters, unlabelled_sites
    from advisor_starter.core.labels import read_labels
    from advisor_starter.core.survey import survey
    from advisor_starter.readers.pictures import naming_pictures

    from .opening import given_split, given_subject, open_data

    table = open_data(path, answers)
    stated, answers = answers, {**table.implies, **answers}
    settings = reading_settings(answers, table.names, knowledge)
    seen = survey(table, settings)
    kinds = {name: c.kind for name, c in seen.columns.items() if name not in settings.target}
    tags = answers.get("output") == "tags"
    if answers.get("data_kind") == "text" and "text" not in kinds.values() and not tags:
        words = [name for name, kind in kinds.items() if kind == "category"]
        raise UnclearError(
            "The data is said to be text, but no column reads as sentences.", "text", words
        )
    readable = settings.target and answers.get("output") not in ("tags", "mask")
    labels = read_labels(seen.sample, settings) if readable else None
    if (
        labels
        and answers.get("data_kind") in CODED
        and _are_codes(labels, seen.sample[settings.target[0]])
    ):
        classes = read_labels(seen.sample, settings.model_copy(update={"output": "category"}))
        why = "whole numbers in a row; in such data these are mostly codes for classes"
        labels = replace(classes, guessed={"output": why})
    findings = [f for f in examine(seen, labels, settings) if not tags or f.id != "duplicate_rows"]
    target = None
    if labels:
        values = labels.values[labels.known]
        blank = 0 if labels.known.all() else max(seen.missing[name] for name in settings.target)
        found = {finding.id for finding in findings}
        kind = "some" if blank > STRAY_BLANKS * seen.rows else "all"
        counts = values.sum(axis=0) if values.ndim > 1 else np.unique(values, return_counts=True)[1]
        places = [name for name, held in kinds.items() if held in ("category", "number")]
        new_site = unlabelled_sites(seen.sample, places, labels.known) if kind == "some" else None
        target = TargetProfile(
            labels="positives_only"
            if "positives_only" in found
            else kind
            if len(values)
            else "none",
            labeled_rows=seen.rows - blank,
            output=labels.output if len(values) else None,
            classes=labels.classes,
            positive=labels.positive,
            rarest_share=float(f"{counts.min() / len(values):.3g}") if labels.classes else None,
            blank_by=new_site[0] if new_site else None,
            guessed=labels.guessed,
        )
    aside = {*settings.target, *(name for finding in findings for name in finding.unsafe)}
    aside |= {f.columns[0] for f in findings if f.id in ("repeated_entities", "time_drift")}
    usable = [n for n, c in seen.columns.items() if n not in aside and c.kind in PLAIN_KINDS]
    numbers = [name for name in usable if seen.columns[name].kind == "number"]
    hint = "data_kind" not in answers and bool(numbers) and _follow_on(seen.sample, numbers[:20])
    pictures = [] if "data_kind" in answers else naming_pictures(seen.sample)
    apart = given_split(seen.sample, answers) or given_subject(seen.sample, answers)
    return Profile(
        rows=seen.rows,
        parameters=count_parameters(seen.sample, usable),
        read_with=read_with(stated),
        implies=table.implies | apart,
        target=target,
        notes=sorted(table.notes) + [LIKE_READINGS] * hint + [*map(UNSEEN.format, pictures)],
        findings=findings,
        columns={
            name: ColumnProfile(**column.model_dump(), missing=seen.missing[name])
            for name, column in seen.columns.items()
        },
    )


def _follow_on(sample: "pl.DataFrame", names: list[str]) -> bool:
    """Whether most columns move only a little, and both ways, from one row to the next."""
    import polars as pl

    from advisor_starter.core.header import ROW

    steps = sample.select(pl.col(names).diff() / pl.col(names).std()).filter(
        sample[ROW].diff() == 1
    )
    moves = steps.fill_nan(0).fill_null(0).to_numpy()
    if len(moves) < 300:
        return False
    return bool(((moves.std(axis=0) < 0.5) & ((moves < 0).mean(axis=0) > 0.3)).mean() > 0.5)


def _are_codes(labels: "Labels", cells: "pl.Series") -> bool:
    """Whether a target of doubtful kind holds every whole number from 0 or 1 to a few dozen."""
    values = cells.drop_nulls().unique().sort().head(51).to_list()
    runs = (list(range(start, start + min(len(values), 50))) for start in (0, 1))
    return "output" in labels.guessed and len(values) > 2 and values in runs

"""Reading the target: its classes, which one is positive, and what a blank means."""

import re
from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.columns.cells import as_keys, as_numbers, as_spelled, as_words, matched
from advisor_runtime.columns.lists import BRACKETED
from advisor_runtime.columns.privacy import ALIAS
from advisor_runtime.settings import Settings, name_key
from advisor_runtime.utils.errors import InputError, UnclearError, did_you_mean, listed

MAX_CLASSES = 200
YES = {"1", "yes", "t", "positive", "pos", "+", "present", "x"}
NO = {"0", "no", "f", "negative", "neg", "-", "absent", "none", "-1", "normal", "healthy"}
SCALES = [
    ["none", "very low", "low", "mild", "medium", "moderate", "high", "severe", "very high"],
    ["very bad", "very poor", "bad", "poor", "fair", "ok", "good", "very good", "excellent"],
    ["very negative", "negative", "neutral", "positive", "very positive"],
    ["strongly disagree", "disagree", "neutral", "agree", "strongly agree"],
    ["never", "rarely", "sometimes", "often", "always"],
    ["small", "medium", "large"],
]
CODE = r"^[A-Za-z]\d\d(\.?\d{1,4})?$"
TAG_MARKS = r"\s*[;,|]\s*"


@dataclass(frozen=True)
class Labels:
    """The target as numbers: a quantity, a class's position, or a 0/1 column per label."""

    output: str
    values: NDArray[np.float64]  # NaN where there is no label
    classes: list[str] = field(default_factory=list)  # with two, the positive one is last
    positive: list[str] = field(default_factory=list)
    guessed: dict[str, str] = field(default_factory=dict)  # setting: why it might be otherwise

    @property
    def known(self) -> NDArray[np.bool_]:
        """Which rows have a label."""
        return np.asarray(~np.isnan(self.values.reshape(len(self.values), -1)).any(axis=1))

    @property
    def is_binary(self) -> bool:
        """Whether the target is a yes or a no."""
        return self.output == "category" and len(self.classes) == 2


def read_labels(table: pl.DataFrame, settings: Settings) -> Labels:
    """Read the target as the settings describe it, judging from its values where they don't."""
    closed = set(map(name_key, settings.blank_is_no)) & set(map(name_key, settings.target))
    blank_is_no = settings.blank_means == "negative" or bool(closed)
    if len(settings.target) > 1:
        return _several_columns(table, settings, blank_is_no)
    cells = table[settings.target[0]]
    if not cells.count():
        return Labels(settings.output or "category", np.full(len(cells), np.nan))
    output, guessed = settings.output, {}
    if output is None:
        output, doubt = ("category", "") if settings.positive else _guess_output(cells)
        guessed = {"output": doubt} if doubt else {}
    if output == "categories":
        return _tags(cells, blank_is_no)
    if output in ("category", "ordered"):
        column = settings.columns.get(cells.name)
        words = as_spelled(cells) if column and column.cased else as_words(cells)
        return _classes(words, output, settings, blank_is_no, guessed)
    if not cells.dtype.is_numeric():
        cells = _as_quantity(cells, output)
    values = (cells.fill_null(0) if blank_is_no else cells).cast(pl.Float64).to_numpy()
    if output == "count" and np.nanmin(values) < 0:
        raise InputError(f"{cells.name} has negative values, so is no count. Set output: number.")
    return Labels(output, values, guessed=guessed)


def _as_quantity(cells: pl.Series, output: str) -> pl.Series:
    words = as_keys(cells)
    flags = output == "ranking" and words.drop_nulls().is_in(YES | NO).all()  # clicked or not
    numbers = words.is_in(YES).cast(pl.Float64) if flags else as_numbers(cells.cast(pl.String))
    if numbers.count() < cells.count():
        raise InputError(
            f"`output` is {output}, but {cells.name} does not hold numbers. "
            "Set output: category, or name another `target`."
        )
    return numbers


def _guess_output(cells: pl.Series) -> tuple[str, str]:
    """Return the likeliest kind of output, and the reason to doubt it if there is one."""
    distinct = cells.drop_nulls().unique()
    if cells.dtype == pl.Datetime:
        raise InputError(
            f"{cells.name} holds dates. To predict when, add a column with the days until then, "
            "and make that the `target`."
        )
    if not cells.dtype.is_numeric():
        if cells.null_count() > 0.05 * len(cells) and distinct.str.contains(CODE).all():
            raise UnclearError(
                f"{cells.name} holds codes and blanks. Which codes count as a yes? E11* takes "
                "all that start with E11; `blank_means` says what a blank is.",
                "positive",
            )
        tags = _split_tags(distinct).explode().unique()
        if len(tags) < len(distinct) and tags.is_in(distinct.implode()).sum() > len(tags) / 2:
            return "categories", "its cells list several labels"
        if len(distinct) > 2 and _on_scale(distinct.to_list()):
            return "ordered", "its values read as steps on a scale"
        return "category", ""
    values = np.sort(distinct.to_numpy())
    if len(values) <= 2:
        return "category", ""
    if (values % 1).any():
        return "number", ""
    median = np.nanmedian(cells.to_numpy())
    counted = values[0] in (0, 1) and median < np.nanmean(cells.to_numpy()) and median <= 200
    if len(values) > 20:
        return "count" if counted else "number", ""
    doubt = f"whole numbers from {values[0]:g} to {values[-1]:g} may be codes, ratings or counts"
    sizes = cells.drop_nulls().unique_counts().to_numpy()
    gapped = np.ptp(values) > 3 * len(values)
    if sizes.min() >= 5 and (gapped or (len(values) > 5 and 2 * sizes.min() > sizes.max())):
        return "category", doubt
    if len(values) <= 10 and not gapped and not (values[0] == 0 and len(values) > 5 and counted):
        return "ordered", doubt
    return "count" if counted else "number", doubt


def _on_scale(names: list[str]) -> list[str]:
    """Order names along a number line or a familiar scale; give nothing if there is none."""
    numbers = as_numbers(pl.Series(names, dtype=pl.String))
    if not numbers.null_count():
        return [name for _, name in sorted(zip(numbers, names, strict=True))]
    for scale in SCALES:
        if all(name.casefold() in scale for name in names):
            return sorted(names, key=lambda name: scale.index(name.casefold()))
    return []


def _keys(names: list[str]) -> list[str]:
    return list(as_keys(pl.Series(names, dtype=pl.String)))


def _classes(
    words: pl.Series, output: str, settings: Settings, blank_is_no: bool, guessed: dict[str, str]
) -> Labels:
    counts = dict(words.drop_nulls().alias("word").value_counts(name="rows").iter_rows())
    names = sorted(counts)
    positive = settings.positive if output == "category" else []
    if output == "category" and not positive and len(names) <= 2 and len(settings.classes) <= 2:
        positive, doubt = _pick_positive(counts)
        guessed = guessed | ({"positive": doubt} if doubt else {})
    if positive:
        hits = _matching(names, positive, words.name)
        rest = [name for name in names if name not in hits]
        if len(rest) > 1 and len(settings.classes) == 2 and settings.classes[0] != "other":
            raise InputError(
                f"{words.name} had two values, and now holds {listed(names)}. Empty the cells "
                "that are not final. If all others do mean no, remove `classes` from the spec."
            )
        values = words.is_in(hits).cast(pl.Float64).fill_null(0 if blank_is_no else np.nan)
        yes = " or ".join(positive) if len(hits) > 1 else hits[0]
        no = rest[0] if len(rest) == 1 else "other" if rest else "0" if yes == "1" else "no"
        return Labels(output, values.to_numpy(), [no, yes], positive, guessed)
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"{words.name} has {len(names):,} different values, over the limit of {MAX_CLASSES} "
            "classes. Set output: number, name the values that count in `positive`, or merge some."
        )
    classes = settings.classes or _on_scale(names) or (names if output == "category" else [])
    held = list(matched(classes, names))  # each class as this file spells it
    classes = [
        own if own and c.startswith(ALIAS) else c for c, own in zip(classes, held, strict=True)
    ]
    new = [name for name in names if name not in held]
    if new and output == "ordered":
        raise UnclearError(
            f"The place of {listed(new)} in the order of {words.name} is not known. "
            "List every value, from lowest to highest.",
            "classes",
        )
    classes = [*classes, *new]
    places = {name: at for at, name in enumerate([*held, *new]) if name is not None}
    values = words.replace_strict(places, default=None, return_dtype=pl.Float64)
    return Labels(output, values.fill_null(np.nan).to_numpy(), classes, guessed=guessed)


def _pick_positive(counts: dict[str, int]) -> tuple[list[str], str]:
    names = sorted(counts, key=lambda name: (counts[name], name))
    keys = dict(zip(names, _keys(names), strict=True))
    if set(keys.values()) == {"1", "2"}:
        return names[:1], "it is the rarer class; 1 and 2 can be coded either way round"
    for name, other in zip(names, reversed(names), strict=True):
        negation = re.fullmatch(rf"(non?|not|un)[-_ ]?{re.escape(keys[name])}", keys[other])
        if keys[name] in YES or (name != other and (keys[other] in NO or negation)):
            return [name], ""
    return names[:1], "it is the rarer class" if len(names) == 2 else ""


def _matching(names: list[str], positive: list[str], column: str) -> list[str]:
    keys = dict(zip(names, _keys(names), strict=True))
    hits = []
    for wanted, key, own in zip(positive, _keys(positive), matched(positive, names), strict=True):
        if own is not None and key not in ("1", "yes", "0", "no"):
            hits.append(own)
            continue
        prefix = wanted.endswith("*") and key not in keys.values()
        same = {key, {"1": "yes", "yes": "1", "0": "no", "no": "0"}.get(key)}
        hits += [n for n in names if keys[n] in same or (prefix and keys[n].startswith(key[:-1]))]
    if not hits:
        raise InputError(
            f"`positive` is {listed(positive)}, which {column} never holds."
            f"{did_you_mean(positive[0], names)}\nValues: {listed(names, 20)}"
        )
    return sorted(set(hits))


def _several_columns(table: pl.DataFrame, settings: Settings, blank_is_no: bool) -> Labels:
    columns = []
    for name in settings.target:
        keys = as_keys(table[name])
        if not keys.drop_nulls().is_in(YES | NO).all():
            raise InputError(
                f"With several targets each must be yes or no, and {name} is not. "
                "Name one `target`, and make a project for each."
            )
        columns.append(keys.is_in(YES).cast(pl.Float64).fill_null(0 if blank_is_no else np.nan))
    return Labels("categories", np.column_stack(columns), list(settings.target))


def _split_tags(cells: pl.Series) -> pl.Series:
    inside = cells.str.extract(BRACKETED).str.replace_all("['\"]", "")
    return inside.fill_null(cells).str.replace_all(TAG_MARKS, "\n").str.split("\n")


def _tags(cells: pl.Series, blank_is_no: bool) -> Labels:
    lists = _split_tags(as_words(cells))
    names = sorted(as_words(lists.explode()).drop_nulls().unique())
    if len(names) > MAX_CLASSES:
        raise InputError(f"{cells.name} lists over {MAX_CLASSES} labels. Merge the rare ones.")
    keys = lists.list.eval(pl.element().str.to_lowercase())
    blank = 0 if blank_is_no else np.nan
    columns = [keys.list.contains(name.lower()).cast(pl.Float64).fill_null(blank) for name in names]
    return Labels("categories", np.column_stack(columns), names)

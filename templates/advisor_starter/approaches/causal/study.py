"""The usable rows as numbers: the outcome, the treatment, and what is adjusted for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy import sparse

from ...core.cells import as_keys, as_words
from ...core.dataset import Data, Encoder, Floats, Ints
from ...core.errors import InputError, UnclearError, listed
from ...core.header import ROW
from ...core.labels import NO, YES, read_labels
from ...core.settings import find_columns, name_key
from ...core.splits import Mask, units
from .inference import LeastSquares
from .settings import Settings

MIN_ROWS = 8
MAX_GROUPS = 12  # a treatment with more values is an amount
CONTROL = re.compile(
    r"\b(control|ctrl|placebo|sham|untreated|unexposed|usual|standard|baseline|hold ?out|wait ?list"
    r"|old|original|before|pre|off|no|not|non|none|without)\b"
)


@dataclass(frozen=True)
class Variable:
    """A column as numbers, NaN where it is blank, and how a sentence names it."""

    name: str
    values: Floats
    phrase: str
    binary: bool = True
    doubt: str = ""  # what was guessed in reading it


@dataclass(frozen=True)
class Study:
    """The rows that have all that the design needs. The features are those to adjust for."""

    data: Data
    settings: Settings
    outcome: Variable
    treatment: Variable
    rows: Ints  # their positions among all the rows read
    clusters: Ints
    notes: list[str]

    @property
    def y(self) -> Floats:
        """The outcome of each row."""
        return self.outcome.values[self.rows]

    @property
    def t(self) -> Floats:
        """The treatment of each row: 0 or 1, or an amount."""
        return self.treatment.values[self.rows]

    def take(self, keep: Mask | Ints) -> "Study":
        """Keep some rows."""
        data = self.data.take(keep)
        return replace(self, data=data, rows=self.rows[keep], clusters=self.clusters[keep])

    def covariates(self) -> tuple[Floats, list[str]]:
        """What is adjusted for, scaled and with blanks marked, and a name for each column."""
        if not self.data.features:
            return np.empty((len(self.data), 0)), []
        encoder = self.data.encoder("linear")
        x = encode(encoder, self.data.table)
        varied = np.flatnonzero(np.ptp(x, axis=0))
        return x[:, varied], [encoder.names[at] for at in varied]


def encode(encoder: Encoder, table: pl.DataFrame) -> Floats:
    """Rows as a dense matrix."""
    x = encoder.transform(table)
    return np.asarray(x.toarray() if sparse.issparse(x) else x, dtype=np.float64)


def read_study(
    data: Data, settings: Settings, treatment: Variable, needs: Sequence[Variable] = ()
) -> Study:
    """Read the outcome, and keep the rows in which it, the treatment and `needs` are all known."""
    jobs = [*settings.target, settings.treatment, *(variable.name for variable in needs)]
    if twice := sorted({name for name in jobs if jobs.count(name) > 1}):
        raise InputError(f"{listed(twice)} is named for two jobs. Give each its own column.")
    outcome = _outcome(data, settings)
    variables = [outcome, treatment, *needs]
    blank = {variable.name: np.isnan(variable.values) for variable in variables}
    rows = np.flatnonzero(~np.any(list(blank.values()), axis=0))
    gaps = listed(
        f"{name} ({mask.sum():,} of {len(mask):,})" for name, mask in blank.items() if mask.any()
    )
    lost = f"Rows are left out for a blank or unused value in {gaps}." * bool(gaps)
    if len(rows) < MIN_ROWS:
        raise InputError(f"{len(rows)} usable rows are too few to estimate from. {lost} Add rows.")
    data = replace(data.take(rows), features=_adjusted(data, settings, variables))
    for variable in variables:
        require_varied(data, variable.name, variable.values[rows])
    settings, grouped = _grouped(data, settings)
    notes = [
        *(variable.doubt for variable in variables),
        lost,
        grouped,
        _unadjusted(data, settings),
    ]
    clusters = units(replace(data, features=[]), settings.split)  # equal rows are separate cases
    return Study(data, settings, outcome, treatment, rows, clusters, list(filter(None, notes)))


def require_varied(data: Data, name: str, values: Floats) -> None:
    """Refuse a column that gives nothing to compare."""
    if len(values) and np.ptp(values):
        return
    filled = data.table.filter(data.table[name].is_not_null())
    if filled.is_empty():
        raise InputError(f"{name} is blank in all {len(data):,} rows. Fill it, or name another.")
    rows, words = filled[ROW], as_words(filled[name]).unique().sort()
    raise InputError(
        f"{name} is {listed(words, word='or')} in all {len(rows):,} usable rows (rows {rows[0]} to "
        f"{rows[-1]}), so there is nothing to compare. Add rows with another value. If a blank "
        "there means no, name it in `blank_is_no`."
    )


def require_both_arms(study: Study, least: int = 2) -> None:
    """One cluster on a side cannot show how much clusters vary by themselves."""
    for arm, side in ((1, "treated"), (0, "untreated")):
        if (count := len(np.unique(study.clusters[study.t == arm]))) < least:
            unit = listed(study.settings.split.group) or "row"
            rows = listed(study.data.table[ROW].filter(study.t == arm), 5)
            raise InputError(
                f"By {study.treatment.name}, only {count} of the {unit}s can count as {side} "
                f"(rows: {rows or 'none'}), and at least {least} are needed. Add more."
            )


def require_free(study: Study, variable: Variable, x: Floats) -> None:
    """Refuse controls that leave a cause no variation of its own."""
    values, fit = variable.values[study.rows], LeastSquares(x)
    if fit.residual(values).std() < 1e-6 * values.std() or len(x) < fit.basis.shape[1] + 6:
        raise InputError(
            f"In these {len(x):,} rows, {listed(study.data.features)} leave no variation in "
            f"{variable.name} to learn from. Name fewer columns in `adjust_for`, or add rows."
        )


def two_groups(
    data: Data, name: str, treated: Sequence[str] = (), control: Sequence[str] = ()
) -> Variable:
    """Read a column that puts rows on two sides. A value on neither side counts as blank."""
    words = as_words(data.table[name])
    names = sorted(words.drop_nulls().unique())
    if len(names) < 2:
        require_varied(data, name, np.empty(0))
    ones, zeros = _named(words, treated, "treated_value"), _named(words, control, "control_value")
    doubt = ""
    if not ones and not zeros:
        ones, doubt = _guess_treated(name, names)
    ones = ones or [value for value in names if value not in zeros]
    zeros = [value for value in zeros or names if value not in ones]
    sides = dict.fromkeys(ones, 1.0) | dict.fromkeys(zeros, 0.0)
    values = words.replace_strict(sides, default=None, return_dtype=pl.Float64).to_numpy()
    phrase = f"{name} = {listed(ones, word='or')} (rather than {listed(zeros, word='or')})"
    return Variable(name, values, phrase, doubt=doubt)


def read_treatment(data: Data, settings: Settings) -> Variable:
    """Read a treatment that is given or not."""
    return two_groups(data, settings.treatment, settings.treated_value, settings.control_value)


def read_dose(data: Data, settings: Settings) -> Variable:
    """Read a treatment that may also be an amount."""
    named = settings.treated_value or settings.control_value
    if is_amount(data.table[settings.treatment]) and not named:
        return read_amount(data, settings.treatment)
    return read_treatment(data, settings)


def is_amount(cells: pl.Series) -> bool:
    """Whether a column holds numbers, and more than two different ones."""
    return cells.dtype.is_numeric() and cells.drop_nulls().n_unique() > 2


def read_amount(data: Data, name: str) -> Variable:
    """Read a column of numbers."""
    return Variable(name, data.table[name].to_numpy(), f"one more unit of {name}", binary=False)


def _named(words: pl.Series, wanted: Sequence[str], key: str) -> list[str]:
    names = words.drop_nulls().unique().sort()
    keys = as_keys(pl.Series(wanted, dtype=pl.String))
    if not keys.is_in(as_keys(names).implode()).all():
        raise UnclearError(f"{words.name} does not hold {listed(wanted)}.", key, names.to_list())
    return names.filter(as_keys(names).is_in(keys.implode())).to_list()


def _guess_treated(column: str, names: list[str]) -> tuple[list[str], str]:
    if len(names) > MAX_GROUPS:
        raise InputError(
            f"{column} has {len(names):,} different values, and this design compares two groups. "
            "Add a yes/no column that says which rows count as treated, and name that."
        )
    if len(names) > 2:
        raise UnclearError(
            f"{column} has {len(names):,} values, and two groups are compared. Those not named "
            "as treated are the comparison, unless `control_value` picks among them.",
            "treated_value",
            names,
        )
    keys = [key if key in NO else re.sub("[-_]", " ", key) for key in as_keys(pl.Series(names))]
    for at in (0, 1):
        if keys[1 - at] in NO or (CONTROL.search(keys[1 - at]) and not CONTROL.search(keys[at])):
            return [names[at]], ""
    if plain := [name for name, key in zip(names, keys, strict=True) if key in YES - {"1"}]:
        return plain[:1], ""
    return names[1:], (
        f"{column} = {names[1]} was taken as the treated group. If it is the other, set "
        f"treated_value: {names[0]}."
    )


def _outcome(data: Data, settings: Settings) -> Variable:
    name, *others = settings.target
    if others:
        raise InputError("An effect is measured on one outcome at a time. Name one `target`.")
    numeric = is_amount(data.table[name]) and not settings.positive
    reading: dict[str, object] = {"output": "number" if numeric else "category", "classes": []}
    if data.table[name].drop_nulls().n_unique() < 2 and name not in settings.blank_is_no:
        require_varied(data, name, np.empty(0))
    labels = read_labels(data.table, settings.model_copy(update=reading))
    if numeric:
        return Variable(name, labels.values, name, binary=False)
    if not labels.is_binary:
        raise UnclearError(
            f"{name} must be a number, or a yes or a no. Say which values count as a yes.",
            "positive",
            labels.classes,
        )
    return Variable(name, labels.values, f"the chance that {name} is {labels.classes[1]}")


def _adjusted(data: Data, settings: Settings, variables: list[Variable]) -> list[str]:
    names = list(dict.fromkeys(find_columns(settings.adjust_for, data.columns, "`adjust_for`")))
    taken = {name_key(variable.name): "has another job here" for variable in variables}
    taken |= {name_key(name): "is also in `exclude`" for name in settings.exclude}
    taken |= {name_key(n): "holds free text" for n in names if data.columns[n].kind == "text"}
    if faults := [f"{name} {taken[name_key(name)]}" for name in names if name_key(name) in taken]:
        raise InputError(f"{listed(faults)}, so cannot be adjusted for. Change `adjust_for`.")
    return [name for name in names if name not in data.left_out]


def _unadjusted(data: Data, settings: Settings) -> str:
    wanted = set(map(name_key, settings.adjust_for))
    names = listed(f"{n} ({why})" for n, why in data.left_out.items() if name_key(n) in wanted)
    return f"Not adjusted for: {names}. To use such a column, name it in `keep`." * bool(names)


def _grouped(data: Data, settings: Settings) -> tuple[Settings, str]:
    """Repeats that the data shows are allowed for, even if no `group` is named."""
    found = [finding.columns for finding in data.findings if finding.id == "repeated_entities"]
    found = [names for names in found if names[0] not in [*settings.roles, *data.features]]
    if settings.split.group or not found or "repeated_entities" in settings.overruled:
        return settings, ""
    split = settings.split.model_copy(update={"group": found[0]})
    return settings.model_copy(update={"split": split}), (
        f"Rows with the same {listed(found[0])} seem to belong together, so the interval counts "
        "them as one case. If they are unrelated, set group: none."
    )

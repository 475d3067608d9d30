"""The usable rows as numbers: the outcome, the treatment, and what is adjusted for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.model_selection.splits import units
from advisor_runtime.settings import find_columns, name_key
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError, listed

from .inference import Estimate, LeastSquares, slope
from .settings import Settings
from .variables import Variable, read_outcome, require_varied

MIN_ROWS = 8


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

    @property
    def naive(self) -> Estimate:
        """The comparison that adjusts for nothing."""
        return slope(self.t, self.clusters).of(self.y)

    def take(self, keep: Mask | Ints) -> "Study":
        """Keep some rows."""
        data = self.data.take(keep)
        return replace(self, data=data, rows=self.rows[keep], clusters=self.clusters[keep])

    @cached_property
    def covariates(self) -> tuple[Floats, list[str]]:
        """What is adjusted for, scaled and with blanks marked, and a name for each column."""
        if not self.data.features:
            return np.empty((len(self.data), 0)), []
        encoder = self.data.encoder("onehot")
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
    outcome = read_outcome(data, settings)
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
    require_varied(study.data, variable.name, values)
    if fit.residual(values).std() < 1e-6 * values.std() or len(x) < fit.basis.shape[1] + 6:
        raise InputError(
            f"In these {len(x):,} rows, {listed(study.data.features)} leave no variation in "
            f"{variable.name} to learn from. Name fewer columns in `adjust_for`, or add rows."
        )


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

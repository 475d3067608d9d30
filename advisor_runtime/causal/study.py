"""A study: the usable rows, with their outcome, treatment, covariates and clusters."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.settings import find_columns, name_key
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError, listed
from advisor_runtime.utils.weights import effective_size

from .clusters import clusters_of, with_clusters
from .fixed_effects import (
    TreatedShare,
    codes,
    indicators,
    large_categories,
    levels_of,
    with_levels,
    with_shares,
    without,
)
from .inference import Controls, Estimate, LeastSquares, constant_within, slope
from .settings import Settings
from .variables import Variable, read_outcome, require_varied

MIN_ROWS = 8
MIN_LEVELS = 30  # effective ones, for a category's levels to serve as clusters


@dataclass(frozen=True)
class Study:
    """The rows that have all that the design needs. Its features are the covariates."""

    data: Data
    settings: Settings
    outcome: Variable
    treatment: Variable
    rows: Ints  # their positions among all the rows read
    clusters: Ints
    notes: list[str]
    _encoders: dict[Style, Encoder] = field(default_factory=dict, init=False, compare=False)

    @property
    def y(self) -> Floats:
        """The outcome of each row."""
        return self.outcome.values[self.rows]

    @property
    def t(self) -> Floats:
        """The treatment of each row: 0 or 1, or an amount."""
        return self.treatment.values[self.rows]

    @property
    def adjusted_for(self) -> str:
        """The covariates, as a sentence names them."""
        return listed(self.data.features, 15)

    @property
    def naive(self) -> Estimate:
        """The comparison that adjusts for nothing."""
        return slope(self.t, self.clusters).of(self.y)

    def take(self, keep: Mask | Ints) -> "Study":
        """Keep some rows."""
        data = self.data.take(keep)
        return replace(self, data=data, rows=self.rows[keep], clusters=self.clusters[keep])

    def absorbing(self, shares: Sequence[TreatedShare]) -> "Study":
        """Put each share in the place of its category, whose levels may become the clusters.

        What a level's rows have in common stays in their residuals, and cancels only in their sum.
        """
        study = replace(self, data=with_shares(self.data, shares))
        for levels in (levels_of(self.data, share.name) for share in shares):
            nested = constant_within(levels, self.clusters)
            if nested and effective_size(np.bincount(levels).astype(float) ** 2) >= MIN_LEVELS:
                return replace(study, clusters=levels)
        return study

    def encoder(self, style: Style) -> Encoder:
        """An encoder of the covariates. It sees neither the treatment nor the outcome."""
        if style not in self._encoders:
            self._encoders[style] = self.data.encoder(style)
        return self._encoders[style]

    @cached_property
    def covariates(self) -> tuple[Floats, list[str]]:
        """What is adjusted for, scaled and with blanks marked, and a name for each column."""
        if not self.data.features:
            return np.empty((len(self.data), 0)), []
        encoder = self.encoder("onehot")
        x = encoder.transform(self.data.table)
        x = np.asarray(x.toarray() if sparse.issparse(x) else x, dtype=np.float64)
        varied = np.flatnonzero(np.ptp(x, axis=0))
        return x[:, varied], [encoder.names[at] for at in varied]

    @cached_property
    def controls(self) -> Controls:
        """The covariates for a regression, in which every level of every category is told apart."""
        large = large_categories(self.data)
        if not large:
            return Controls(self.covariates[0], np.zeros(len(self.data), dtype=np.int64))
        x, _ = replace(self, data=without(self.data, large)).covariates
        absorbed = large.pop(next(iter(large)))
        return Controls(np.column_stack([x, *indicators(large)]), absorbed)

    def require_both_arms(self, least: int = 2) -> None:
        """One cluster on a side cannot show how much clusters vary by themselves."""
        for arm, side in ((1, "treated"), (0, "untreated")):
            if (count := len(np.unique(self.clusters[self.t == arm]))) < least:
                unit = listed(self.settings.split.group) or "row"
                rows = listed(self.data.table[ROW].filter(self.t == arm), 5)
                raise InputError(
                    f"By {self.treatment.name}, only {count} of the {unit}s can count as {side} "
                    f"(rows: {rows or 'none'}), and at least {least} are needed. Add more."
                )


def only_covariates(data: Data, settings: Settings) -> Data:
    """The usable columns of `adjust_for`. Any other may have been measured after the treatment."""
    jobs = {name_key(name) for name in settings.roles if name not in settings.split.columns}
    jobs |= {name_key(name) for name in [*settings.target, settings.treatment]}
    usable = (name for name in _named(data, settings) if name not in data.left_out)
    return replace(data, features=[name for name in usable if name_key(name) not in jobs])


def _named(data: Data, settings: Settings) -> list[str]:
    return list(dict.fromkeys(find_columns(settings.adjust_for, data.columns, "`adjust_for`")))


def read_study(
    data: Data, settings: Settings, treatment: Variable, needs: Sequence[Variable] = ()
) -> Study:
    """Read the outcome, and keep the rows in which it, the treatment and `needs` are all known.

    The covariates are the columns in `adjust_for`, and the features made from them.
    """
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
    lost = f"Rows are left out for a blank or unused value in {gaps}." if gaps else ""
    if len(rows) < MIN_ROWS:
        raise InputError(f"{len(rows)} usable rows are too few to estimate from. {lost} Add rows.")
    _require_adjustable(data, settings, variables)
    data = data.take(rows)
    for variable in variables:
        require_varied(data, variable.name, variable.values[rows])
    given = (each for each in variables if name_key(each.name) == name_key(settings.assigned))
    assigned = next((variable.values[rows] for variable in given), None)
    settings, grouped = with_clusters(data, settings, assigned)
    if assigned is not None and settings.effect == "average":
        data = with_levels(data, codes(data, [assigned, outcome.values[rows]]))
    notes = [
        *(variable.doubt for variable in variables),
        lost,
        grouped,
        _unadjusted(data, settings),
    ]
    clusters = clusters_of(data, settings.split)
    return Study(data, settings, outcome, treatment, rows, clusters, list(filter(None, notes)))


def require_free(study: Study, variable: Variable) -> None:
    """Refuse controls that leave a cause no variation of its own."""
    values, x = variable.values[study.rows], study.controls.x
    fit = LeastSquares(x, study.controls.levels)
    require_varied(study.data, variable.name, values)
    if fit.residual(values).std() < 1e-6 * values.std() or len(x) < fit.rank + 5:
        raise InputError(
            f"In these {len(x):,} rows, {listed(study.data.features)} leave no variation in "
            f"{variable.name} to learn from. Name fewer columns in `adjust_for`, or add rows."
        )


def _require_adjustable(data: Data, settings: Settings, variables: list[Variable]) -> None:
    names = _named(data, settings)
    taken = {name_key(variable.name): "has another job here" for variable in variables}
    taken |= {name_key(name): "is also in `exclude`" for name in settings.exclude}
    taken |= {name_key(n): "holds free text" for n in names if data.columns[n].kind == "text"}
    if faults := [f"{name} {taken[name_key(name)]}" for name in names if name_key(name) in taken]:
        raise InputError(f"{listed(faults)}, so cannot be adjusted for. Change `adjust_for`.")


def _unadjusted(data: Data, settings: Settings) -> str:
    wanted = set(map(name_key, settings.adjust_for))
    unused = {name: why for name, why in data.left_out.items() if name_key(name) in wanted}
    if not unused:
        return ""
    note = f"Not adjusted for: {listed(f'{name} ({why})' for name, why in unused.items())}."
    if all("add_features" in why for why in unused.values()):
        return note
    return f"{note} To use such a column, name it in `keep`."

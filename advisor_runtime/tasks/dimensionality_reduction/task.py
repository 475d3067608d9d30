"""Reduction: principal components, as many as help to rebuild cells that were hidden."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime import settings as core
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import ROWS
from advisor_runtime.data.random_subsets import at_most, sampled
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.model_selection.splits import outer_folds, resampling_units
from advisor_runtime.reporting.plots import GREY
from advisor_runtime.reporting.result import Check, Grid, Plot, Result, Section
from advisor_runtime.tasks.unsupervised.pca import Components
from advisor_runtime.tasks.unsupervised.rows import folds_until, planted, require_rows, sample_note
from advisor_runtime.tasks.unsupervised.scatter import kinds_of, scatter
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, notice

CHECKS = ["columns-overlap"]
HELD_OUT_ROWS = 2_000
NEGLIGIBLE = 0.02  # of the best gain; further components are not worth this little
SHOWN = 10  # components in the report
# Each row's error when every cell is guessed to be average, and its error with the components.
GAIN = Metric("", "", "", "higher", lambda plain, left, w: 1 - (w @ left) / (w @ plain))


class Settings(core.Settings):
    """`components` fixes how many are kept."""

    components: int | None = Field(None, ge=1)
    max_components: int = Field(50, ge=2)
    fit_rows: int = Field(20_000, ge=100)  # a larger file is sampled


@dataclass(frozen=True)
class Predictor:
    """The components, and how many of them a row is given."""

    components: Components
    count: int


def train(data: Data, settings: Settings) -> Result:
    """Choose the number of components on held-out rows, then fit on all of them."""
    rows = sampled(data, settings.fit_rows, settings.seed)
    require_rows(len(rows), "find components in")
    most = max(settings.max_components, settings.components or 0)
    fitted = Components(rows, most, settings.seed)
    if settings.components and settings.components > len(fitted.shares):
        raise InputError(
            f"`components` is {settings.components}, but these rows and columns give at most "
            f"{len(fitted.shares)}. Lower it, or leave it out."
        )
    hidden, whole, resampler = _held_out_errors(rows, len(fitted.shares), settings)
    best = _fewest_that_do(hidden)
    count = settings.components or max(best, 1)
    kept, rebuilt = (resampler.score(GAIN, e[:, 0], e[:, count]) for e in (whole, hidden))
    overlap = resampler.score(GAIN, hidden[:, 0], hidden[:, max(best, 1)])
    evidence = (
        "A hidden cell of a new row is guessed from the rest of that row with "
        f"{overlap.value:.0%} less error than by its column's average{_range(overlap)}."
    )
    check = Check.of("columns-overlap", (overlap.low or 0) > 0, evidence)
    shares = fitted.shares[:SHOWN]
    return Result(
        model=Predictor(fitted, settings.components or min(max(count, 2), len(fitted.shares))),
        verdict=[*_verdict(rows, count, kept, check, settings), *sample_note(len(rows), len(data))],
        metrics={
            "explained_variance": kept,
            "hidden_cells_rebuilt": rebuilt,
            "components": Score(count),
            **{f"variance_share_{at}": Score(float(s)) for at, s in enumerate(shares, start=1)},
        },
        headline="explained_variance",
        sections=[
            _meanings(fitted, count),
            _map(rows, fitted, settings),
            _how_many(hidden, whole, count),
        ],
        checks=[check],
        facts={
            "components": count,
            "variance_shares": [round(float(share), 4) for share in shares],
            "rows_read": len(data),
            "rows_used": len(rows),
        },
    )


def _held_out_errors(rows: Data, most: int, settings: Settings) -> tuple[Floats, Floats, Resampler]:
    """Each held-out row's error with 0, 1, 2... components: on hidden cells, and on all."""
    folds = folds_until(outer_folds(rows, settings), lambda held: len(held) >= HELD_OUT_ROWS / 2)
    tests = [at_most(fold.test, HELD_OUT_ROWS, settings.seed) for fold in folds]
    errors = []
    for fold, test in zip(folds, tests, strict=True):
        found = Components(rows.take(fold.train), most, settings.seed).errors(rows.table[test])
        # Fewer rows may give fewer components than all the rows do.
        errors.append(found[:, :, np.arange(most + 1).clip(max=found.shape[2] - 1)])
        notice(f"Testing: {len(errors)} of {len(folds)} done")
    hidden, whole = np.concatenate(errors, axis=1)
    units = resampling_units(rows.take(np.concatenate(tests)), settings.split)
    return hidden, whole, Resampler(units, settings.seed)


def _fewest_that_do(hidden: Floats) -> int:
    """The fewest components whose error is within noise, or a trifle, of the least."""
    behind = hidden - hidden[:, [hidden.mean(axis=0).argmin()]]
    noise = behind.std(axis=0) / np.sqrt(len(behind))
    slack = np.maximum(noise, NEGLIGIBLE * behind[:, 0].mean())
    return int((behind.mean(axis=0) <= slack).argmax())


def _range(share: Score) -> str:
    return "" if share.low is None else f" (95% interval {share.low:.0%} to {share.high:.0%})"


def _verdict(rows: Data, count: int, kept: Score, check: Check, settings: Settings) -> list[str]:
    columns = f"{len(rows.features)} column{'s' * (len(rows.features) > 1)}"
    answer = (
        f"{count} component{'s keep' if count > 1 else ' keeps'} {kept.value:.0%} of the variation "
        f"in {columns}{_range(kept)}."
    )
    if check.status == "fail":
        return ["The columns have too little in common to summarise. Use them as they are.", answer]
    if settings.components:
        why = "`components` fixes that number."
    elif count >= 0.9 * settings.max_components:
        why = "More may help: raise `max_components` to see."
    else:
        why = "More would not help to guess a hidden cell; to keep more anyway, set `components`."
        why += " `predict` adds a second one, for drawing maps." * (count < 2)
    meaning = "A component is one score for columns that move together."
    return [answer, f"{meaning} The share is measured on rows that the fit never saw. {why}"]


def _meanings(fitted: Components, count: int) -> Section:
    shown = range(min(max(count, 4), SHOWN, len(fitted.shares)))
    rows = [
        [
            f"{at + 1}{'' if at < count else ' (not kept)'}",
            f"{fitted.shares[at]:.1%}",
            *(fitted.leading(at, sign) for sign in (1, -1)),
        ]
        for at in shown
    ]
    guide = (
        "Numbers are first put on one scale, so their units do not matter. The figures in brackets "
        "are loadings: the weight of each column in the component, from -1 to 1."
    )
    table = Grid(["Component", "Share of variation", "Rises with", "Falls with"], rows)
    return Section("What the components mean", [guide, table])


def _map(rows: Data, fitted: Components, settings: Settings) -> Section:
    table = sampled(rows, HELD_OUT_ROWS, settings.seed).table
    kinds = kinds_of(table[settings.target[0]]) if settings.target else None
    names = [f"Component {at} ({s:.0%})" for at, s in enumerate(fitted.shares[:2], start=1)]
    caption = "Rows that are far apart here differ. Rows that are close may still differ elsewhere."
    if kinds is not None:
        caption += f" Colours show {kinds.name}, which was held aside."
    return Section("The map", [scatter(caption, fitted.scores(table), names, kinds)])


def _how_many(hidden: Floats, whole: Floats, count: int) -> Section:
    def draw(axes: Any) -> None:
        for label, errors in {"Variation kept": whole, "Hidden cells rebuilt": hidden}.items():
            gain = 1 - errors.sum(axis=0) / errors[:, 0].sum()
            axes.plot(100 * gain.clip(0), ".-", label=label)
        axes.axvline(count, linestyle=":", color=GREY, label="Number kept")
        axes.set(xlabel="Components", ylabel="% on held-out rows")
        axes.locator_params(axis="x", integer=True)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)

    caption = (
        "Variation kept always rises, even for noise. Hidden cells must be guessed from the rest "
        "of their row, so that line falls once the real patterns are used up. At 0, the guesses "
        "are no better than the average."
    )
    return Section("How many components?", [Plot(caption, draw)])


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its score on each component."""
    scores = predictor.components.scores(table)[:, : predictor.count]
    return pl.DataFrame({f"component_{at}": s for at, s in enumerate(scores.T, start=1)})


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the columns take turns to follow two hidden, related scores."""
    rng = np.random.default_rng(settings.seed + 1)
    scores = 0.5 * rng.normal(size=(2, ROWS)) + 0.8 * rng.normal(size=ROWS)
    table = planted(settings, lambda at: scores[at % 2] + rng.normal(0, 0.2, ROWS))
    outcome = pl.Series((scores[0] > 0).astype(int)).cast(pl.String)
    return table.with_columns(outcome.alias(name) for name in settings.target)

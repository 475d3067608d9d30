"""`monitor` for forecasts: the saved model's errors on values that arrived after training."""

import zlib
from dataclasses import asdict, dataclass, replace
from functools import partial

import numpy as np
import polars as pl
from pydantic import TypeAdapter

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.data.dataset import Data, cased_in
from advisor_runtime.io.tables import Table
from advisor_runtime.metrics.metric import Score
from advisor_runtime.project import store
from advisor_runtime.project.approach import Plugin
from advisor_runtime.project.predicting import Overrides
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Result
from advisor_runtime.tasks.forecasting.backtest import ForecastModel
from advisor_runtime.tasks.forecasting.metrics import mae, mase, rmsse, smape
from advisor_runtime.tasks.forecasting.origins import MIN_HISTORY
from advisor_runtime.tasks.forecasting.panel import Panel
from advisor_runtime.tasks.forecasting.task import read_history
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed, notice

from .live_score import MIN_EACH, compare
from .monitor import add_commands, saved_with_reference
from .verdict import Findings, Live

METRICS = {metric.name: replace(metric, meaning="") for metric in (smape, mase, rmsse, mae)}
MIN_VALUES = 3
MAX_ORIGINS = 12  # the latest are scored


@dataclass(frozen=True)
class Backtested:
    """Where training ended and what it scored. It holds no value, and no name of a series."""

    ends: dict[int, float]  # by a checksum of each series' name
    length: float  # of the usual history
    reported: dict[str, Score]  # the headline first
    by_origin: dict[str, list[float]]
    values_tested: int


def add_to_model(project: Project, saved: store.Saved, data: Data, result: Result) -> store.Saved:
    """Store what `monitor` compares with."""
    if not (isinstance(saved.model, ForecastModel) and result.headline):
        return saved
    panel = read_history(saved.model, data.table)
    reference = Backtested(
        dict(zip(_checksums(panel), _times(panel)[panel.last_rows].tolist(), strict=True)),
        float(np.median(panel.history.counts)),
        {name: result.metrics[name] for name in [result.headline, *result.metrics]},
        {result.headline: result.facts.get("headline_by_origin", [])},
        result.facts.get("values_tested", 0),
    )
    return replace(saved, reference=asdict(reference))


def monitor(project: Project, table: Table, _: list[str], overrides: Overrides) -> Findings:
    """Forecast the new values from the end of training, and from each horizon after it."""
    saved = saved_with_reference(project)
    model, reference = saved.model, TypeAdapter(Backtested).validate_python(saved.reference)
    assert isinstance(model, ForecastModel)
    rows = overrides.typed(table.whole(), table.separator, saved.settings, saved.needs)
    panel = read_history(model, _with_history(project, saved, model, rows, reference))
    try:
        live, unscored = [_live(model, panel, reference)], ""
    except _TooFewError as error:
        live, unscored = [], str(error)
    trained = store.header(project.model_path).get("trained", "")
    counts = len(rows), len(rows), live[0].rows if live else 0
    return Findings(str(table.path), trained, saved.sample, *counts, [], [], live, unscored)


class _TooFewError(Exception):
    """Waiting for new values is no fault of the file."""


def _with_history(
    project: Project,
    saved: store.Saved,
    model: ForecastModel,
    rows: pl.DataFrame,
    reference: Backtested,
) -> pl.DataFrame:
    """Forecasts from a short history are worse, so the training file supplies what is lacking."""
    settings = model.settings
    keys = [
        name for name in settings.needs if name not in (*settings.target, *settings.known_ahead)
    ]
    count = rows.select(settings.series).n_unique() if settings.series else 1
    path = project.data_path
    if len(rows) / count >= reference.length or not (path and path.exists()):
        return rows
    source = project.open(path)
    old = Overrides.of(project, {}).typed(
        source.whole(), source.separator, saved.settings, saved.needs
    )
    old = old.filter(pl.any_horizontal(pl.col(settings.target).is_not_null()))
    if settings.series:
        old = old.join(rows, settings.series, "semi", nulls_equal=True, maintain_order="left")
    old = old.join(rows, keys, "anti", nulls_equal=True, maintain_order="left")
    if len(old):
        notice(f"Taking {len(old):,} rows of history from {path}.")
    return pl.concat([old, rows])


def _live(model: ForecastModel, panel: Panel, reference: Backtested) -> Live:
    if not (name := next((name for name in reference.reported if name in METRICS), None)):
        raise _TooFewError(f"To score new values, METRICS must hold {listed(METRICS, word='or')}.")
    metric, history, horizon = METRICS[name], panel.history, model.horizon
    new = _new_steps(panel, reference)
    origins = -(-int(new.max()) // horizon)
    losses, lines, short = [np.empty(0)], [np.empty(0, dtype=np.int64)], False
    for origin in range(max(origins - MAX_ORIGINS, 0), origins):
        past, truth = history.cut((new - origin * horizon).clip(0), horizon)
        enough = past.counts >= max(MIN_HISTORY, min(reference.length / 2, 10 * horizon))
        due = np.isfinite(truth).any(axis=1)
        short |= bool((due & ~enough).any())
        if len(series := np.flatnonzero(due & enough)):
            past, truth = past[series], truth[series]
            loss = metric.loss(truth, model(past)[0], past.typical_change(model.season)[:, None])
            losses.append(loss[np.isfinite(truth)])
            lines.append(series[np.nonzero(np.isfinite(truth))[0]])
    loss, line = np.concatenate(losses), np.concatenate(lines)
    if short and not len(loss):
        raise InputError(
            f"The file has too little history to forecast its new values of {panel.settings.value} "
            "from. Give each series' whole history, followed by the new values."
        )
    if len(loss) < MIN_VALUES:
        raise _TooFewError(
            f"It takes {MIN_VALUES} values of {panel.settings.value} from after the end of "
            f"training, and the file has {len(loss)}."
        )
    terms = np.column_stack([loss, np.ones(len(loss))])
    units = line if len(np.unique(line)) >= MIN_EACH else np.arange(len(loss))
    noise = _noise(reference, name, len(loss), min(origins, MAX_ORIGINS))
    return compare(metric, terms, terms, units, reference.reported[name], noise, MIN_VALUES)


def _noise(reference: Backtested, name: str, values: int, origins: int) -> float:
    """The errors from one origin go together, so the backtest says how much such a score varies."""
    score, by_origin = reference.reported[name], reference.by_origin.get(name, [])
    error = ((score.high or 0) - (score.low or 0)) / (2 * 1.96)
    between = np.std(by_origin, ddof=1) / np.sqrt(origins) if len(by_origin) > 1 else 0
    return float(max(error * np.sqrt(reference.values_tested / values), between))


def _new_steps(panel: Panel, reference: Backtested) -> Ints:
    """How many of each series' last steps lie after training. A new series counts from its end."""
    latest = max(reference.ends.values())
    ends = np.array([reference.ends.get(key, latest) for key in _checksums(panel)])
    if panel.settings.missing_steps == "zero":  # every series ran to the end of the file
        ends[:] = latest
    new = _times(panel) > ends[panel.series]
    last, first = panel.history.ends, panel.history.ends + 1
    np.minimum.at(first, panel.series[new], panel.clock.steps[new])
    if panel.settings.missing_steps == "zero":
        first[:] = first.min()
    return np.asarray(last + 1 - first)


def _times(panel: Panel) -> Floats:
    """Each row's time, as a number that does not depend on the rest of the file."""
    times = panel.table[panel.settings.time]
    return np.asarray(times if times.dtype.is_numeric() else panel.clock.steps, dtype=float)


def _checksums(panel: Panel) -> list[int]:
    settings, last = panel.settings, panel.table[panel.last_rows]
    keys = [as_keys(last[name], name in cased_in(settings)) for name in settings.labels]
    return [zlib.crc32(repr([key[at] for key in keys]).encode()) for at in range(len(last))]


PLUGIN = Plugin(add_commands=partial(add_commands, judge=monitor), add_to_model=add_to_model)

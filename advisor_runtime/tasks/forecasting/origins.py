"""Rolling origins: the past times from which forecasts are tested, and what was known at each."""

import numpy as np

from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .future_rows import with_known
from .panel import History, Panel
from .seasonality import find_season

MIN_HISTORY = 4  # values before an origin
USUAL_HORIZON = 12


class RollingOrigins:
    """Oldest first, within the later half of the history. Few series get the `most` origins.

    The oldest third only informs the choices at later ones.
    """

    def __init__(self, panel: Panel, fewest: int = 4, most: int = 12) -> None:
        panel = with_known(panel)
        self.panel, self.history, self.settings = panel, panel.history, panel.settings
        history = panel.history
        usual = int(np.clip(np.median(history.counts) // 5, 1, USUAL_HORIZON))
        self.horizon = horizon = self.settings.horizon or _planned(panel) or usual
        self.notes = [*panel.notes, *_too_short(panel, horizon)]
        self.testable = history.counts > horizon + MIN_HISTORY
        # Series on one calendar are cut at one date, or the trees would learn of the test period
        # from those that end later.
        behind = int(np.median(history.ends[self.testable])) - history.ends
        self.one_calendar = bool(np.mean(np.abs(behind[self.testable]) <= 2) >= 0.5)
        self.behind = behind * self.one_calendar
        span = int(np.median(np.isfinite(history.filled).sum(axis=1)[self.testable]))
        count = int(np.clip(400 // (self.testable.sum() * horizon), max(fewest, 2), max(most, 2)))
        reach = min(span // 2, count * horizon)
        backs = np.linspace(horizon, max(reach, horizon + 1), count).round().astype(int)
        self.backs: list[int] = np.unique(backs)[::-1].tolist()
        self.first_scored = max(1, len(self.backs) // 3)
        self.cycles = self._cycles()  # the steps in each, the season first

    def known_at(self, back: int) -> tuple[History, Floats]:
        """The history as it stood, and the values that followed."""
        return self.history.cut((back - self.behind).clip(min=0), self.horizon)

    def _cycles(self) -> tuple[int, ...]:
        """The season as set, as the times imply, or as the values before the tests show it."""
        if self.settings.season:
            return (self.settings.season,)
        untested = self.backs[self.first_scored]
        return self.panel.clock.cycles or (find_season(self.known_at(untested)[0]),)


def _planned(panel: Panel) -> int:
    """How far the future rows reach, up to what the history can test."""
    series, ahead = np.nonzero(panel.future_rows)
    reach = (ahead + 1 - panel.waits[series]).max(initial=0)
    return int(min(reach, np.median(panel.history.counts) // 4))


def _too_short(panel: Panel, horizon: int) -> list[str]:
    """Name the series that cannot be tested, and stop if that is all of them."""
    needed = horizon + MIN_HISTORY + 1
    if not len(short := np.flatnonzero(panel.history.counts < needed)):
        return []
    problem = (
        f"Too short to test a `horizon` of {horizon}, which takes {needed} values of "
        f"{panel.settings.value}: {panel.named_with_rows(short)}."
    )
    if len(short) == len(panel.last_rows):
        raise InputError(f"{problem} Shorten the horizon, or add earlier history.")
    return [f"{problem} They are forecast, but the score and the intervals do not speak for them."]

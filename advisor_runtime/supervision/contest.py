"""A special method against its plain alternative: same rows, same folds, same tuning."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.reporting.result import Result
from advisor_runtime.tasks.supervised.models import TrainingSet
from advisor_runtime.utils.arrays import Floats

from .folds import winner
from .watching import Watched, in_words, no_worse, saying

PLAIN = "plain"


@dataclass(frozen=True)
class Entry:
    """One fit of the plain ladder, to one column of the target."""

    training: TrainingSet
    plain: FittedCandidate
    column: int


class Contest(Watched):
    """A method for a task's `train`: the plain rungs, then challengers that must clearly win."""

    def __init__(
        self,
        plain: Callable[[TrainingSet, int], list[FittedCandidate]],
        challengers: Callable[[Entry], list[FittedCandidate]],
        about: str,  # the plain alternative, in the report
    ) -> None:
        super().__init__(self._rungs)
        self.plain, self.challengers, self.about = plain, challengers, about
        self.prejudged = False  # a challenger that may ship has won already, by a test of its own
        self._entries: dict[int, Entry] = {}

    @property
    def final_entries(self) -> list[Entry]:
        """The plain fits on all the labelled rows, one for each column of the target."""
        return [self._entries[id(fit.training)] for fit in self.final]

    def _rungs(self, t: TrainingSet) -> list[FittedCandidate]:
        rungs = self.plain(t, column := self.column_of(t))
        entry = self._entries[id(t)] = Entry(t, winner(t, rungs), column)
        shown = replace(entry.plain, name=PLAIN, ships=False, about=self.about)
        others = self.challengers(entry)
        if t.settings.explainable:
            others = [replace(rung, ships=False) for rung in others]
        if self.prejudged and any(rung.ships for rung in others):
            rungs = [replace(rung, ships=False) for rung in rungs]
        return [*rungs, shown, *others]


def judged(
    result: Result, contest: Contest, what: str, special: bool, weights: Floats | None = None
) -> Result:
    """Say whether `what` helped. `special` tells whether a challenger ships."""
    saved = contest.compare(result, None, PLAIN, weights)
    against = f"Against {contest.about}, it is {in_words(saved)}."
    if not special:
        sentence = f"{what} did not clearly help, so the plain model ships."
    elif (saved.low or 0) > 0:
        sentence = f"{what} helped. {against}"
    else:
        sentence = (
            f"{what} won on the training rows and ships, but the test rows do not confirm a gain. "
            f"{against}"
        )
    value, low, high = (100 * (share or 0) for share in (saved.value, saved.low, saved.high))
    return replace(
        saying(result, sentence),
        metrics=result.metrics | {"error_cut_percent": Score(value, "higher", low, high)},
        checks=[*result.checks, no_worse(saved, contest.about)],
    )

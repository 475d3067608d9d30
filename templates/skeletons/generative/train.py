"""What `train` does."""

from advisor_runtime import Data, Result
from advisor_runtime.tasks.generative.generator import Settings
from advisor_runtime.tasks.generative.report import nothing_to_ship
from advisor_runtime.tasks.generative.selection import GeneratorComparison
from advisor_runtime.tasks.generative.tabular import table_synthesis

from .evaluation import COPY_LIMITS, report
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """Split once: to learn, to select, and to score.

    Nothing is refit, so the generator that is searched for copies is the one that ships.
    """
    task = table_synthesis(data, settings, draws=5_000)
    found = GeneratorComparison(task, candidates(), COPY_LIMITS)
    return report(found) if found.selected else nothing_to_ship(found)

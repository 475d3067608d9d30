"""Putting a label method around a supervised task."""

from dataclasses import replace

from advisor_runtime.model_selection.comparison import NO_WORSE
from advisor_runtime.project.approach import Approach
from advisor_runtime.settings import Schema


def wrap(task: Approach, name: str, settings: type[Schema]) -> Approach:
    """The task's approach, with a method's own settings and its check against the plain model."""
    both = type("Settings", (settings, task.settings), {"__module__": __name__})
    checks = [*task.checks, NO_WORSE]
    return replace(task, name=f"{name} for {task.name}", settings=both, checks=checks)

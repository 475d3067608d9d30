"""Putting a label method around a supervised task."""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from advisor_runtime.reporting.result import Result

NO_WORSE = "no-worse-than-plain"  # every such method must hold its own against the plain model


def wrap(
    task: Any, settings: type, train: Callable[..., Result], **exports: Any
) -> SimpleNamespace:
    """An approach with the exports of `task`, except for those given. `train` takes it first."""
    usual = {
        "Settings": type("Settings", (settings, task.Settings), {"__module__": __name__}),
        "train": partial(train, task),
        "sample": task.sample,
        "predict": task.predict,
        "CHECKS": [*task.CHECKS, NO_WORSE],
    }
    return SimpleNamespace(**usual | exports)

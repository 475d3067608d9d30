"""The library that generated projects import: the owner holds the choices, and it the guarantees.

The names below load on first use, so that reading a file does not import a model library.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# Idle BLAS threads would each spin for 2**26 cycles after every call, and most calls here are tiny.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")

if TYPE_CHECKING:
    from .data.dataset import Data
    from .features.encoder import TableEncoder
    from .metrics.metric import Metric, Score
    from .model_selection.candidate import Candidate, CVEstimator
    from .model_selection.comparison import Comparison
    from .model_selection.cross_validation import CrossValidation, nested_cv
    from .project.approach import Approach
    from .project.project import Project
    from .reporting.result import Check, Evidence, Grid, Plot, Result, Section
    from .utils.errors import InputError

HOMES = {
    "data.dataset": ["Data"],
    "features.encoder": ["TableEncoder"],
    "metrics.metric": ["Metric", "Score"],
    "model_selection.candidate": ["Candidate", "CVEstimator"],
    "model_selection.comparison": ["Comparison"],
    "model_selection.cross_validation": ["CrossValidation", "nested_cv"],
    "project.approach": ["Approach"],
    "project.project": ["Project"],
    "reporting.result": ["Check", "Evidence", "Grid", "Plot", "Result", "Section"],
    "utils.errors": ["InputError"],
}
__all__ = [
    "Approach",
    "CVEstimator",
    "Candidate",
    "Check",
    "Comparison",
    "CrossValidation",
    "Data",
    "Evidence",
    "Grid",
    "InputError",
    "Metric",
    "Plot",
    "Project",
    "Result",
    "Score",
    "Section",
    "TableEncoder",
    "nested_cv",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

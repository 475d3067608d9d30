"""Domain adaptation: a model for use somewhere new, adapted if that clearly helps."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.project.approach import Approach
from advisor_runtime.supervision.challengers import named_by
from advisor_runtime.supervision.side_file import marked_as_sample
from advisor_runtime.supervision.wrapping import wrap

from .domains import Domains
from .evaluation import EVIDENCE
from .settings import Settings
from .unsupervised import Adapter


def around(task: Approach) -> Approach:
    """Wrap a supervised task. A real destination is not used with its sample."""

    def sample(settings: Settings) -> pl.DataFrame:
        assert task.sample
        return marked_as_sample(task.sample(settings), settings.destination)

    wrapped = wrap(task, "domain_adaptation", Settings)
    return replace(wrapped, sample=sample, checks=[*wrapped.checks, EVIDENCE])


def applicable(challengers: Sequence[Candidate], domains: Domains) -> list[Candidate]:
    """The challengers that `methods` names, and that have something to work on."""
    given = domains.given
    return [
        each
        for each in named_by(given.settings.methods, challengers)
        if not isinstance(each.estimator, Adapter) or each.estimator.suits(given.data)
    ]

"""Domain adaptation: each method must clearly beat the unadapted model."""

from advisor_runtime import Candidate, Data, Result
from advisor_runtime.supervision.domain_adaptation import evaluation, validation
from advisor_runtime.supervision.domain_adaptation.domains import Domains
from advisor_runtime.supervision.domain_adaptation.method import applicable
from advisor_runtime.supervision.domain_adaptation.settings import Settings
from advisor_runtime.supervision.domain_adaptation.supervised import (
    InterceptUpdate,
    WeightedPooling,
)
from advisor_runtime.supervision.domain_adaptation.unsupervised import (
    ImportanceWeighting,
    SiteStandardisation,
)

from ..binary.evaluation import report, task
from ..classifiers.models import candidates


def challengers() -> list[Candidate]:
    """Each adapts "plain", the best candidate of models.py. `base` can name another.

    The first two see only the inputs of the new place, and the last two need labels from it. With
    no labels there and no `site`, only importance weighting can be judged, so only that runs. For a
    method of your own, subclass UnsupervisedAdapter or SupervisedAdapter, and write `adapt`.
    """
    return [
        Candidate(
            "reweighted",  # for another mix of cases
            ImportanceWeighting(base="plain", max_weight=10),
            description="a model that counts most the rows that resemble the new place",
        ),
        Candidate(
            "aligned",  # for other units or devices
            SiteStandardisation(base="plain", min_distinct=10),
            description="a model that rescales each measurement by what is usual at its site",
        ),
        Candidate(
            "recalibrated",  # for another base rate
            InterceptUpdate(prior_rows=4),
            description="a model from elsewhere, with its level corrected on local labels",
        ),
        Candidate(
            "pooled",  # for other effects
            WeightedPooling(base="plain", local_share=0.5),
            description="a model of all the labels, in which the new place's count for more",
        ),
    ]


def train(data: Data, settings: Settings) -> Result:
    """Select and score by the best evidence there is: labels from the new place, if it has any."""
    domains = Domains.read(data, settings)
    models, methods = candidates(settings.seed), applicable(challengers(), domains)
    source = task(domains.source.data, domains.source.settings)
    destination, why_not = domains.destination_task(task)
    if destination:
        home = validation.source_only_cv(source, models)
        cv = validation.destination_cv(destination, home, methods)
        return evaluation.scored_at_destination(report(cv), cv, home, domains)
    if source.settings.split.site:
        cv = validation.leave_site_out_cv(source, models, methods, domains)
    else:
        cv = validation.importance_weighted_cv(source, models, methods, domains)
    return evaluation.scored_at_source(report(cv), cv, domains, why_not)

"""The label models, which turn votes into probabilistic labels, and the end model."""

from advisor_runtime import Candidate
from advisor_runtime.models.linear import LogisticRidge
from advisor_runtime.supervision.weak_supervision.label_models import DawidSkene, MajorityVote


def label_models(rules: bool) -> list[Candidate]:
    """Simplest first; the first is the plain alternative. None of them sees a true label.

    For one of your own, subclass LabelModel with `fit(votes)` and `predict_proba(votes)`.
    """
    return [
        Candidate("majority_vote", MajorityVote(), description="the majority vote"),
        Candidate(
            "dawid_skene",
            # That a rule abstains says something about a row. That a rater never saw it does not.
            DawidSkene(abstentions_count=rules, prior_votes=5, max_rounds=200),
            description="a vote that favours reliable voters (Dawid-Skene)",
        ),
    ]


def trusted(rules: bool) -> str:
    """The label model to go by where no checked labels can choose one.

    Dawid-Skene takes voters to err independently. Raters often do, and overlapping rules do not.
    """
    return "majority_vote" if rules else "dawid_skene"


def end_model() -> Candidate:
    """Learns each label model's labels from the features, with clearer votes weighted more.

    Any scikit-learn classifier will do. This one is linear and strongly penalised, so that it
    leans on what many rows share, where trees would only find the rules again.
    """
    return Candidate(
        "end_model", LogisticRidge(alpha=30), interpretable=True, description="a linear model"
    )

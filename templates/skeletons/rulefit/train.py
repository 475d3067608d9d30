"""Expert RuleFit: a short weighted list of rules, with the candidates of models.py beside it."""

from advisor_runtime import Candidate, Data, Result, nested_cv
from advisor_runtime.supervision.rulefit.fitting import RuleFit
from advisor_runtime.supervision.rulefit.method import Settings, rule_list, unless_beaten
from advisor_runtime.supervision.rulefit.terms import ExpertTerm, TreeRules, read_expert_terms

from ..binary.evaluation import report, task
from ..classifiers.models import candidates

# Each path through each boosted tree is a rule, so more leaves give longer rules.
RULES = TreeRules(trees=80, leaves=4, learning_rate=0.03, min_support=0.025)


def rulefit(experts: list[ExpertTerm], settings: Settings) -> RuleFit:
    """A lasso picks among the terms. Its penalty factor is 1 for a rule from the data."""
    return RuleFit(
        RULES,
        experts,
        max_terms=settings.max_terms,
        optional_penalty=settings.optional_penalty,  # a confirmatory term has no penalty
        linear_penalty=0.5,  # one straight line reads more easily than the steps that mimic it
    )


def rule_lists(experts: list[ExpertTerm], settings: Settings) -> list[Candidate]:
    """The first is the one to ship and write out. It is compared with each of the others."""
    plain = Candidate(
        "rulefit",
        rulefit([], settings),
        interpretable=True,
        description="a list of rules from the data",
    )
    if not experts:
        return [plain]
    with_experts = Candidate(
        "expert_rulefit",
        rulefit(experts, settings),
        interpretable=True,
        description="a list of the experts' rules and the data's",
    )
    return [with_experts, plain]


def train(data: Data, settings: Settings) -> Result:
    """The list ships unless it is beaten. To drop a confirmatory rule takes a clear win."""
    experts = read_expert_terms(data)  # from rules.yaml
    lists = rule_lists(experts, settings)
    confirmatory = any(term.origin == "confirmatory" for term in experts)
    select = unless_beaten(lists, settings, clearly=confirmatory)
    cv = nested_cv(task(data, settings), candidates(settings.seed), lists, select)
    return report(cv).leading_with(rule_list(cv, lists))

"""The candidate models of Q, all the reward that is still to come after an action."""

import numpy as np

from advisor_runtime import Candidate
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.rl.off_policy.regression import ActionRegression, RidgePerAction
from advisor_runtime.rl.offline.planning import EmpiricalMDP, Planner, TrainingEpisodes
from advisor_runtime.rl.offline.settings import Settings
from advisor_runtime.utils.arrays import Floats, Mask


def candidates(settings: Settings) -> list[Candidate]:
    """A later one is selected only if its policy earns over one standard error more.

    Any scikit-learn regressor can join: it goes through fitted Q iteration, once for each action.
    Where states are measurements, planners move to the end.
    """
    return [
        Candidate(
            "world model",
            WorldModel(caution=settings.caution),
            description="planning ahead from where each one led in the logs (world model)",
        ),
        Candidate(
            "fitted Q",
            RidgePerAction(alpha=10, shared_alpha=1),
            description="a forecast of all the reward that is still to come (fitted Q)",
        ),
    ]


def fitted_q_iteration(regression: ActionRegression, training: TrainingEpisodes) -> Model:
    """Regress reward plus next value on the state, looking one step further each round."""
    steps, logs = training.steps, training.logs
    permitted, counts = training.constraints.permitted(logs.points), logs.totals()
    value = np.zeros(len(logs.points))
    for _ in range(steps.horizon):
        target = steps.target(value[logs.at])
        q = regression.fit_predict(target)
        # Regression on its own output can run away, so values stay within what was seen.
        before, value = value, state_values(q, permitted, counts).clip(*steps.value_range)
        if np.abs(value - before).max() < 1e-3 * np.ptp(steps.value_range):
            break
    return regression.fit(target)


class WorldModel(Planner):
    """Pessimistic value iteration on counted transitions: Q less `caution` standard errors."""

    def __init__(self, caution: float) -> None:
        self.caution = caution

    def plan(self, training: TrainingEpisodes) -> Model:
        mdp, steps = EmpiricalMDP(training), training.steps

        def value_iteration(permitted: Mask, penalty: Floats | float) -> tuple[Floats, Floats]:
            value = np.zeros(len(mdp.counts))
            for _ in range(steps.horizon):
                q = mdp.backup(value)
                value = state_values(q, permitted, mdp.counts, penalty)
            return q - penalty, value

        _, as_logged = value_iteration(np.zeros_like(mdp.permitted), 0)
        noise = np.std(steps.target(as_logged[mdp.cell]) - as_logged[mdp.cell])
        q, _ = value_iteration(mdp.permitted, self.caution * noise / np.sqrt(mdp.counts.clip(1)))
        return mdp.table(q)


def state_values(q: Floats, permitted: Mask, counts: Floats, penalty: Floats | float = 0) -> Floats:
    """The value of the best permitted action; with none, that of acting as the logs did."""
    best = np.where(permitted, q - penalty, -np.inf).argmax(axis=1)
    as_logged: Floats = (q * counts).sum(axis=1) / counts.sum(axis=1).clip(1)
    return np.where(permitted.any(axis=1), q[np.arange(len(q)), best], as_logged)

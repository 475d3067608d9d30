"""What `train` does."""

from advisor_runtime import Data, Result
from advisor_runtime.rl.online.checkpoints import best_checkpoint
from advisor_runtime.rl.online.evaluation import Evaluation
from advisor_runtime.rl.online.q_learning import Settings
from advisor_runtime.rl.online.simulator import Simulator

from ..online_rl.evaluation import report, rollouts
from .agent import learn
from .environment import Tutor

ENVIRONMENT = Tutor  # unless `environment` in spec.yaml names a registered one


def train(data: Data, settings: Settings) -> Result:
    """There is no data. Training, choosing a checkpoint and testing have seeds of their own."""
    simulator = Simulator(ENVIRONMENT, settings)
    best = best_checkpoint(simulator, learn(simulator, settings), rollouts)
    return report(Evaluation(simulator, best, rollouts), "Q-learning")

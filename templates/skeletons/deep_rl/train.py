"""What `train` does."""

from advisor_runtime import Data, Result
from advisor_runtime.rl.online.checkpoints import best_checkpoint
from advisor_runtime.rl.online.deep_rl import Settings
from advisor_runtime.rl.online.evaluation import Evaluation
from advisor_runtime.rl.online.simulator import Simulator

from ..online_rl.evaluation import report, rollouts
from .agent import learn
from .environment import Heater

ENVIRONMENT = Heater  # unless `environment` in spec.yaml names a registered one


def train(data: Data, settings: Settings) -> Result:
    """There is no data. Training, choosing a checkpoint and testing have seeds of their own."""
    simulator = Simulator(ENVIRONMENT, settings)
    best = best_checkpoint(simulator, learn(simulator, settings), rollouts)
    return report(Evaluation(simulator, best, rollouts), settings.algorithm.upper())

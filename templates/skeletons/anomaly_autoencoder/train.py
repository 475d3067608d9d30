"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.tasks.anomaly_detection.autoencoder import Settings, autoencoder_gain
from advisor_runtime.tasks.anomaly_detection.detection import AnomalyDetection

from ..anomaly.evaluation import METRICS, report
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """Inner folds set the threshold. Outer folds test the detector and its threshold together."""
    # Trees set the cost of a fit, and the fits that only set the threshold can be rougher.
    task = AnomalyDetection(data, settings, METRICS, for_threshold=candidates(trees=40))
    cv = nested_cv(task, candidates(trees=100))
    return report(cv).adding(autoencoder_gain(cv, "autoencoder", over="blend", joined="ensemble"))

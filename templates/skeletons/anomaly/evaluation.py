"""How the detectors are scored, and what their report shows."""

from advisor_runtime import CrossValidation, Metric, Result
from advisor_runtime.metrics.classification import average_precision, roc_auc
from advisor_runtime.tasks.anomaly_detection.detection import AnomalyDetection
from advisor_runtime.tasks.anomaly_detection.evaluation import Alerts
from advisor_runtime.tasks.anomaly_detection.report import (
    detection_quality,
    detectors_compared,
    oddest_rows,
    planted_faults,
    scope,
    threshold_table,
)

# These need labelled anomalies and labelled normal rows. The first is the headline.
# To add one of scikit-learn's: Metric.from_sklearn("matthews_corrcoef").
METRICS: list[Metric] = [roc_auc, average_precision]


def report(cv: CrossValidation[AnomalyDetection]) -> Result:
    """Without labels there is no accuracy, so only the alert rate and planted faults are tested."""
    alerts = Alerts(cv)
    return Result.of(
        alerts.model,
        [
            planted_faults(alerts, min_auc=0.8),
            detection_quality(alerts),
            oddest_rows(alerts),
            threshold_table(alerts, budgets=[0.001, 0.005, 0.01, 0.02, 0.05, 0.1]),
            detectors_compared(alerts),
            scope(alerts),
        ],
        needs=[*cv.task.data.features, *alerts.model.context],
    )

"""The detectors. Any scikit-learn estimator with `score_samples` can join the list."""

from sklearn.ensemble import IsolationForest

from advisor_runtime import Candidate
from advisor_runtime.tasks.anomaly_detection.detectors import Average
from advisor_runtime.tasks.anomaly_detection.reconstruction import ProbabilisticPCA


def candidates(trees: int) -> list[Candidate]:
    """All are tested. The one that `detector` in spec.yaml names ships: by default, "blend".

    Each learns from the rows not known to be anomalies, scaled and with no blanks. Its scores are
    then standardised, so that they can be averaged. To use one of your own, name it in Average.
    """
    return [
        Candidate(
            "forest",
            IsolationForest(n_estimators=trees),
            description="finds rows that stand alone (Isolation Forest)",
        ),
        Candidate(
            "reconstruction",
            # It would rebuild odd rows that it learned from, so it skips the forest's oddest 5%.
            ProbabilisticPCA(variance_kept=0.95, trim_by="forest", trim=0.05),
            description="finds rows that break the usual links between columns (PCA)",
        ),
        Candidate("blend", Average(["forest", "reconstruction"])),
    ]

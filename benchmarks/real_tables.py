"""Out-of-fold scores on real tables, given only the columns named here.

Usage: python benchmarks/real_tables.py FOLDER, which holds the four files below.
"""

import sys
import tempfile
from pathlib import Path

from projects import Trained

CASES = [
    ("heart.csv", {"target": "disease"}),
    ("heart.csv", {"target": "disease", "site": "hospital"}),
    ("mammography.csv", {"target": "calcification"}),
    ("concrete.csv", {"target": "compressive_strength"}),
    ("sms.csv", {"target": "label"}),
]

for file, answers in CASES:
    with tempfile.TemporaryDirectory() as folder:
        metrics = Trained(Path(folder), Path(sys.argv[1], file), **answers).results["metrics"]
    print(file, answers)
    for name in sorted(metrics.keys() & {"roc_auc", "average_precision", "accuracy", "rmse"}):
        print("  {}: {value:.3f} ({low:.3f} to {high:.3f})".format(name, **metrics[name]))

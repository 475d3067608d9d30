"""The figures in docs/segmentation.md: python benchmarks/segmentation.py FOLDER [PROJECT]

FOLDER holds images/ and masks/. Give PROJECT to keep the project and its report.
"""

import sys
import tempfile
import time
from pathlib import Path

from projects import Trained


def main(data: Path, folder: Path) -> None:
    """Train with the default settings, then outline the same folder."""
    start = time.process_time()
    trained = Trained(folder, data, output="mask")
    print(f"new and train: {time.process_time() - start:.0f} CPU seconds")
    results = trained.results
    for candidate, scores in (results["baselines"] | {"as chosen": results["metrics"]}).items():
        for name, s in scores.items():
            print(f"{candidate:10} {name:12}", "{value:.3f} ({low:.3f} to {high:.3f})".format(**s))
    start = time.process_time()
    pictures = len(trained.predict(data))
    print(f"predict: {1_000 * (time.process_time() - start) / pictures:.0f} CPU ms a picture")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) > 2 else f"{scratch}/project"))

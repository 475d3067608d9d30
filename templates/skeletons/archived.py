"""Until the first `train`, the model in archive/v1/ answers, with its own code and libraries.

Once that folder is deleted, `advisor update` removes this file.
"""

import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ARCHIVE = PACKAGE.parent / "archive" / "v1"
# The rest apply the model.
CURRENT = ("train", "check", "label", "review", "export", "-h", "--help")


def run_if_in_use() -> None:
    """Run the command there and exit, unless a newer model has been trained."""
    model = PACKAGE.parent / "models" / "model.pkl"
    if model.exists():
        with model.open("rb") as file:
            if b'"runtime"' in file.readline():
                return
    if sys.argv[1:2] and sys.argv[1] not in CURRENT and (ARCHIVE / "models/model.pkl").exists():
        del sys.modules[PACKAGE.name]
        sys.path.insert(0, str(ARCHIVE))
        runpy.run_module(PACKAGE.name, run_name="__main__", alter_sys=True)
        sys.exit()
    if not find_spec("advisor_runtime"):
        print("This project has been upgraded. Run `python -m pip install -e .`", file=sys.stderr)
        sys.exit(2)

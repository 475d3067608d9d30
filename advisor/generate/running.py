"""`--run`: give a project its own environment, and train it there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TextIO

from advisor_runtime.utils.errors import InputError, notice


def install_and_train(folder: Path, package: str, out: TextIO | None) -> int:
    """Return the exit code of `train`. The install is the advisor's only use of the network."""
    folder = folder.resolve()
    environment = folder / ".venv"
    python = str(environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    if uv := shutil.which("uv"):
        create = [uv, "venv", "--quiet", "--python", sys.executable, str(environment)]
        install = [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", python]
    else:
        create = [sys.executable, "-m", "venv", str(environment)]
        install = [python, "-m", "pip", "install", "--quiet"]
    notice(
        f"Installing the project into {environment}. The first time, this takes a minute or two."
    )
    for command in [*[create] * (not environment.exists()), [*install, "-e", ".[test]"]]:
        if subprocess.run(command, cwd=folder, stdout=sys.stderr).returncode:
            raise InputError(
                f"The project is written, but installing it failed (see above). Fix that, then "
                f"follow the steps in {folder / 'README.md'}."
            )
    return subprocess.run([python, "-m", package, "train"], cwd=folder, stdout=out).returncode

"""Projects as the released advisor made them and an owner left them. See released/README.md."""

import subprocess
import sys
import tarfile
from pathlib import Path

from helpers import Outcome

ARCHIVE = Path(__file__).with_name("released") / "projects.tar.xz"


def released(name):
    """Unpack one project into the current folder, and give its path."""
    with tarfile.open(ARCHIVE) as archive:
        members = [member for member in archive if member.name.startswith(f"{name}/")]
        assert members, f"{ARCHIVE.name} has no project {name}"
        archive.extractall(members=members, filter="data")
    return Path(name).resolve()


def run_own_code(root, *arguments, code=0, package=None):
    """Run `python -m PACKAGE` in a project's folder, so on the code that the project holds."""
    command = [sys.executable, "-m", package or root.name, *map(str, arguments)]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    outcome = Outcome(done.returncode, done.stdout, done.stderr)
    assert outcome.code == code, outcome.said
    return outcome

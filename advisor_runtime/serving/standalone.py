"""`python -m advisor_runtime.serving.standalone PACKAGE`: serve a project, with `serve` or not."""

import sys
from dataclasses import replace
from importlib import import_module

from advisor_runtime.utils import interrupts

with interrupts.importing(__name__ == "__main__"):
    from advisor_runtime.project.commands import main

    from .serve import PLUGIN

if __name__ == "__main__":
    project = import_module(f"{sys.argv[1]}.__main__").project
    sys.exit(main(replace(project, plugins=[PLUGIN]), ["serve", *sys.argv[2:]]))

"""Time `advisor new` beside cookiecutter-data-science and beside our bare imports."""

import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from measure import ADVISOR, Ratio, in_turns, peer

IMPORTS = "import jinja2, pydantic, typer, yaml\nclass Model(pydantic.BaseModel): field: int"


def compare(options: Namespace) -> list[Ratio]:
    """Meeting either target is enough."""
    with tempfile.TemporaryDirectory() as least:
        for name in ("ccds.json", "cookiecutter.json"):
            Path(least, name).write_text('{"repo_name": "p"}')
        Path(least, "{{ cookiecutter.repo_name }}").mkdir()
        Path(least, "{{ cookiecutter.repo_name }}", "README.md").write_text("p")
        template = options.ccds_template or least
        ccds = [peer("ccds", options.cache) / "ccds", template, "--no-input"]
        ours = [*ADVISOR, "new", "p", "--set", "labels=all", "--set", "output=category"]
        bare = [sys.executable, "-c", IMPORTS]
        costs = in_turns({"advisor new": ours, "bare imports": bare, "ccds": ccds}, runs=21)
    cpu = costs["advisor new"].cpu
    return [
        Ratio("new: CPU time, over cookiecutter-data-science's", cpu / costs["ccds"].cpu, 0.5),
        Ratio("new: or, over our bare imports'", cpu / costs["bare imports"].cpu, 1.25),
    ]

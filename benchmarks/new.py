"""Time `advisor new` beside cookiecutter-data-science and beside our bare imports.

Give the folder of a checkout of the peer's template. Without one, the peer renders a template of
one file, which is the least that it could cost.
"""

import sys
import tempfile
from pathlib import Path

from measure import ADVISOR, compare, peer

IMPORTS = "import jinja2, pydantic, typer, yaml\nclass Model(pydantic.BaseModel): field: int"

with tempfile.TemporaryDirectory() as least:
    for name in ("ccds.json", "cookiecutter.json"):
        Path(least, name).write_text('{"repo_name": "p"}')
    Path(least, "{{ cookiecutter.repo_name }}").mkdir()
    Path(least, "{{ cookiecutter.repo_name }}", "README.md").write_text("p")
    template = Path(sys.argv[1]).resolve() if sys.argv[1:] else least
    ccds = [peer("cookiecutter-data-science") / "ccds", template, "--no-input"]
    ours = [*ADVISOR, "new", "p", "--set", "labels=all", "--set", "output=category"]
    bare = [sys.executable, "-c", IMPORTS]
    costs = compare({"advisor new": ours, "bare imports": bare, "ccds": ccds}, runs=21)
for other in ("bare imports", "ccds"):
    print(f"advisor new / {other}: {costs['advisor new'].cpu / costs[other].cpu:.2f}")

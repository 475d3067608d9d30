"""Time `advisor new` beside cookiecutter-data-science and beside our bare imports."""

import sys

from measure import ADVISOR, compare, peer

# Without an address, ccds fetches its template over the network, so give it a folder.
if len(sys.argv) != 2:
    raise SystemExit("Usage: python benchmarks/new.py CCDS_TEMPLATE_FOLDER")

costs = compare(
    {
        "advisor new": [*ADVISOR, "new", "p", "--set", "labels=all", "--set", "output=category"],
        "bare imports": [
            sys.executable,
            "-c",
            "import jinja2, pydantic, typer, yaml\nclass A(pydantic.BaseModel): a: int",
        ],
        "cookiecutter-data-science": [
            peer("cookiecutter-data-science") / "ccds",
            sys.argv[1],
            "--no-input",
        ],
    },
    runs=15,
)
for other in list(costs)[1:]:
    print(
        f"advisor new / {other}: {costs['advisor new'].cpu / costs[other].cpu:.2f} of the CPU time"
    )

"""Follow an export's Dockerfile in a clean virtual environment, and compare the served scores.

    python benchmarks/exported.py EXPORTED_FOLDER PREDICTIONS.csv

The second is what `predict` wrote. It installs from the package index. The base image, system
packages and user need a container, so those steps are listed and left out.
"""

import http.client
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import polars as pl


def replay(folder: Path, expected: pl.DataFrame, scratch: Path) -> None:
    venv.create(scratch / "venv", with_pip=True)
    (app := scratch / "app").mkdir()
    python, commands = str(scratch / "venv/bin/python"), {}
    clean = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    for line in (folder / "Dockerfile").read_text().splitlines():
        word, *rest = line.split()
        if word == "COPY":
            allowed = re.findall(r"^!(.+)", (folder / ".dockerignore").read_text(), re.M)
            for name in allowed if rest[-2] == "." else [rest[-2]]:
                (shutil.copytree if (folder / name).is_dir() else shutil.copy)(
                    folder / name, app / name
                )
        elif line.startswith("RUN python"):
            run = [python, *shlex.split(line)[2:]]
            subprocess.run(run, cwd=app, env=clean, check=True, capture_output=True)
        elif word in ("CMD", "HEALTHCHECK"):
            commands[word] = [python, *json.loads(line[line.index("[") :])[1:]]
        else:
            print(f"Left out: {line}")
    frozen = subprocess.check_output([python, "-m", "pip", "freeze"], env=clean, text=True).split()
    pinned = (folder / "requirements.txt").read_text().split()
    print(f"Installed {len(frozen)} libraries, of which {len(pinned)} were pinned.")

    serve = [*commands["CMD"], "--host", "127.0.0.1", "--port", "0"]  # the later flags win
    with subprocess.Popen(serve, cwd=app, env=clean, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r":(\d+)/predict", server.stdout.readline())[1]
            client = http.client.HTTPConnection("127.0.0.1", int(port))
            client.request("POST", "/predict", expected.write_json().encode())
            served = pl.DataFrame(json.load(client.getresponse()))
            probe = [part.replace("8000", port) for part in commands["HEALTHCHECK"]]
            print(f"The health check exits with {subprocess.run(probe, env=clean).returncode}.")
        finally:
            server.terminate()
    name = "score" if "score" in served else "prediction"
    gap = (served[name] - expected[name]).abs().max()
    print(f"On {len(served):,} rows, the largest difference in {name} is {gap}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        replay(Path(sys.argv[1]), pl.read_csv(sys.argv[2]).head(5_000), Path(temporary))

"""The files that turn an exported model into a container, and tell how to run it."""

import json
import posixpath
import shlex
from collections.abc import Iterable
from dataclasses import dataclass

from advisor_runtime.io import databases
from advisor_runtime.project.store import PYTHON
from advisor_runtime.settings import Settings

HOME, PORT, USER = "/app", 8000, 10001
SERVER = f"{__package__}.standalone"
PROBE = (
    f"import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', {PORT}, timeout=5); "
    "c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"
)
OPENMP = (
    "RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 "
    "&& rm -rf /var/lib/apt/lists/*"
)


@dataclass(frozen=True)
class Container:
    """It serves the model or, if that has no server, runs `predict` on a file."""

    package: str
    serves: bool
    settings: Settings

    def dockerfile(self, libraries: Iterable[str]) -> str:
        """The steps, with the libraries before the model, so that a new model reuses them."""
        lines = [
            f"FROM python:{PYTHON}-slim",
            *([OPENMP] if {"lightgbm", "implicit"} & set(libraries) else []),
            f"RUN useradd --create-home --uid {USER} app",
            f"WORKDIR {HOME}",
            "COPY requirements.txt .",
            "RUN python -m pip install --no-cache-dir -r requirements.txt",
            "COPY --chown=app . .",
            f"USER {USER}",
        ]
        if self.serves:
            probe = PROBE
            command = [SERVER, self.package, "--host", "0.0.0.0", "--port", str(PORT)]
            lines.append(f"EXPOSE {PORT}")
        else:
            probe = f"import {self.package}; {self.package}.load_model()"
            command = [self.package, "predict", "/data/in.csv", "-o", "/data/out.csv"]
        check = json.dumps(["python", "-c", probe])
        lines.append(f"HEALTHCHECK --timeout=20s --start-period=60s CMD {check}")
        lines.append(f"CMD {json.dumps(['python', '-m', *command])}")
        return "\n".join(lines) + "\n"

    def commands(self) -> list[str]:
        """How to build and run it, from the exported folder."""
        image = f"{self.package.lower().strip('_')}-model"
        flags = ["-p", f"127.0.0.1:{PORT}:{PORT}"]
        if not self.serves:
            flags = ["--user", '"$(id -u)"', "-v", "/FOLDER:/data"]
        run = " ".join(["docker run --rm --init", *flags, *self._records(), image])
        return [f"docker build -t {image} .", run]

    def _records(self) -> list[str]:
        """A model on raw records looks each entity up, so the container must be given them."""
        records, flags = self.settings.records, []
        for name in filter(None, [self.settings.data, records.file] if records else []):
            if name.startswith(databases.PREFIX):
                flags += ["-e", name.removeprefix(databases.PREFIX)]
            else:
                inside = posixpath.join(HOME, name.replace("~/", "/home/app/", 1))
                outside = f"/PATH/TO/{posixpath.basename(name)}"
                flags += ["-v", shlex.quote(f"{outside}:{posixpath.normpath(inside)}:ro")]
        return flags

    def use(self) -> str:
        """What the running container does."""
        if not self.serves:
            return "This approach has no server. The container scores in.csv in FOLDER, as out.csv."
        text = (
            f"It answers `POST /predict`, `GET /health` and `GET /openapi.json` on port {PORT}, "
            "with no password or encryption, so put a proxy in front."
        )
        records = " It looks each entity up in the records, which you give it when it starts."
        return text + records if self.settings.records else text


def dockerignore(names: Iterable[str]) -> str:
    """Keep out of the image whatever else is later put in the folder."""
    return "".join(["*\n", *(f"!{top}\n" for top in sorted({n.split("/")[0] for n in names}))])

"""Where a backbone's weights come from, and the record of which they were."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from helpers import Generated

pytestmark = pytest.mark.slow

COMMIT = "0123456789" * 4
TEXT = {"labels": "all", "output": "category", "data_kind": "text"}
GROUPS = {"labels": "none", "structure": "groups", "pretrained": "yes"}


class Hub(BaseHTTPRequestHandler):
    """Serves the folder `model` under any name. It knows nothing that a conversion starts with."""

    def do_GET(self):
        path = self.path.split("?")[0]
        self.server.asked.append(path)
        file, body = Path("model", path.split("/", 5)[-1]), None
        if "/resolve/" in path and file.is_file():
            body = file.read_bytes()
        elif "/revision/" in path:
            body = json.dumps({"id": "acme/model", "sha": COMMIT}).encode()
        elif "/tree/" in path:
            body = b"[]"
        self.send_response(404 if body is None else 200)
        self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(body or b"").hexdigest())
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        if body and self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_POST = do_GET  # noqa: N815


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def train_online(project, hub):
    """In a new process, since the hub's client reads its settings once."""
    kept = {k: v for k, v in os.environ.items() if "HF_" not in k and "PROXY" not in k.upper()}
    environment = kept | {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(Path("cache").resolve()),
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "DISABLE_SAFETENSORS_CONVERSION": "0",
    }
    command = [sys.executable, "-m", "project", "train"]
    return subprocess.run(
        command, cwd=project.root, env=environment, capture_output=True, text=True
    )


def with_only_bin_weights(source):
    weights = shutil.copytree(source, Path("model").resolve()) / "model.safetensors"
    torch.save(load_file(weights), weights.with_name("pytorch_model.bin"))
    weights.unlink()
    return weights.parent


def assert_records(project, revision):
    with (project.root / "models/model.pkl").open("rb") as file:
        header = json.loads(file.readline())
    for record in (header, project.results["facts"]):
        assert record["backbone_revision"] == revision
        assert project.spec["answers"]["backbone"] in record["backbone"]
    assert revision in (project.root / "reports/model-card.md").read_text(encoding="utf-8")


def test_a_hub_model_with_only_bin_weights_is_refused_and_not_sent_for_conversion(hub, backbone):
    with_only_bin_weights(backbone("text"))
    done = train_online(Generated.new(**TEXT, backbone="acme/model"), hub)
    assert any(path.endswith("/model.safetensors") for path in hub.asked)
    assert all("/resolve/" in path or "/revision/" in path for path in hub.asked), hub.asked
    assert not any(path.endswith(".bin") for path in hub.asked)
    assert done.returncode == 2
    assert "acme/model" in done.stderr
    assert "save_pretrained" in done.stderr


def test_a_folder_with_only_bin_weights_is_refused_with_a_fix_that_works(backbone):
    import transformers

    folder = with_only_bin_weights(backbone("text"))
    project = Generated.new(**GROUPS, data_kind="text", backbone=folder)
    assert "save_pretrained" in project.run("train", code=2).err
    transformers.AutoModel.from_pretrained(folder).save_pretrained(folder)
    project.train()


def test_a_hub_model_is_recorded_by_its_commit(hub, backbone):
    shutil.copytree(backbone("text"), "model")
    project = Generated.new(**GROUPS, data_kind="text", backbone="acme/model")
    done = train_online(project, hub)
    assert done.returncode == 0, done.stderr
    assert_records(project, COMMIT)


@pytest.mark.parametrize(
    ("kind", "answers"),
    [
        ("text", TEXT),
        ("image", GROUPS | {"data_kind": "image"}),
        ("text", {"labels": "all", "output": "tags"}),
    ],
)
def test_a_folder_is_recorded_by_the_digest_of_its_weights(kind, answers, backbone):
    project = Generated.new(**answers, backbone=backbone(kind))
    project.train()
    weights = (backbone(kind) / "model.safetensors").read_bytes()
    assert_records(project, f"sha256:{hashlib.sha256(weights).hexdigest()}")

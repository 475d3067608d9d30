"""Serving a project over real HTTP, on loopback."""

import contextlib
import http.client
import json
import threading

import uvicorn

from advisor_runtime.serving.api import make_app
from advisor_runtime.serving.scoring import Limits, Scorer
from advisor_runtime.serving.serve import listen


@contextlib.contextmanager
def served(project, **limits):
    """Gives a function that sends a request, and returns the status and the JSON."""
    app = make_app(Scorer(project.project()), Limits(**limits))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))

        def send(body=None, path="/predict"):
            body = json.dumps(body) if isinstance(body, dict | list) else body
            with contextlib.closing(http.client.HTTPConnection(*listener.getsockname())) as client:
                client.request("GET" if body is None else "POST", path, body)
                response = client.getresponse()
                return response.status, json.loads(response.read())

        thread.start()
        try:
            yield send
        finally:
            server.should_exit = True
            thread.join()

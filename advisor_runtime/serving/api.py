"""The server's routes. Nothing that a caller sent is ever written to the log."""

import time
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from advisor_runtime.project.explaining import FLAGS, Asked
from advisor_runtime.settings import Column
from advisor_runtime.utils.errors import notice

from .scoring import Limits, RefusedError, Scorer

FORMS = {
    "number": "A number.",
    "date": "A date, as in 2024-01-31 or 2024-01-31T09:30:00.",
    "image": "The picture itself, as in data:image/png;base64,...",
}
AT_ONCE_BYTES = 5_000  # a request this small takes less time than handing it to a thread
SWITCHES = {"": True, "true": True, "1": True, "false": False, "0": False}
REFUSALS = {
    "400": "The body is not JSON.",
    "413": "The request is too large.",
    "422": "A column is missing, a value cannot be read, or a row is all null.",
}


def make_app(scorer: Scorer, limits: Limits) -> FastAPI:
    """Route requests to a scorer."""
    app = FastAPI(
        openapi_url=None,  # and so no pages of docs, which would load scripts from the internet
        telemetry={"tracing": False, "metrics": False, "logs": False},  # traces hold the URL
    )

    @app.post("/predict")
    async def predict(request: Request) -> Response:
        start, fault = time.perf_counter(), ""
        try:
            body = await _read(request, limits.megabytes)
            asked = _asked(request.query_params)
            if len(body) <= AT_ONCE_BYTES and not asked:
                text, headers = scorer.answer(body, limits)
            else:
                text, headers = await run_in_threadpool(scorer.answer, body, limits, asked)
            response = Response(text, 200, headers, "application/json")
        except RefusedError as error:
            detail = str(error).encode(errors="replace").decode()
            response = JSONResponse({"detail": detail}, error.status)
        except (Exception, pl.exceptions.PanicException) as error:
            fault = _without_values(error)
            response = JSONResponse({"detail": "Scoring failed. The server's log says where."}, 500)
        took = 1_000 * (time.perf_counter() - start)
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        notice(f"{now} POST /predict {response.status_code} {took:.1f} ms{fault}")
        return response

    @app.get("/health")
    def health() -> dict[str, Any]:
        model = scorer.current()
        about = {"trained": model.trained, "sample_data": model.saved.sample}
        if scorer.problem:
            return {"status": "needs_restart", "detail": scorer.problem} | about
        return {"status": "ok"} | about

    @app.get("/openapi.json")
    def openapi() -> dict[str, Any]:
        model = scorer.current()
        schema = _schema(scorer.project.package.name, model.trained, model.saved.needs, limits)
        if model.saved.background:
            schema["paths"]["/predict"]["post"]["parameters"] = [
                {"name": flag, "in": "query", "description": about, "schema": {"type": "boolean"}}
                for flag, about in FLAGS.items()
            ]
        return schema

    return app


def _asked(query: Mapping[str, str]) -> Asked:
    """Read `?reasons=true` and `?contributions=true`."""
    given = {flag: SWITCHES.get(query.get(flag, "false").lower()) for flag in FLAGS}
    for flag, value in given.items():
        if value is None:
            raise RefusedError(422, f"Write ?{flag}=true or ?{flag}=false.")
    return Asked(**{flag: bool(value) for flag, value in given.items()})


async def _read(request: Request, megabytes: float) -> bytes:
    """Count the bytes as they arrive, since a chunked body states no length."""
    body, more = bytearray(), True
    stated = int(request.headers.get("content-length", 0))
    while max(stated, len(body)) <= 1e6 * megabytes:
        if not more:
            return bytes(body)
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise RefusedError(400, "The connection closed before the body was complete.")
        body += message.get("body", b"")
        more = message.get("more_body", False)
    raise RefusedError(
        413, f"The body is over {megabytes:g} MB. Send less at a time, or raise `serve --max-mb`."
    )


def _without_values(error: BaseException) -> str:
    """A traceback less its message, which may quote a cell."""
    frames = traceback.extract_tb(error.__traceback__)
    places = (f"\n  {Path(f.filename).name}, line {f.lineno}, in {f.name}" for f in frames)
    return f"\n{type(error).__name__} (message withheld; `predict` shows it):{''.join(places)}"


def _schema(title: str, version: str, needs: dict[str, Column], limits: Limits) -> dict[str, Any]:
    """OpenAPI for the columns of the spec that the model reads. It lists no category."""
    cells = {
        name: {
            "type": [
                "number" if column.kind == "number" else "string",
                *(["array"] if column.size or column.separator else []),
                "null",
            ],
            "description": FORMS.get(column.kind, f"A {column.kind}."),
        }
        for name, column in needs.items()
    }

    def any_shape(name: str) -> dict[str, Any]:
        one = {"$ref": f"#/components/schemas/{name}"}
        many = {"type": "array", "items": one, "minItems": 1, "maxItems": limits.rows}
        wrapped = {"type": "object", "properties": {"rows": many}, "required": ["rows"]}
        return {"content": {"application/json": {"schema": {"anyOf": [one, many, wrapped]}}}}

    answers = {"200": {"description": "A result for each row, in order."} | any_shape("Result")}
    answers |= {status: {"description": text} for status, text in REFUSALS.items()}
    predict = {"requestBody": {"required": True} | any_shape("Row"), "responses": answers}
    health = {"responses": {"200": {"description": "`status`, and when the model was `trained`."}}}
    schemas = {
        "Row": {"type": "object", "properties": cells, "required": list(needs)},
        "Result": {"type": "object", "description": "The columns that `predict` adds."},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": title, "version": version},
        "paths": {"/predict": {"post": predict}, "/health": {"get": health}},
        "components": {"schemas": schemas},
    }

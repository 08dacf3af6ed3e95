"""The OpenAPI description of what FastAPI cannot see: bodies that are either JSON or a form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from fastapi import FastAPI
from pydantic.json_schema import models_json_schema

from gistful.document import Document
from gistful.web.answer import STREAM_TYPE
from gistful.web.bodies import ReadBody
from gistful.web.guard import is_public


@dataclass(frozen=True)
class Problem:
    """One line that says what to do."""

    detail: str


@dataclass(frozen=True)
class Health:
    """`requests` are accepted and not yet answered; `queue` is the most there can be."""

    status: Literal["ok"]
    version: str
    requests: int
    queue: int


@dataclass(frozen=True)
class Documents:
    """The texts, then the files, each as the summarizer sees it."""

    documents: list[Document]


_REFERENCE = "#/components/schemas/{model}"

_REFUSALS = {
    400: "The body is not well-formed.",
    401: "The server needs its token.",
    403: "The Host or Origin is foreign.",
    408: "The body stopped arriving.",
    413: "The body is too large.",
    415: "The body is neither JSON nor a multipart form.",
    422: "The input or an option cannot be used.",
    503: "The queue is full. Retry-After gives the seconds to wait.",
}

_EVENTS = (
    'With "stream": a JSON object a line, whose "event" is "progress" (task, done, total) while '
    'a model loads, "sentence" for each sentence, and at the end "summary" or "error" (detail).'
)


def describe(body: type[ReadBody], result: type) -> dict[str, Any]:
    """The arguments that document a route which takes `body` and answers with `result`."""
    responses: dict[int, dict[str, Any]] = {
        status: {"model": Problem, "description": description}
        for status, description in _REFUSALS.items()
    }
    responses[200] = {"model": result, "description": "The result."}
    if "stream" in body.model_fields:
        responses[200]["content"] = {STREAM_TYPE: {"schema": {"description": _EVENTS}}}
    content = {
        "application/json": {"schema": {"$ref": _REFERENCE.format(model=body.__name__)}},
        "multipart/form-data": {"schema": _as_form(body)},
    }
    return {
        "responses": responses,
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
    }


def _as_form(body: type[ReadBody]) -> dict[str, Any]:
    schema = body.model_json_schema()
    # A form has no null and no nesting, so a field keeps only the first of its types.
    fields = {name: field for name, field in schema["properties"].items() if name != "documents"}
    for field in fields.values():
        field.pop("default", None)
        field.update(field.pop("anyOf", [{}])[0])
    files = {"type": "array", "items": {"type": "string", "format": "binary"}}
    return {
        "type": "object",
        "properties": {"file": files, **fields},
        "required": schema.get("required", []),
        "additionalProperties": False,
    }


def publish(app: FastAPI, bodies: Sequence[type[ReadBody]], needs_token: bool) -> None:
    """Complete the app's description with the bodies' schemas and the token."""
    description = app.openapi()
    _, schemas = models_json_schema(
        [(body, "validation") for body in bodies], ref_template=_REFERENCE
    )
    components = description["components"]
    components["schemas"] = schemas["$defs"] | components["schemas"]
    if needs_token:
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for path, operations in description["paths"].items():
            for operation in operations.values():
                operation["security"] = [] if is_public(path) else [{"token": []}]
    app.openapi = lambda: description  # type: ignore[method-assign]

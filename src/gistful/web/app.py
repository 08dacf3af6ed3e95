"""The routes, and the guards around them."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import anyio
from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from gistful.errors import GistfulError
from gistful.progress import Progress, silent
from gistful.summary import Summary
from gistful.version import __version__
from gistful.web.answer import Answer
from gistful.web.bodies import CheckBody, ReadBody, SummarizeBody, parse
from gistful.web.guard import Guard
from gistful.web.limits import Limits, Load
from gistful.web.menu import Methods
from gistful.web.openapi import Documents, Health, describe, publish
from gistful.web.refusals import refusal
from gistful.web.service import Service
from gistful.web.settings import Settings

STATIC = Path(__file__).parent / "static"

# Some Windows registries call .js plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")


def create_app(settings: Settings, progress: Progress = silent) -> FastAPI:
    """The whole server as an ASGI app. Models that `settings` names are loaded now."""
    service = Service(settings, progress)
    load = Load()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(service.batcher.run)
            yield
            tasks.cancel_scope.cancel()

    async def refuse(request: Request, error: Exception) -> Response:
        # Only the router's own refusals have no more to say than their status does.
        if isinstance(error, HTTPException) and error.detail in ("Not Found", "Method Not Allowed"):
            error.detail += ". POST to /summarize, /check or /read, or GET /openapi.json for all."
        return refusal(error)

    app = FastAPI(
        title="gistful",
        summary="Fast, checked summaries, with the source of every sentence.",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,  # both of these pages load scripts from a CDN
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={GistfulError: refuse, HTTPException: refuse},
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Limits, settings=settings, load=load)
    app.add_middleware(Guard, settings=settings)  # added last, so it comes first

    @app.post("/summarize", **describe(SummarizeBody, Summary))
    async def summarize(request: Request) -> Response:
        """Summarize a text, or several texts and files together."""
        body = await parse(request, SummarizeBody, settings.max_body)
        return Answer(partial(service.summarize, body), body.stream)

    @app.post("/check", **describe(CheckBody, Summary))
    async def check(request: Request) -> Response:
        """Find the source and the support of each sentence of anyone's summary."""
        body = await parse(request, CheckBody, settings.max_body)
        return Answer(lambda emit: service.check(body))

    @app.post("/read", **describe(ReadBody, Documents))
    async def read(request: Request) -> Response:
        """The text of each file, in which a summary's `start` and `end` count characters."""
        body = await parse(request, ReadBody, settings.max_body)
        return Answer(lambda emit: service.read(body))

    @app.get("/methods")
    async def methods() -> Methods:
        """The methods on offer, and the models that a request may name."""
        return service.menu.methods

    @app.get("/health")
    async def health() -> Health:
        """Whether the server is up, and how full its queue is."""
        return Health("ok", __version__, load.requests, settings.queue)

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=STATIC))
    _add_studies(app, settings.store)
    publish(app, [SummarizeBody, CheckBody, ReadBody], needs_token=bool(settings.token))
    return app


def _add_studies(app: FastAPI, store: str | None) -> None:
    try:
        from gistful.web.study import router
    except GistfulError:  # without the experiment extra there are none, unless some were asked for
        if store:
            raise
    else:
        app.include_router(router(store))

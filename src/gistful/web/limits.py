"""How much the server takes on: the queue, and the size and pace of bodies."""

import asyncio
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gistful.web.guard import is_public
from gistful.web.settings import MEGABYTE, Settings

_PUBLIC_BODY = 64_000  # the most that is read where no token is needed
_BODIES_HELD = 4  # all accepted bodies together take at most this many times the limit for one
_REFUSAL_DELAY = 0.1  # seconds; clients that retry at once would otherwise crowd out the work


@dataclass
class Load:
    """The requests that have been accepted and not yet answered."""

    requests: int = 0
    size: int = 0  # of their bodies


class Limits:
    """Refuses a request before its body is read, or as soon as that passes a limit."""

    def __init__(self, app: ASGIApp, settings: Settings, load: Load) -> None:
        self._app = app
        self._settings = settings
        self._load = load

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif scope["method"] != "POST" or is_public(scope["path"]):
            # Counted apart, so that nobody without the token can fill the queue.
            await self._run(scope, receive, send, _PUBLIC_BODY, Load())
        else:
            await self._run(scope, receive, send, self._settings.max_body, self._load)

    async def _run(
        self, scope: Scope, receive: Receive, send: Send, limit: int, load: Load
    ) -> None:
        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            raise _too_large(limit)
        if load.requests >= self._settings.queue:
            await asyncio.sleep(_REFUSAL_DELAY)
            raise _busy()
        size = 0
        unfinished = True

        async def receive_within_limits() -> Message:
            nonlocal size, unfinished
            try:
                async with asyncio.timeout(self._settings.patience if unfinished else None):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(
                    408, "The body stopped arriving. Send it again.", {"Connection": "close"}
                ) from None
            unfinished = message.get("more_body", False)
            received = len(message.get("body", b""))
            size += received
            load.size += received
            if size > limit:
                raise _too_large(limit)
            if received and load.size > _BODIES_HELD * limit:
                raise _busy()
            return message

        load.requests += 1
        try:
            await self._app(scope, receive_within_limits, send)
        finally:
            load.requests -= 1
            load.size -= size


def _too_large(limit: int) -> HTTPException:
    return HTTPException(
        413,
        f"The request is over this server's limit of {limit / MEGABYTE:g} MB. "
        "Send less, or ask its operator to raise --max-megabytes.",
    )


def _busy() -> HTTPException:
    return HTTPException(503, "The server is busy. Try again in a moment.", {"Retry-After": "1"})

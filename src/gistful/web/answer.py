"""A response that does its work while the client waits, and drops it if the client leaves."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import anyio
from pydantic_core import to_json
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from gistful.web.refusals import explain, refusal

Event = dict[str, Any]
Emit = Callable[[Event], object]
"""Takes news of the work, from any thread."""

STREAM_TYPE = "application/x-ndjson"


class Answer(Response):
    """The result of `work` as JSON. With `stream`, a line for each event, then the summary's."""

    def __init__(self, work: Callable[[Emit], Awaitable[object]], stream: bool = False) -> None:
        super().__init__()
        self._work = work
        self._stream = stream

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with anyio.create_task_group() as tasks:

            async def watch_client() -> None:
                while (await receive())["type"] != "http.disconnect":
                    pass
                tasks.cancel_scope.cancel()

            tasks.start_soon(watch_client)
            if self._stream:
                events: asyncio.Queue[Event | Exception] = asyncio.Queue()
                tasks.start_soon(self._work_into, events)
                await _send_events(events, scope, receive, send)
            else:
                await (await self._whole())(scope, receive, send)
            tasks.cancel_scope.cancel()

    async def _whole(self) -> Response:
        try:
            result = await self._work(lambda event: None)
            return Response(to_json(result), media_type="application/json")
        except Exception as error:
            return refusal(error)

    async def _work_into(self, events: asyncio.Queue[Event | Exception]) -> None:
        loop = asyncio.get_running_loop()

        def emit(event: Event | Exception) -> None:
            loop.call_soon_threadsafe(events.put_nowait, event)

        try:
            emit({"event": "summary", "summary": await self._work(emit)})
        except Exception as error:
            emit(error)


async def _send_events(
    events: asyncio.Queue[Event | Exception], scope: Scope, receive: Receive, send: Send
) -> None:
    # The status waits for the first event, so that a bad request is refused like any other.
    event = await events.get()
    if isinstance(event, Exception):
        await refusal(event)(scope, receive, send)
        return
    headers = [(b"content-type", STREAM_TYPE.encode()), (b"x-accel-buffering", b"no")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    while True:
        if isinstance(event, Exception):
            event = {"event": "error", "detail": explain(event).detail}
        more = event["event"] not in ("summary", "error")
        line = to_json(event) + b"\n"
        await send({"type": "http.response.body", "body": line, "more_body": more})
        if not more:
            return
        event = await events.get()

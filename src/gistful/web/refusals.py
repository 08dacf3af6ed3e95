"""Whatever goes wrong, as a status and one line."""

import logging
import traceback

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse

from gistful.errors import GistfulError
from gistful.terminal import printable

_log = logging.getLogger("gistful.web")


def explain(error: Exception) -> HTTPException:
    """What to tell the client. A fault of ours is logged, but not its message: it may hold text."""
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, GistfulError):
        return HTTPException(422, printable(str(error)))
    if isinstance(error, ClientDisconnect):
        return HTTPException(400, "The connection closed before the body ended. Send it again.")
    frames = "".join(traceback.format_tb(error.__traceback__))
    _log.error("A request failed with %s:\n%s", type(error).__name__, frames)
    return HTTPException(500, "gistful failed on this request. Please report the server's log.")


def refusal(error: Exception) -> JSONResponse:
    problem = explain(error)
    return JSONResponse({"detail": problem.detail}, problem.status_code, problem.headers)

"""Who may talk to the server: the checks of Host, Origin and token that every request passes."""

import re
from secrets import compare_digest

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gistful.web.refusals import refusal
from gistful.web.settings import Settings, is_loopback

_AUTHORITY = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d+)?")

_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}


def is_public(path: str) -> bool:
    """Whether a path needs no token. A study's link is its own key; the rest hold no data."""
    return path in ("/", "/health") or path.startswith(("/static/", "/study/"))


class Guard:
    """Refuses strangers, adds the security headers, and answers any error that gets this far."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._token = settings.token
        self._names = {name.lower() for name in (settings.host, *settings.allowed_hosts)}
        self._names |= {_name_in(name) or name for name in self._names}  # without their ports

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = list((_HEADERS | dict(message["headers"])).items())
            await send(message)

        try:
            self._check(scope)
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            response = refusal(error)
            if not started:
                await response(scope, receive, send_with_headers)

    def _check(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        # A page elsewhere can point its own name at this machine, but cannot hide that name.
        host = headers.get("host", "").lower()
        name = _name_in(host)
        if not name or not (name in self._names or is_loopback(name) or name == scope["server"][0]):
            raise HTTPException(
                403, "The server does not go by that name. Its operator can add it: --allow-host."
            )
        if "origin" in headers and not self._is_ours(headers["origin"].lower(), host):
            raise HTTPException(403, "Pages from other sites may not call this server.")
        if self._token and not is_public(scope["path"]):
            scheme, _, token = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not compare_digest(
                token.strip().encode(), self._token.encode()
            ):
                raise HTTPException(
                    401,
                    "Send the server's token in the header 'Authorization: Bearer TOKEN'.",
                    {"WWW-Authenticate": "Bearer"},
                )

    def _is_ours(self, origin: str, host: str) -> bool:
        scheme, _, authority = origin.partition("://")
        # A proxy may rewrite Host, and then the page's origin is a name that the operator allowed.
        proxied = authority in self._names and not is_loopback(_name_in(authority) or "")
        return scheme in ("http", "https") and (authority == host or proxied)


def _name_in(authority: str) -> str | None:
    match = _AUTHORITY.fullmatch(authority)
    return match and (match["ipv6"] or match["name"])

"""Downloading the one address that the user named."""

import gzip
import time
import urllib.request
import zlib
from http.client import HTTPException
from io import BytesIO
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit

from gistful.readers.limits import MAX_BYTES, Unreadable, too_large
from gistful.version import __version__

SILENCE = 20.0
"""Seconds to wait for a server that sends nothing."""

DEADLINE = 300.0
"""Seconds for a whole download."""

_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; gistful/{__version__})",
    "Accept": "text/html,*/*;q=0.8",
    "Accept-Encoding": "gzip",
}


def fetch(url: str) -> tuple[bytes, str]:
    """The content at a URL, and its media type."""
    try:
        with _opener().open(_request(url), timeout=SILENCE) as response:
            return _content(response), response.headers.get_content_type()
    except HTTPError as error:
        error.close()
        problem = (
            "it redirects too often or off the web"
            if error.code < 400
            else f"the server answered {error.code} {error.reason}"
        )
        raise _failed(problem) from error
    except (OSError, HTTPException, ValueError, EOFError, zlib.error) as error:
        reason = getattr(error, "reason", error)
        raise _failed(str(getattr(reason, "strerror", None) or reason)) from error


def _failed(problem: str) -> Unreadable:
    problem = " ".join(problem.split())[:200]
    return Unreadable(
        f"could not be fetched: {problem}. Check the address, or save the page and read the file."
    )


def _request(url: str) -> urllib.request.Request:
    parts = urlsplit(url)
    if parts.username:
        raise ValueError("a name and password in the address are not supported")
    path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    return urllib.request.Request(parts._replace(path=path, query=query).geturl(), headers=_HEADERS)


class _Redirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, req: Any, fp: Any, *details: Any) -> Any:
        fp.close()  # or its body would be read to the end, however long
        return super().redirect_request(req, fp, *details)


def _opener() -> urllib.request.OpenerDirector:
    """Speaks HTTP only, so that no redirect leads to a local file or an FTP server."""
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.UnknownHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPSHandler,
        urllib.request.HTTPCookieProcessor,  # some sites redirect until a cookie comes back
        urllib.request.HTTPDefaultErrorHandler,
        urllib.request.HTTPErrorProcessor,
        _Redirects,
    ):
        opener.add_handler(handler())
    return opener


def _content(response: Any) -> bytes:
    if (response.length or 0) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    deadline = time.monotonic() + DEADLINE
    content = BytesIO()
    while chunk := response.read1(1 << 20):
        content.write(chunk)
        if content.tell() > MAX_BYTES:
            raise too_large(MAX_BYTES)
        if time.monotonic() > deadline:
            raise TimeoutError("the download took too long")
    if response.length:
        raise EOFError("the download was cut short")
    if "gzip" not in response.headers.get("Content-Encoding", ""):
        return content.getvalue()
    content.seek(0)
    unpacked = gzip.GzipFile(fileobj=content).read(MAX_BYTES + 1)
    if len(unpacked) > MAX_BYTES:
        raise too_large(MAX_BYTES, "unpacks to")
    return unpacked

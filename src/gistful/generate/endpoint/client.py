"""A streaming client for OpenAI-compatible chat completions."""

import json
import os
import re
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import SplitResult, urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from gistful.errors import GistfulError
from gistful.terminal import printable
from gistful.version import __version__

_ROUTE = "/chat/completions"
_MAX_BYTES = 4_000_000  # of one event or one whole reply
_LONGEST_REPLY = 10  # in time-outs, for a server that never falls silent and never finishes
_PASSING_STATUSES = {408, 409, 429, 500, 502, 503, 504, 529}
_TOO_LONG = re.compile(
    r"context.{0,20}(length|size|window|limit|overflow)|(prompt|input).{0,30}too (long|large)"
    r"|too many tokens|max\w* model len|must be <= \d+",
    re.IGNORECASE,
)
_LOOPBACK = re.compile(r"(.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1")


class TooLongError(Exception):
    """The prompt and its answer do not fit the model's context."""


class PassingError(Exception):
    """A failure that asking again may cure, after `wait` seconds if the server named them."""

    def __init__(self, message: str, wait: float | None = None, timed_out: bool = False) -> None:
        super().__init__(message)
        self.wait = wait
        self.timed_out = timed_out


@dataclass(frozen=True, slots=True)
class Chunk:
    """A piece of a reply."""

    text: str
    finish: str | None  # why the reply ended, if it ends here
    prompt_tokens: int | None  # how much the server read, if it says so here


class _NoRedirects(HTTPRedirectHandler):
    """The key and the text go to the address that the user named, and nowhere else."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


class Client:
    """One model on one server. Each call is one attempt."""

    def __init__(self, url: str, model: str) -> None:
        parts = _completions_url(url)
        self.name = _public(parts._replace(path=parts.path.removesuffix(_ROUTE)))
        self._url = parts.geturl()
        self._model = model
        self._key = _key_for(parts)
        # Not every server or model takes these. One that is refused by name is left out.
        self._wishes = {"temperature": 0, "seed": 0, "stream_options": {"include_usage": True}}
        if parts.scheme == "http":  # self-hosted; llama.cpp's cache would change a second answer
            self._wishes["cache_prompt"] = False
        proxies: dict[str, str] | None = {} if _LOOPBACK.fullmatch(parts.hostname or "") else None
        self._opener = build_opener(_NoRedirects, ProxyHandler(proxies))

    def stream(self, prompt: str, timeout: float) -> Generator[Chunk, None, None]:
        """The reply as it arrives. Closing the generator hangs up, which stops the server."""
        try:
            with self._post(prompt, timeout) as response:
                yield from self._chunks(response, time.monotonic() + _LONGEST_REPLY * timeout)
        except (OSError, HTTPException) as error:
            cause = error.reason if isinstance(error, URLError) else error
            if isinstance(cause, TimeoutError):
                raise PassingError(
                    f"{self.name} timed out ({timeout:g} s). If the model is that slow, "
                    "set GISTFUL_ENDPOINT_TIMEOUT to more seconds.",
                    timed_out=True,
                ) from None
            if isinstance(error, URLError) and not isinstance(cause, ConnectionResetError):
                raise GistfulError(
                    f"Cannot reach {self.name} ({self._scrub(str(cause))}). "
                    "Check the address, and that the server is running."
                ) from None
            raise self._broken() from None

    def _post(self, prompt: str, timeout: float) -> HTTPResponse:
        wishes = self._wishes
        messages = [{"role": "user", "content": prompt}]
        body = {"model": self._model, "messages": messages, "stream": True, **wishes}
        headers = {"Content-Type": "application/json", "User-Agent": f"gistful/{__version__}"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        request = Request(self._url, json.dumps(body).encode(), headers)
        try:
            response: HTTPResponse = self._opener.open(request, timeout=timeout)
            return response
        except HTTPError as error:
            with error:
                said = error.read(_MAX_BYTES).decode(errors="replace")
            kept = {name: value for name, value in wishes.items() if name not in said}
            if error.code not in (400, 422) or kept == wishes or _TOO_LONG.search(said):
                raise self._refusal(error, said) from None
        self._wishes = kept
        return self._post(prompt, timeout)

    def _chunks(self, response: HTTPResponse, deadline: float) -> Iterator[Chunk]:
        if response.headers.get_content_type() != "text/event-stream":
            body = response.read(_MAX_BYTES)
            if response.length:
                raise self._broken()
            yield self._parse(body)
            return
        finished = False
        while line := response.readline(_MAX_BYTES):
            if time.monotonic() > deadline:
                raise TimeoutError
            field, _, data = line.strip().partition(b":")
            if field == b"data" and data.strip() == b"[DONE]":
                return
            if field == b"data" and data and line.endswith(b"\n"):
                chunk = self._parse(data)
                finished = finished or chunk.finish is not None
                yield chunk
        if not finished:
            raise self._broken()

    def _parse(self, data: bytes) -> Chunk:
        try:
            event = json.loads(data)
            if event.get("error"):
                said = data.decode(errors="replace")
                if _TOO_LONG.search(said):
                    raise TooLongError
                raise PassingError(f"{self.name} failed: {self._reason(said)}. See its log.")
            choice = (event["choices"] or [{}])[0]
            text = (choice.get("delta") or choice.get("message") or {}).get("content") or ""
            if isinstance(text, list):
                text = "".join(part["text"] for part in text if part["type"] == "text")
            tokens = int((event.get("usage") or {}).get("prompt_tokens") or 0)
            return Chunk(
                text.replace("\0", ""), choice.get("finish_reason") or None, tokens or None
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            raise GistfulError(
                f"{self.name} did not answer with a chat completion. "
                "Give the address of an OpenAI-compatible API; it usually ends in /v1."
            ) from None

    def _refusal(self, error: HTTPError, said: str) -> Exception:
        status = error.code
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or _TOO_LONG.search(said):
            return TooLongError()
        if 300 <= status < 400:
            target = self._scrub(error.headers.get("Location", "nowhere").partition("?")[0])
            return GistfulError(
                f"{self.name} redirects to {target}. If you trust that address, give it instead."
            )
        answer = (
            f"{self.name} answered {status}: {self._reason(said) or self._scrub(error.reason)}."
        )
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return GistfulError(f"{answer} Set GISTFUL_API_KEY to a key that it accepts.")
        if status in _PASSING_STATUSES and "insufficient_quota" not in said:
            wait = _seconds_from_now(error.headers.get("Retry-After", ""))
            return PassingError(f"{answer} Try again later.", wait)
        return GistfulError(f"{answer} Check the address and that it serves {self._model!r}.")

    def _broken(self) -> PassingError:
        return PassingError(f"{self.name} broke off its reply. See the server's log.")

    def _reason(self, said: str) -> str:
        """The message in an error's body, wherever this server puts it."""
        try:
            found = json.loads(said)
        except ValueError:
            return "" if said.lstrip().startswith("<") else self._scrub(said)
        for field in ("error", "message", "detail"):
            if isinstance(found, dict):
                found = found.get(field) or found
        return self._scrub(str(found))

    def _scrub(self, text: str) -> str:
        """A server's words as one short, printable line without the key, which some echo."""
        if self._key:
            text = re.sub(rf"{re.escape(self._key)}|\S*\*{{4}}\S*", "[key]", text)
        return " ".join(printable(text).split())[:200].rstrip(".")


def _completions_url(url: str) -> SplitResult:
    """Accept a server's root, its API's base, or the full route."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not re.fullmatch(r"[!-~]+", url.strip()):
        raise GistfulError("The endpoint must be a URL such as http://localhost:11434/v1.")
    if "@" in parts.netloc:
        raise GistfulError("Take the password out of the endpoint's URL and set GISTFUL_API_KEY.")
    base = parts.path.rstrip("/").removesuffix(_ROUTE) or "/v1"
    return parts._replace(path=base + _ROUTE, fragment="")


def _public(parts: SplitResult) -> str:
    """An address without its query, which may hold a secret."""
    return f"{parts.scheme}://{parts.netloc}{parts.path}"


def _key_for(parts: SplitResult) -> str:
    """Our own variable, or else OpenAI's, but only for the server that it was set for."""
    key = os.environ.get("GISTFUL_API_KEY", "")
    home = urlsplit(os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com")
    if not key and (home.scheme, home.netloc) == (parts.scheme, parts.netloc):
        key = os.environ.get("OPENAI_API_KEY", "")
    if not re.fullmatch(r"[ -~]*", key.strip()):
        raise GistfulError("The API key holds a line break or an odd character. Set it again.")
    return key.strip()


def _seconds_from_now(retry_after: str) -> float | None:
    """A Retry-After header is a number of seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after.strip()):
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return max(0, mktime_tz(date) - time.time()) if date else None

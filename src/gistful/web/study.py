"""The routes of reader studies. A link's key is all that a reader needs, and all that they get."""

import logging
import re
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import cast, get_args

from fastapi import APIRouter, FastAPI, HTTPException
from fastapi.responses import FileResponse

from gistful.errors import GistfulError
from gistful.experiment.store import Store
from gistful.experiment.store.address import Address
from gistful.experiment.study.booth import Booth, OutOfTurnError, UnknownLinkError, View
from gistful.experiment.study.records import Choice, FullError

_PAGE = Path(__file__).parent / "static" / "study.html"
_log = logging.getLogger("gistful.web")


class _Door:
    """Opens the store at the first visit, so that serving neither creates nor waits for one."""

    def __init__(self, address: str | None) -> None:
        self._address = address
        self._place = Address.parse(address)
        self._store: Store | None = None
        self._lock = threading.Lock()

    @contextmanager
    def booth(self) -> Iterator[Booth]:
        try:
            yield Booth(self._open())
        except UnknownLinkError as error:
            raise HTTPException(404, str(error)) from None
        except (OutOfTurnError, FullError) as error:
            raise HTTPException(409, str(error)) from None
        except GistfulError as error:  # it names the store, which is not a reader's business
            _log.error("%s", error)
            message = "The study cannot be reached just now. Try again in a moment."
            raise HTTPException(503, message, {"Retry-After": "5"}) from None

    def _open(self) -> Store:
        if self._place.is_missing:
            raise UnknownLinkError
        with self._lock:
            self._store = self._store or Store(self._address, create=False)
            return self._store

    def close(self) -> None:
        if self._store:
            self._store.close()


def router(store: str | None) -> APIRouter:
    """The studies in that store, or in the default one, under /study/."""
    door = _Door(store)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        door.close()

    routes = APIRouter(prefix="/study/{key}", include_in_schema=False, lifespan=lifespan)

    @routes.get("")
    def study_page(key: str) -> FileResponse:
        """The page is the same for every link; it asks for its content, and shows any refusal."""
        try:
            view(key)
        except HTTPException as refusal:
            return FileResponse(_PAGE, refusal.status_code)
        return FileResponse(_PAGE)

    @routes.get("/view")
    def view(key: str) -> View:
        with door.booth() as booth:
            return booth.view(key)

    @routes.post("/readers")
    def join(key: str) -> dict[str, str]:
        with door.booth() as booth:
            return {"key": booth.join(key)}

    @routes.post("/votes/{turn}/{choice}")
    def vote(key: str, turn: str, choice: str) -> View:
        if not re.fullmatch("[0-9]{1,9}", turn) or choice not in get_args(Choice):
            raise HTTPException(422, "A vote is a turn's number, then first, second or tie.")
        with door.booth() as booth:
            return booth.vote(key, int(turn), cast(Choice, choice))

    return routes

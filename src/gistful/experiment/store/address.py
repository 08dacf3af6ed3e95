"""Where a store is, and how to name it without its password."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from gistful.errors import GistfulError

_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "cockroachdb": "cockroachdb+psycopg",
}
_LOOKS_SECRET = re.compile(r"^(postgres(ql)?|cockroachdb)[:+]|^[^/\\]{2,}:.*@|password\s*=", re.I)
_PASSWORD = re.compile(r"(?<=://)([^:/]*):(.*)@(?=[^@]*$)", re.DOTALL)
_QUERY = re.compile(r"\?(?=[a-z_]+=)")
_USAGE = (
    "Cannot use that store address. Give a SQLite file, postgresql://USER:PASSWORD@HOST/DATABASE "
    "or the same with cockroachdb://."
)


def default_path() -> Path:
    """The SQLite file in the user's data folder."""
    return user_data_path("gistful", appauthor=False) / "runs.db"


@dataclass(frozen=True)
class Address:
    """A database's URL, and its `path` if it is a SQLite file."""

    url: URL = field(repr=False)
    path: Path | None = None

    @classmethod
    def parse(cls, address: str | Path | None) -> "Address":
        """A URL or a file's name. None means $GISTFUL_STORE, or else the default file."""
        text = str(address or os.environ.get("GISTFUL_STORE") or default_path()).strip()
        if "://" not in text:
            if _LOOKS_SECRET.search(text):
                raise GistfulError(_USAGE)
            return cls._file(text)
        if text.startswith("sqlite"):
            return cls._file(text.partition(":///")[2])
        # People paste passwords as they are, with any @ or / that they hold.
        start, *query = _QUERY.split(text, maxsplit=1)
        start = _PASSWORD.sub(lambda login: f"{login[1]}:{quote(login[2], safe='%')}@", start)
        try:
            url = make_url(start).update_query_string("".join(query))
            return cls(url.set(drivername=_DRIVERS[url.get_backend_name()]))
        except (ArgumentError, KeyError, ValueError):
            raise GistfulError(_USAGE) from None

    @classmethod
    def _file(cls, name: str) -> "Address":
        if name in ("", ":memory:"):
            raise GistfulError(_USAGE)
        path = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 (Path's raises on ~unknown)
        return cls(URL.create("sqlite", database=str(path)), path)

    @property
    def is_missing(self) -> bool:
        """Whether it is a file that has not been made yet."""
        try:
            return self.path is not None and not self.path.exists()
        except OSError as error:
            raise GistfulError(
                f"Cannot use the store at {self}: {error.strerror}. Check --store."
            ) from error

    def __str__(self) -> str:
        url = self.url
        public = URL.create(url.get_backend_name(), url.username, None, url.host, url.port)
        return str(self.path or public.set(database=url.database))

    def hide_secrets(self, message: str) -> str:
        """A driver's message, without any password that it repeats."""
        query = self.url.normalized_query
        secrets = [self.url.password, *query.get("password", ()), *query.get("sslpassword", ())]
        for secret in filter(None, secrets):
            message = message.replace(secret, "***")
        return message

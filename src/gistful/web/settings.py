"""What the operator decides, and no request can change."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address

from gistful.errors import GistfulError

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Settings:
    """The options of `gistful serve`."""

    host: str = "127.0.0.1"
    port: int = 8000
    token: str | None = field(default=None, repr=False)
    allowed_hosts: tuple[str, ...] = ()  # other names that clients reach the server by
    methods: tuple[str, ...] = ()  # those on offer, the default first; none means all
    models: tuple[str, ...] = ()  # those that a request may name, the default first
    endpoint: str | None = field(default=None, repr=False)
    threads: int | None = None
    device: str | None = None
    audio: bool = False  # whether an upload may load the speech model
    queue: int = 64  # requests accepted at once
    max_body: int = 50 * MEGABYTE
    patience: float = 30  # seconds that a body may stall for
    store: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        exposed = [name for name in (self.host, *self.allowed_hosts) if not is_loopback(name)]
        if exposed and not self.token:
            raise GistfulError(
                f"Other machines could reach {exposed[0] or 'every address'}, so it needs a token. "
                "Set GISTFUL_TOKEN to a long random string, which clients then send."
            )
        if self.token is not None and not re.fullmatch(r"[!-~]+", self.token):
            raise GistfulError("Choose a token of ASCII letters, digits and marks, with no spaces.")


def is_loopback(host: str) -> bool:
    """Whether a host is this machine, judged without asking a name server."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"

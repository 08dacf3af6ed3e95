"""Running the app on uvicorn."""

import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from types import FrameType

import uvicorn

from gistful.errors import GistfulError
from gistful.progress import Progress, silent
from gistful.web.app import create_app
from gistful.web.settings import Settings


class Server(uvicorn.Server):
    """Listens from the moment it is made, and answers once it is `run`."""

    def __init__(self, settings: Settings, progress: Progress = silent) -> None:
        self._socket = _listen(settings.host, settings.port)  # before any model takes its time
        try:
            app = create_app(settings, progress)
        except BaseException:
            self._socket.close()
            raise
        # No access log: a path or a query can hold users' text, or the key to a study.
        config = uvicorn.Config(
            app, access_log=False, log_config=None, server_header=False, ws="none", lifespan="on"
        )
        super().__init__(config)
        host, port = self._socket.getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        super().run([self._socket])

    def stop(self) -> None:
        """Close the port, and return from `run` once the accepted requests are answered."""
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn's own handler ends a clean stop as a failure, and a forced one with tracebacks.
        if self.should_exit and sig == signal.SIGINT:
            os._exit(128 + sig)
        self.stop()


def serve(settings: Settings, ready: Callable[[str], object], progress: Progress = silent) -> None:
    """Serve until a signal to stop, then finish what was accepted. `ready` gets the address."""
    server = Server(settings, progress)
    _log_only_our_own()
    # Threads that summarize hand the interpreter back sooner, so that /health stays quick.
    sys.setswitchinterval(0.001)
    gc.freeze()  # and a collection, which stops every thread, skips all that has been imported
    for number in (signal.SIGINT, signal.SIGTERM):  # before the address is out
        signal.signal(number, server.handle_exit)
    ready(server.url)
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise GistfulError(
            f"Cannot listen on {host}, port {port} ({reason}). Choose another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _log_only_our_own() -> None:
    """Parsers quote the input that they stumble on, so other libraries' logs are dropped."""
    logging.basicConfig(handlers=[logging.NullHandler()], force=True)
    logging.captureWarnings(True)
    for name in ("gistful.web", "uvicorn.error"):
        logging.getLogger(name).addHandler(logging.StreamHandler())

"""A real server on a loopback port, for the length of a `with` block."""

import json
import socket
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2

from gistful.web.server import Server
from gistful.web.settings import Settings

PATIENCE = 180  # seconds; only a failing test waits this long

SUBTITLES = """WEBVTT

00:00:01.000 --> 00:00:04.000
<v Chair>Good morning, and welcome to the harbour meeting.

00:01:05.000 --> 00:01:09.000
<v Engineer>The ferry will stop for nine weeks while the ramp is repaired.

00:02:30.000 --> 00:02:33.000
<v Chair>Then we need to tell the shops on the island today.
"""


@dataclass
class Running:
    url: str
    client: httpx2.Client
    server: Server

    def summarize(self, **fields):
        return self.client.post("/summarize", json=fields)

    def requests(self):
        """How many requests the server has accepted and not yet answered."""
        return self.client.get("/health").json()["requests"]

    def connect(self, path="/summarize", **headers):
        """A socket on which the head of a POST has been sent, and none of its body."""
        port = self.client.base_url.port
        connection = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
        headers = {"Host": f"127.0.0.1:{port}", "Content_Type": "application/json", **headers}
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        connection.sendall(f"POST {path} HTTP/1.1\r\n{lines}\r\n".encode())
        return connection

    def start_request(self, **fields):
        """A socket on which a whole request for a summary has been sent."""
        body = json.dumps(fields).encode()
        connection = self.connect(Content_Length=len(body))
        connection.sendall(body)
        return connection


@contextmanager
def serving(**options):
    """Serve with these `Settings`. The client sends no token unless a test adds it."""
    server = Server(Settings(port=0, **options))
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        wait_until(lambda: server.started)
        with httpx2.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as client:
            yield Running(server.url, client, server)
    finally:
        server.stop()
        thread.join(PATIENCE)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)

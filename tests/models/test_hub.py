"""Against a small hub of our own, on loopback."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gistful import GistfulError
from gistful.models.hub import local_folder

COMMIT, SIZE = "a" * 40, 10**9


class Hub(BaseHTTPRequestHandler):
    """Has one model, acme/slow, whose weights never arrive."""

    def do_HEAD(self):
        if "acme/slow" not in self.path:
            self.send_error(404)
            return
        self.start(SIZE)

    def do_GET(self):
        if "/api/" not in self.path:
            self.start(SIZE)
            self.server.is_sending.set()
            self.server.is_over.wait(300)
            return
        name = "model.safetensors"
        tree = [{"type": "file", "path": name, "size": SIZE, "oid": COMMIT}]
        about = {"id": "acme/slow", "sha": COMMIT, "siblings": [{"rfilename": name}]}
        body = json.dumps(tree if "/tree/" in self.path else about).encode()
        self.start(len(body))
        self.wfile.write(body)

    def start(self, size):
        self.send_response(200)
        for name, value in {
            "Content-Length": size,
            "ETag": COMMIT,
            "X-Repo-Commit": COMMIT,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def fetching(model, cache):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.is_sending, hub.is_over = threading.Event(), threading.Event()
        threading.Thread(target=hub.serve_forever, args=[0.02], daemon=True).start()
        variables = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_CACHE": str(cache),
            "GISTFUL_CACHE": str(cache),
        }
        command = [sys.executable, "-m", "gistful", "models", "fetch", model]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=variables) as process:
            try:
                yield hub, process
            finally:
                process.kill()
                hub.is_over.set()
                hub.shutdown()


def test_a_name_that_the_hub_lacks_gets_one_line(tmp_path):
    with fetching("acme/absent", tmp_path) as (_, process):
        (line,) = process.stderr.read().splitlines()
        assert process.wait() == 1
    assert "does not offer it (404)" in line


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_does_not_wait_for_a_download(tmp_path):
    with fetching("acme/slow", tmp_path) as (hub, process):
        assert hub.is_sending.wait(120)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
        assert "Traceback" not in process.stderr.read()


def test_a_home_folder_with_its_slash_left_out_is_named():
    with pytest.raises(GistfulError, match="neither a folder nor a hub name"):
        local_folder("~models/bart")

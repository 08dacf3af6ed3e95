"""`gistful serve`, as a process."""

import os
import signal
import socket
import subprocess
import sys

import httpx2
import pytest
from click.testing import CliRunner

from gistful import GistfulError
from gistful.cli.serve import command
from tests.web.helpers import PATIENCE


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_its_address_logs_no_text_and_stops_cleanly(stop):
    process = subprocess.Popen(
        [sys.executable, "-m", "gistful", "serve", "--port", "0", "--method", "lead"],
        env={**os.environ, "GISTFUL_TOKEN": "open-sesame"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        url = process.stdout.readline().split()[-1]
        assert url.startswith("http://127.0.0.1:")
        with httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
            text = {"text": "Geraniums hide the key."}
            assert client.post("/summarize", json=text).status_code == 401
            client.headers["Authorization"] = "Bearer open-sesame"
            assert client.post("/summarize", json=text).json()["text"] == text["text"]
            client.get("/Geraniums", params=text)
            broken = {"Content-Type": "multipart/form-data; boundary=b"}
            assert client.post("/read", content="Geraniums", headers=broken).status_code == 400
        process.send_signal(stop)
        output, log = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert process.returncode == 0
    assert output == ""
    assert [line[:6] for line in log.splitlines()] == ["Ctrl-C"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--allow-host", "gist.test"], "needs a token"),
        (["--method", "best"], "no method"),
        (["--model", "./no/such/folder"], "no/such/folder"),
        (["--method", "lead", "--model", "any"], "uses no model"),
        (["--endpoint", "http://127.0.0.1:1/v1"], "--model"),
    ],
)
def test_wrong_settings_stop_it_from_starting(arguments, says):
    result = CliRunner().invoke(command, ["--port", "0", *arguments], env={"GISTFUL_TOKEN": None})
    assert isinstance(result.exception, GistfulError)
    assert says in str(result.exception)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(command, ["--port", str(port)])
    assert isinstance(result.exception, GistfulError)
    assert f"port {port}" in str(result.exception)

import json
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from tests.web.helpers import PATIENCE, serving, wait_until

LIMIT = 10_000


@pytest.fixture(scope="module")
def small():
    with serving(max_body=LIMIT, queue=6, patience=PATIENCE, methods=("lead",)) as running:
        yield running


def answer_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status, json.load(response)["detail"]


def test_a_body_at_the_limit_is_taken(small):
    body = b'{"text": "Hello there."}'.ljust(LIMIT)
    headers = {"Content-Type": "application/json"}
    assert small.client.post("/summarize", content=body, headers=headers).status_code == 200


def test_a_declared_excess_is_refused_before_any_of_it_is_sent(small):
    with small.connect(Content_Length=LIMIT + 1) as connection:
        status, detail = answer_on(connection)
    assert status == 413
    assert "0.01 MB" in detail


@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data; boundary=b"])
def test_an_endless_body_is_refused_as_it_passes_the_limit(small, kind):
    chunk = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    chunk += b"x" * LIMIT
    with small.connect(Transfer_Encoding="chunked", Content_Type=kind) as connection:
        connection.sendall(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        assert answer_on(connection)[0] == 413


def test_paths_without_a_token_take_only_small_bodies(server):
    with server.connect("/study/abc", Content_Length=100_000) as connection:
        assert answer_on(connection)[0] == 413


def test_a_full_queue_says_when_to_come_back_and_then_recovers(small):
    with ExitStack() as connections:
        for _ in range(6):
            connections.enter_context(small.connect(Content_Length=100))
        wait_until(lambda: small.requests() == 6)
        response = small.summarize(text="Hello there.")
        assert (response.status_code, response.headers["retry-after"]) == (503, "1")
        assert small.client.get("/methods").status_code == 200
    wait_until(lambda: small.requests() == 0)
    assert small.summarize(text="Hello there.").status_code == 200


def test_large_bodies_fill_the_queue_sooner(small):
    with ExitStack() as connections:
        for _ in range(4):
            connections.enter_context(small.connect(Content_Length=LIMIT)).sendall(b" " * 9_999)
        wait_until(lambda: small.requests() == 4)
        wait_until(lambda: small.summarize(text="Hello there.").status_code == 503)
    wait_until(lambda: small.requests() == 0)
    assert small.summarize(text="Hello there.").status_code == 200


def test_a_body_that_stalls_gives_up_its_place():
    with serving(patience=0.05, methods=("lead",)) as impatient:
        with impatient.connect(Content_Length=100) as connection:
            assert answer_on(connection)[0] == 408
        wait_until(lambda: impatient.requests() == 0)

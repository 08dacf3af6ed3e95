import re
import socket
import traceback
from email.utils import formatdate
from threading import Barrier, Event, get_ident
from time import time
from types import SimpleNamespace

import pytest

from gistful import GistfulError
from gistful.generate.endpoint import Endpoint, rewriter
from gistful.generate.rewriter import Request, Verdict
from tests.generate.endpoint.helpers import mock, refuses, request_for, rewritten, says

KEY = "sk-test-0123456789abcdef"
PATIENCE = 120  # seconds before a test that would otherwise hang gives up
LONG = " ".join(f"Report {n} says that the tide rose again on that very day." for n in range(200))


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between attempts, recorded and not taken."""
    taken = []
    monkeypatch.setattr(rewriter, "time", SimpleNamespace(sleep=taken.append))
    return taken


def ask(server, *args, **kwargs):
    return rewritten(Endpoint(server.url, "small"), *args, **kwargs)


def test_asks_for_a_repeatable_stream_and_gives_whole_sentences():
    with mock(says("Dr. Lee paid 4.5 million. It works.")) as server:
        assert ask(server, "Some text.", query="costs") == [
            "Dr. Lee paid 4.5 million.",
            "It works.",
        ]
    (exchange,) = server.heard
    assert {"model": "small", "stream": True, "temperature": 0}.items() <= exchange.body.items()
    assert all(part in exchange.prompt for part in ("Some text.", "costs", "40 words"))
    assert "Authorization" not in exchange.headers


@pytest.mark.parametrize(
    ("given", "route"),
    [
        ("", "/v1/chat/completions"),
        ("/v1/", "/v1/chat/completions"),
        ("/v1/chat/completions", "/v1/chat/completions"),
        ("/openai/v2?api-version=1", "/openai/v2/chat/completions?api-version=1"),
    ],
)
def test_takes_the_address_in_any_usual_form(given, route):
    with mock(says("Done.")) as server:
        rewritten(Endpoint(server.root + given, "small"))
    assert server.heard[0].path == route


@pytest.mark.parametrize(
    "url", ["localhost:11434", "file:///tmp/x", "http://", "http://127.0.0.1:x", "http://a b/v1"]
)
def test_refuses_what_is_not_a_web_address(url):
    with pytest.raises(GistfulError, match="must be a URL"):
        Endpoint(url, "small")


def test_refuses_a_password_in_the_address_without_repeating_it():
    with pytest.raises(GistfulError, match="GISTFUL_API_KEY") as raised:
        Endpoint("http://me:hunter2@127.0.0.1/v1", "small")
    assert "hunter2" not in str(raised.value)


def test_a_sentence_is_heard_before_the_reply_ends():
    heard = Event()

    def slow(exchange):
        exchange.begin()
        exchange.write("The gates rise. They take twenty")
        exchange.write(" minutes." if heard.wait(PATIENCE) else " years.")
        exchange.end()

    sentences = []

    def listener(sentence):
        sentences.append(sentence)
        heard.set()
        return Verdict.RETRY

    with mock(slow) as server:
        Endpoint(server.url, "small").rewrite([Request("Text.", 40, "en", listener)])
    assert sentences == ["The gates rise.", "They take twenty minutes."]


def test_stops_when_told_to():
    with mock(says("One is here. Two is here. Three is here.")) as server:
        assert ask(server, most=2) == ["One is here.", "Two is here."]


def test_hangs_up_on_a_model_that_never_ends():
    def endless(exchange):
        exchange.begin()
        while True:
            exchange.write("The tide rose again. ")

    with mock(endless) as server:
        assert 1 < len(ask(server, most=10_000)) < 100


def test_requests_run_together_and_are_heard_in_order_on_the_calling_thread():
    together = Barrier(3, timeout=PATIENCE)

    def echo(exchange):
        together.wait()
        says(re.search(r"Text \d\.", exchange.prompt)[0])(exchange)

    heard = []

    def listener(sentence):
        heard.append((sentence, get_ident()))
        return Verdict.KEEP

    with mock(echo) as server:
        requests = [Request(f"Text {n}.", 40, "en", listener) for n in range(6)]
        endpoint = Endpoint(server.url, "small")
        endpoint.rewrite(requests[:3])
        endpoint.rewrite(requests[3:])
    assert heard == [(f"Text {n}.", get_ident()) for n in range(6)]


def test_one_failure_leaves_the_others_and_an_unwanted_request_is_not_sent():
    def picky(exchange):
        (refuses(400, "No") if "Bad." in exchange.prompt else says("Done."))(exchange)

    heard, errors = [], []
    with mock(picky) as server:
        requests = [
            request_for(heard, "Bad.", fail=errors.append),
            request_for(heard, "Cancelled.", wanted=lambda: False),
            request_for(heard, "Good."),
        ]
        Endpoint(server.url, "small").rewrite(requests)
    assert (heard, len(errors), len(server.heard)) == (["Done."], 1, 2)


def test_reads_a_server_that_does_not_stream():
    reply = {
        "choices": [{"message": {"content": "Es regnet. Später nicht."}, "finish_reason": "stop"}]
    }
    with mock(lambda exchange: exchange.answer(200, reply)) as server:
        assert ask(server, language="de") == ["Es regnet.", "Später nicht."]


@pytest.mark.parametrize("body", ["<html>Welcome</html>", "[]", '{"choices": 3}', "{}"])
def test_names_an_answer_that_is_no_completion(body):
    with (
        mock(lambda exchange: exchange.answer(200, body)) as server,
        pytest.raises(GistfulError, match="chat completion"),
    ):
        ask(server)


def test_an_empty_reply_is_an_error():
    with mock(says("  ")) as server, pytest.raises(GistfulError, match="no whole sentence"):
        ask(server)


def test_leaves_out_a_setting_that_the_model_refuses():
    with mock(refuses(400, "Unsupported value: 'temperature'"), says("Done.")) as server:
        assert ask(server) == ["Done."]
    assert "temperature" not in server.heard[1].body
    assert server.heard[1].body["seed"] == 0


def test_names_an_unknown_model():
    with (
        mock(refuses(404, "model not found")) as server,
        pytest.raises(GistfulError, match=r"404: model not found.*'small'"),
    ):
        ask(server)
    assert len(server.heard) == 1


def test_names_a_server_that_is_not_running():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(GistfulError, match="server is running"):
            rewritten(Endpoint(f"http://127.0.0.1:{unheard.getsockname()[1]}", "small"))


class TestKey:
    def test_is_sent_and_never_shown(self, monkeypatch):
        monkeypatch.setenv("GISTFUL_API_KEY", KEY + "\n")
        with (
            mock(refuses(401, f"Bad key {KEY}, or sk-te****cdef\x1b[2J")) as server,
            pytest.raises(GistfulError, match="GISTFUL_API_KEY") as raised,
        ):
            ask(server)
        assert server.heard[0].headers["Authorization"] == f"Bearer {KEY}"
        assert not re.search("sk-te|cdef|\x1b", "".join(traceback.format_exception(raised.value)))

    def test_that_cannot_be_a_header_is_not_shown_either(self, monkeypatch):
        monkeypatch.setenv("GISTFUL_API_KEY", f"{KEY}\nmore")
        with pytest.raises(GistfulError, match="line break") as raised:
            Endpoint("http://127.0.0.1/v1", "small")
        assert KEY not in str(raised.value)

    def test_of_openai_goes_only_to_the_server_it_was_set_for(self, monkeypatch):
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        with mock(says("Done.")) as server:
            ask(server)
            monkeypatch.setenv("OPENAI_BASE_URL", server.url)
            ask(server)
        assert [one.headers["Authorization"] for one in server.heard] == [None, f"Bearer {KEY}"]

    @pytest.mark.parametrize("status", [301, 302, 307, 308])
    def test_does_not_follow_a_redirect(self, monkeypatch, status):
        monkeypatch.setenv("GISTFUL_API_KEY", KEY)
        with (
            mock(says("Done.")) as elsewhere,
            mock(refuses(status, "", Location=elsewhere.url)) as server,
            pytest.raises(GistfulError, match=f"redirects to {elsewhere.url}"),
        ):
            ask(server)
        assert not elsewhere.heard

    def test_a_local_server_is_not_reached_through_a_proxy(self, monkeypatch):
        with mock(says("Proxied.")) as proxy, mock(says("Direct.")) as server:
            monkeypatch.setenv("http_proxy", proxy.root)
            monkeypatch.setenv("no_proxy", "")
            assert ask(server) == ["Direct."]


class TestRetries:
    def test_wait_as_long_as_the_server_asks(self, waits):
        soon = formatdate(time() + 50, usegmt=True)
        busy = [refuses(429, "Slow down", Retry_After=after) for after in ("7", soon)]
        with mock(*busy, refuses(503, "Loading"), says("Done.")) as server:
            assert ask(server) == ["Done."]
        assert waits[0] == 7
        assert 0 <= waits[1] <= 50
        assert waits[2] == 2

    def test_back_off_and_give_up(self, waits):
        with mock(refuses(429, "Slow down")) as server, pytest.raises(GistfulError, match="429"):
            ask(server)
        assert waits == [0.5, 1, 2, 4]

    @pytest.mark.parametrize(
        "step", [refuses(429, "Slow down", Retry_After=3600), refuses(429, "insufficient_quota")]
    )
    def test_are_not_made_when_waiting_is_no_use(self, step, waits):
        with mock(step) as server, pytest.raises(GistfulError, match="429"):
            ask(server)
        assert not waits

    def test_end_after_a_second_time_out(self, monkeypatch, waits):
        monkeypatch.setenv("GISTFUL_ENDPOINT_TIMEOUT", "0.1")
        over = Event()
        with mock(lambda exchange: over.wait(PATIENCE)) as server:
            with pytest.raises(GistfulError, match="GISTFUL_ENDPOINT_TIMEOUT"):
                ask(server)
            over.set()
        assert len(waits) == 1

    def test_end_for_a_server_that_only_keeps_the_line_open(self, monkeypatch):
        monkeypatch.setenv("GISTFUL_ENDPOINT_TIMEOUT", "0.03")

        def stalls(exchange):
            exchange.begin()
            while not Event().wait(0.002):
                exchange.wfile.write(b": still here\n\n")

        with mock(stalls) as server, pytest.raises(GistfulError, match="timed out"):
            ask(server)

    @pytest.mark.parametrize("setting", ["0", "soon", "-1", "inf"])
    def test_need_a_time_out_that_makes_sense(self, monkeypatch, setting):
        monkeypatch.setenv("GISTFUL_ENDPOINT_TIMEOUT", setting)
        with pytest.raises(GistfulError, match="number of seconds"):
            Endpoint("http://127.0.0.1/v1", "small")

    def test_take_up_a_broken_reply_without_repeating_it(self):
        whole = "The gates rise. They take twenty minutes."
        with mock(says(whole[:-6], finish=None), says(whole)) as server:
            assert ask(server) == ["The gates rise.", "They take twenty minutes."]

    def test_follow_an_error_in_the_stream(self):
        def fails(exchange):
            exchange.begin()
            exchange.event(error={"message": "out of memory"})

        with mock(fails) as server, pytest.raises(GistfulError, match="out of memory"):
            ask(server)
        assert len(server.heard) == 5


class TestCutOffReply:
    @pytest.mark.parametrize("tail", ["They take twen", "They cost 4.", "So says Dr."])
    def test_loses_its_unfinished_sentence(self, tail):
        with mock(says(f"The gates rise. {tail}", finish="length")) as server:
            assert ask(server) == ["The gates rise."]

    def test_keeps_a_last_sentence_that_ended(self):
        with mock(says("The gates rise. They are steel.", finish="length")) as server:
            assert ask(server) == ["The gates rise.", "They are steel."]

    def test_with_no_sentence_at_all_is_an_error(self):
        with (
            mock(says("The gates", finish="length")) as server,
            pytest.raises(GistfulError, match="limit on replies"),
        ):
            ask(server)


class TestSmallContext:
    @staticmethod
    def small_model(read, when_too_long):
        """Takes 700 words. Its summary is the first and last report that it was given."""

        def step(exchange):
            size = len(exchange.prompt.split())
            if size > 700:
                return when_too_long(exchange)
            reports = re.findall(r"Report (\d+)", exchange.prompt)
            read.update(map(int, reports))
            reply = f"Report {reports[0]} is first. Report {reports[-1]} is last."
            return says(reply, prompt_tokens=size * 4 // 3)(exchange)

        return step

    @pytest.mark.parametrize(
        "when_too_long",
        [
            refuses(400, "This model's maximum context length is 1024 tokens."),
            refuses(400, "the request exceeds the available context size, try increasing it"),
            refuses(413, "Payload Too Large"),
            says("Report", finish="length"),
        ],
    )
    def test_still_reads_everything(self, when_too_long):
        read = set()
        with mock(self.small_model(read, when_too_long)) as server:
            assert ask(server, LONG) == ["Report 0 is first.", "Report 199 is last."]
        assert read == set(range(200))

    @pytest.mark.parametrize("counted", [1000, 4096])
    def test_that_cuts_a_prompt_silently_is_noticed(self, counted):
        read = set()
        cuts = says("Only the end was read. That is all.", prompt_tokens=counted)
        with mock(self.small_model(read, cuts)) as server:
            assert ask(server, LONG) == ["Report 0 is first.", "Report 199 is last."]
        assert read == set(range(200))

    def test_is_not_imagined(self):
        with mock(says("All was read.", prompt_tokens=3000)) as server:
            assert ask(server, LONG) == ["All was read."]
        assert len(server.heard) == 1

    def test_that_fits_nothing_is_an_error(self):
        heard = []
        with (
            mock(refuses(400, "context length exceeded")) as server,
            pytest.raises(GistfulError, match="context size"),
        ):
            Endpoint(server.url, "small").rewrite([request_for(heard, LONG)])
        assert not heard
        assert len(server.heard) < 10

"""A scripted OpenAI-compatible server on loopback, and a request that collects its sentences."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from gistful.generate.rewriter import Request, Verdict


class Exchange(BaseHTTPRequestHandler):
    """One request to the mock, with the ways to answer it."""

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.prompt = self.body["messages"][0]["content"]
        script, heard = self.server.script, self.server.heard
        heard.append(self)
        with suppress(ConnectionError):
            script[min(len(heard), len(script)) - 1](self)

    def do_GET(self):
        self.server.heard.append(self)
        self.answer(404, "")

    def log_message(self, *args):
        pass

    def answer(self, status, body, **headers):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(data)

    def begin(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream; charset=utf-8")
        self.end_headers()
        self.wfile.write(b": a comment\r\n\r\n")

    def event(self, **fields):
        self.wfile.write(f"data: {json.dumps(fields, ensure_ascii=False)}\r\n\r\n".encode())

    def write(self, text):
        for start in range(0, len(text), 3):
            self.event(choices=[{"delta": {"content": text[start : start + 3]}}])

    def end(self, finish="stop", prompt_tokens=None):
        self.event(choices=[{"delta": {"content": None}, "finish_reason": finish}])
        if prompt_tokens:
            self.event(choices=[], usage={"prompt_tokens": prompt_tokens})
        self.wfile.write(b"data: [DONE]\n\n")


def says(text, finish="stop", prompt_tokens=None):
    """A streamed reply. With no `finish`, the connection just closes."""

    def step(exchange):
        exchange.begin()
        exchange.write(text)
        if finish:
            exchange.end(finish, prompt_tokens)

    return step


def refuses(status, message, **headers):
    return lambda exchange: exchange.answer(status, {"error": {"message": message}}, **headers)


@contextmanager
def mock(*script):
    """Answers each request with the next step of the script; the last one repeats."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Exchange) as server:
        server.script, server.heard = script, []
        server.root = f"http://127.0.0.1:{server.server_port}"
        server.url = f"{server.root}/v1"
        Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def request_for(heard, text="The barrier was approved.", most=100, words=40, language="en", **more):
    def listener(sentence):
        heard.append(sentence)
        return Verdict.STOP if len(heard) >= most else Verdict.KEEP

    return Request(text, words, language, listener, **more)


def rewritten(endpoint, *args, **kwargs):
    heard = []
    endpoint.rewrite([request_for(heard, *args, **kwargs)])
    return heard

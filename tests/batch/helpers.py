import csv
import json
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gistful import batch

LEAD = {"method": "lead", "sentences": 1}


def first_sentence(number):
    return f"Order {number} reached the warehouse on time."


def text(number):
    return f"{first_sentence(number)} The boxes were dry and whole. Nobody had to sign for them."


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def read_csv(path, **dialect):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, **dialect))


def orders(folder, count):
    rows = [[f"{number:04}", text(number)] for number in range(count)]
    return write_csv(folder / "orders.csv", [["id", "text"], *rows])


def summarized_orders(count):
    rows = [[f"{number:04}", text(number), first_sentence(number), ""] for number in range(count)]
    return [["id", "text", "summary", "error"], *rows]


def interrupt(source, output, **options):
    """Start a job, and stop it as Ctrl-C would once some rows are done."""

    def progress(task, done, total):
        if task.startswith("Summarizing") and done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        batch.run(source, output, progress=progress, **options)


def start(*arguments, **settings):
    command = [sys.executable, "-m", "gistful", "batch", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **settings)


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        number = int(body["messages"][-1]["content"].split("Order ")[1].split()[0])
        self.server.asked[number] += 1
        if not self.server.allow(number):
            self.send_error(400)
            return
        choice = {"delta": {"content": first_sentence(number)}, "finish_reason": "stop"}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def chat_server(allow):
    """An endpoint that counts how often each order is sent to it. `allow` may stall or refuse."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Chat) as server:
        server.asked, server.allow = Counter(), allow
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.handle_error = lambda *arguments: None  # killed clients
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

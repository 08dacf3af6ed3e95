import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class NotFound(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


def test_a_name_that_the_hub_lacks_gets_one_line(tmp_path):
    with HTTPServer(("127.0.0.1", 0), NotFound) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_CACHE": str(tmp_path),
            "GISTFUL_CACHE": str(tmp_path),
        }
        command = [sys.executable, "-m", "gistful", "--model", "acme/absent"]
        done = subprocess.run(
            command, input="Some text.", capture_output=True, text=True, env=os.environ | settings
        )
        hub.shutdown()
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "does not offer it (404)" in done.stderr

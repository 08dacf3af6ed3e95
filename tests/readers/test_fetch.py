import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import gistful
from gistful import GistfulError
from gistful.readers import read_bytes
from tests.readers.documents import PROSE, archive, epub, lines, pdf, run, word_part

HTML = {"Content-Type": "text/html"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path == "/silent":
            self.server.closing.wait()
            return
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked, server.closing = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_a_page_is_fetched_through_a_redirect_and_unpacked(site):
    site.pages["/caf%C3%A9%20news"] = (302, {"Location": "/story"}, b"")
    body = gzip.compress(f"<p>{PROSE[0]}</p>".encode())
    site.pages["/story"] = (200, HTML | {"Content-Encoding": "gzip"}, body)
    document = gistful.read(f"{site.url}/café news")
    assert (document.text, document.name) == (PROSE[0], f"{site.url}/café news")


def test_an_address_may_hold_any_format(site):
    site.pages["/paper"] = (200, {}, pdf([lines("It rained.")]))
    site.pages["/notes.md"] = (200, {"Content-Type": "text/plain"}, b"It **rained**.")
    assert {gistful.read(site.url + path).text for path in site.pages} == {"It rained."}


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((404, {}, b""), "the server answered 404"),
        ((302, {"Location": "/"}, b""), "redirects too often"),
        ((200, {"Content-Length": "900"}, b"Half a page"), "cut short"),
        ((200, {"Content-Length": "9000"}, b""), "size limit"),
        ((200, {}, b"a" * 9000), "size limit"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"a" * 9000)), "unpacks to over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_download_names_its_cause(site, page, cause, monkeypatch):
    monkeypatch.setattr("gistful.readers.fetch.MAX_BYTES", 1000)
    site.pages["/"] = page
    with pytest.raises(GistfulError, match=cause):
        gistful.read(site.url)


def test_a_silent_server_is_given_up_on(site, monkeypatch):
    monkeypatch.setattr("gistful.readers.fetch.SILENCE", 0.2)
    with pytest.raises(GistfulError, match="timed out"):
        gistful.read(f"{site.url}/silent")


def test_a_redirect_cannot_lead_to_a_local_file(site, tmp_path):
    (tmp_path / "private.txt").write_text("Private.")
    site.pages["/"] = (302, {"Location": (tmp_path / "private.txt").as_uri()}, b"")
    with pytest.raises(GistfulError, match="off the web"):
        gistful.read(site.url)


def test_reading_a_file_fetches_nothing_that_it_links_to(site, tmp_path):
    (tmp_path / "private.txt").write_text("Private.")
    links = (
        f'<link rel="stylesheet" href="{site.url}/a"/><img src="{site.url}/b"/>'
        f'<iframe src="{site.url}/c"></iframe><script src="{site.url}/d"></script><p>It rained.</p>'
    )
    entities = (
        f'<!DOCTYPE d SYSTEM "{site.url}/e" [<!ENTITY f SYSTEM "{site.url}/f">'
        f'<!ENTITY g SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    )
    word = entities + word_part(
        "document", f"<w:body><w:p>{run('It rained.&f;&g;')}</w:p></w:body>"
    )
    files = {
        "a.html": links.encode(),
        "a.md": f"![]({site.url}/h) It rained.".encode(),
        "a.eml": f"Content-Type: text/html\n\n{links}".encode(),
        "a.epub": epub(links),
        "a.docx": archive({"word/document.xml": word}),
    }
    assert {read_bytes(data, name).text for name, data in files.items()} == {"It rained."}
    assert site.asked == []

import os
import shutil

import pytest

from tests.web.helpers import PATIENCE, serving
from tests.web.model import HeldModel

# Chromium otherwise calls home as it starts.
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def server():
    """A server with the default settings."""
    with serving() as running:
        yield running


@pytest.fixture
def model(monkeypatch):
    return HeldModel(monkeypatch)


@pytest.fixture
def held(model):
    """A fresh server, whose model is `model`."""
    with serving() as running:
        yield running
        model.release()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A new tab. A script error, a breach of the content policy or a foreign request fails it."""
    context = browser.new_context(
        viewport={"width": 1280, "height": 800},
        permissions=["clipboard-read", "clipboard-write"],
        reduced_motion="reduce",
        has_touch=True,
    )
    context.set_default_timeout(PATIENCE * 1000)
    tab = context.new_page()
    faults = []

    def note_message(message):
        # A refused request is logged as an error too, and some tests ask for one.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def note_request(request):
        if not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("console", note_message)
    tab.on("request", note_request)
    yield tab
    context.close()
    assert not faults

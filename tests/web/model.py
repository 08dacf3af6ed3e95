"""A stand-in for the default model that writes only when a test lets it."""

import threading

from gistful.generate.rewriter import Verdict
from gistful.pipeline import loading
from gistful.text import count_words, split_sentences
from tests.web.helpers import PATIENCE


class HeldModel:
    """Copies its prompts' sentences. It pauses while loading, and after a sentence is taken."""

    window = 1000

    def __init__(self, monkeypatch):
        self.may_load, self.may_write = threading.Event(), threading.Event()
        self.may_load.set()
        self.loaded = []  # the names that it was loaded by
        self.batches = []  # the requests of each call
        self.failure = None
        monkeypatch.setattr(loading, "load", self._load)

    def _load(self, name, options, progress):
        self.loaded.append(name)
        if not self.may_load.is_set():
            progress(f"Downloading {name}", 400, 1000)
            assert self.may_load.wait(PATIENCE)
        return loading.Model(name, self)

    def release(self):
        self.may_load.set()
        self.may_write.set()

    def count(self, texts):
        return [count_words(text) for text in texts]

    def rewrite(self, requests):
        self.batches.append(requests)
        for request in requests:
            for start, end in split_sentences(request.text, "en"):
                verdict = request.listener(request.text[start:end])
                if verdict is Verdict.RETRY:
                    continue
                assert self.may_write.wait(PATIENCE)
                if self.failure:
                    raise self.failure
                if verdict is Verdict.STOP:
                    break

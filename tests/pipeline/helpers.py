"""What every summary must be, and a rewriter that says what it is told to."""

import gistful
from gistful.generate.rewriter import Verdict
from gistful.pipeline.loading import Model
from gistful.text import count_words, split_sentences


def assert_promises(summary, text, **options):
    texts = [sentence.text for sentence in summary.sentences]
    assert summary.text.strip()
    assert len(set(texts)) == len(texts)
    assert count_words(summary.text) <= count_words(text)
    assert count_words(summary.text) <= options.get("words", float("inf"))
    assert len(summary.text) <= options.get("characters", len(text))
    assert len(texts) <= options.get("sentences", len(texts))
    for sentence in summary.sentences:
        assert sentence.support >= 0.5
        assert sentence.sources
        assert all(text[span.start : span.end].strip() for span in sentence.sources)
    if summary.text.endswith("…") and "…" not in text:
        assert summary.notices


class Scripted:
    """Offers the same sentences for every request, or what `script` makes of the request."""

    window = 1_000

    def __init__(self, script):
        self.script, self.requests, self.verdicts = script, [], []

    def count(self, texts):
        return list(map(count_words, texts))

    def rewrite(self, requests):
        for request in reversed(requests):  # the order of the passes must not matter
            self.requests.append(request)
            for sentence in self.script(request) if callable(self.script) else self.script:
                self.verdicts.append(request.listener(sentence))
                if self.verdicts[-1] is Verdict.STOP:
                    break


def copies(request):
    """A script that offers each sentence that the model was given."""
    return [request.text[start:end] for start, end in split_sentences(request.text)]


def scripted(monkeypatch, script, **options):
    rewriter = Scripted(script)
    monkeypatch.setattr("gistful.pipeline.loading.load", lambda name, *_: Model(name, rewriter))
    return gistful.Summarizer(**options), rewriter

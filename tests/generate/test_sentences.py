"""Steering by the sentence, with a network whose every choice is known."""

import numpy as np
import pytest

from gistful.generate.decoder import ROOT, Settings, Step
from gistful.generate.rewriter import Request, Verdict
from gistful.generate.sentences import TokenRewriter

START, END = "<s>", "</s>"


class Reciter:
    """Goes on with whichever of its texts begin as its output does, preferring the earlier."""

    drafts = True

    def __init__(self, *texts, max_tokens=40):
        self.texts = [[START, *text.split(), END] for text in texts]
        self.words = [START, END, *sorted({word for text in texts for word in text.split()})]
        self.settings = Settings(start=(0,), end=1, window=99, max_tokens=max_tokens)
        self.paths = []

    def count(self, texts):
        return [len(text.split()) for text in texts]

    def read(self, prompts):
        self.sources = [[0, *map(self.words.index, each.text.split()), 1] for each in prompts]
        return self

    def extend(self, prompts, parents, tokens, width):
        choices = []
        for parent, token in zip(parents, tokens, strict=True):
            path = [*([] if parent == ROOT else self.paths[parent]), self.words[token]]
            self.paths.append(path)
            following = [text[len(path)] for text in self.texts if text[:-1][: len(path)] == path]
            choices.append([*map(self.words.index, dict.fromkeys(following)), *[1] * width][:width])
        return Step(np.array(choices), np.zeros((len(choices), width)))

    def text(self, prompt, tokens):
        return " ".join(self.words[token] for token in tokens if token > 1)


def heard(network, verdicts=None, source="", words=1, **details):
    offers = []

    def listener(sentence):
        offers.append(sentence)
        return (verdicts or {}).get(sentence, Verdict.KEEP)

    TokenRewriter(network).rewrite([Request(source, words, "en", listener, **details)])
    return offers


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee flew to the U.S. in May.", "She stayed."],
        ['She called the plan for the harbour "fantastic"', "Others did not."],
        ['He is to present one more of the "Top Gear" Christmas shows.'],
    ],
)
def test_sentences_are_offered_as_they_end(sentences):
    assert heard(Reciter(" ".join(sentences))) == sentences


def test_nothing_is_offered_after_stop():
    assert heard(Reciter("Rain fell. Roads shut."), {"Rain fell.": Verdict.STOP}) == ["Rain fell."]


def test_a_refused_sentence_is_opened_differently():
    network = Reciter("Rain fell. Rain fell again.", "Rain fell. Roads shut.")
    offers = heard(network, {"Rain fell again.": Verdict.RETRY})
    assert offers == ["Rain fell.", "Rain fell again.", "Roads shut."]


def test_the_same_word_with_other_spacing_is_no_other_opening():
    network = Reciter("It rained. Ice fell.", "It rained. _Ice fell.", "It rained. Roads shut.")
    spelt = network.text
    network.text = lambda prompt, tokens: spelt(prompt, tokens).replace("_", " ")
    offers = heard(network, {"Ice fell.": Verdict.RETRY})
    assert offers == ["It rained.", "Ice fell.", "Roads shut."]


def test_a_refused_first_sentence_begins_again_as_the_source_does():
    source = "A dam burst on Monday."
    network = Reciter("It burst.", "Nobody knew.", source)
    assert heard(network, {"It burst.": Verdict.RETRY}, source) == ["It burst.", source]


def test_a_model_that_ends_early_is_asked_for_more_unless_raw():
    texts = "Rain fell.", "Rain fell. Roads shut."
    assert heard(Reciter(*texts), words=20) == ["Rain fell.", "Roads shut."]
    assert heard(Reciter(*texts), words=20, raw=True) == ["Rain fell."]


def test_a_sentence_that_the_token_limit_cuts_is_not_offered():
    assert heard(Reciter("Rain fell. Roads shut all over town.", max_tokens=6)) == ["Rain fell."]

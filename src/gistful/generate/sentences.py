"""A network as a `Rewriter`: token search, steered a sentence at a time.

Blocking repeated n-grams or forcing a least length, token by token, pushes a greedy search off the
word that it is copying. So length and repeats are decided only where a sentence ends.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from gistful.generate.beam import ranked_outputs
from gistful.generate.decoder import Decoder, Network, Prompt, Settings
from gistful.generate.greedy import greedy_search
from gistful.generate.lanes import HasLanes, serve_in_lanes
from gistful.generate.rewriter import Request, Verdict
from gistful.text import count_words, split_sentences

_BATCH_TOKENS = 4_400  # of padded input: for BART, each keeps 100 kB while it is rewritten
_BATCH_REQUESTS = 64
_ENOUGH = 0.8  # a model that ends with less than this share of the words is asked for more
_LEAD = 4  # tokens
_QUOTED_MODIFIER = re.compile(r'\b(?:an?|the) "[^"]*"$')  # as in: the "Top Gear" Christmas special
_STOPS = tuple(".!?…\"'”’)。！？")


class TokenRewriter:
    """Rewrites with a `Network`, greedily or with `beams` beams."""

    def __init__(self, network: Network, beams: int | None = None) -> None:
        self._network = network
        self._settings = replace(network.settings, beams=beams or network.settings.beams)
        self.window = network.settings.window

    def count(self, texts: Sequence[str]) -> list[int]:
        return self._network.count(texts)

    def rewrite(self, requests: Sequence[Request]) -> None:
        network = self._network
        if isinstance(network, HasLanes) and network.gains_by_lanes(len(requests)):
            serve_in_lanes(network, self._serve, requests)
        else:
            self._serve(requests)

    def _serve(self, requests: Sequence[Request]) -> None:
        for batch in self._batches(requests):
            decoder = self._network.read([Prompt(each.text, each.query) for each in batch])
            if self._settings.beams > 1:
                self._search_beams(decoder, batch)
            else:
                guides = [
                    _Guide(request, decoder, prompt, self._settings)
                    for prompt, request in enumerate(batch)
                ]
                greedy_search(decoder, self._settings, guides)

    def _batches(self, requests: Sequence[Request]) -> Iterator[list[Request]]:
        batch: list[Request] = []
        longest = 0
        for request, size in zip(requests, self.count([r.text for r in requests]), strict=True):
            padded = (len(batch) + 1) * max(longest, size)
            if batch and (padded > _BATCH_TOKENS or len(batch) == _BATCH_REQUESTS):
                yield batch
                batch, longest = [], 0
            if request.wanted():
                batch.append(request)
                longest = max(longest, size)
        if batch:
            yield batch

    def _search_beams(self, decoder: Decoder, batch: list[Request]) -> None:
        ranked = ranked_outputs(decoder, self._settings, wanted=lambda i: batch[i].wanted())
        for prompt, (request, outputs) in enumerate(zip(batch, ranked, strict=True)):
            if request.headline:  # the runners-up stand by in case the best is refused
                offers = [decoder.text(prompt, output) for output in outputs]
            elif outputs:
                cut_off = len(outputs[0]) + 1 >= self._settings.max_tokens
                offers = _sentences(decoder.text(prompt, outputs[0]), request, cut_off)
            else:
                continue
            for offer in offers:
                if request.listener(offer) is Verdict.STOP:
                    break


def _sentences(text: str, request: Request, cut_off: bool) -> list[str]:
    """The sentences of a finished text, less a last one that the limit on tokens has cut."""
    if request.headline:
        return [text]
    sentences = [text[start:end] for start, end in split_sentences(text, request.language)]
    if cut_off and not request.raw and not text.rstrip().endswith(_STOPS):
        del sentences[-1:]
    return sentences


class _Guide:
    """Takes the likeliest token, offers each finished sentence, and does as the listener says."""

    def __init__(self, request: Request, decoder: Decoder, prompt: int, settings: Settings) -> None:
        self._request, self._settings = request, settings
        self._text = partial(decoder.text, prompt)
        self._steers = decoder.drafts and not (request.raw or request.headline)
        # If its own first sentence will not do, it begins again as the source does.
        lead = [each for each in decoder.sources[prompt][:_LEAD] if each not in settings.start]
        self._lead = lead if request.text.startswith(self._text(lead)) else []  # not a task prefix
        self._forced: list[int] = []
        self._start = 0  # of the sentence being written
        self._openings: list[int] | None = None  # other tokens that it might have begun with
        self._words = 0

    def __call__(self, written: list[int], choices: list[int]) -> tuple[int, int] | None:
        request, end = self._request, self._settings.end
        # Left to itself, BART can write its start token over and over.
        choices = [each for each in choices if each == end or each not in self._settings.start]
        token = choices[0]
        if not request.wanted():
            return None
        if self._openings is None:
            self._openings = self._other_openings(choices)
        if self._forced:
            return len(written), self._forced.pop(0)
        cut_off = token != end and len(written) + 1 >= self._settings.max_tokens
        if not (token == end or cut_off or self._ends_sentence(written, token)):
            return len(written), token

        text = self._text(written[self._start :]).strip()
        verdict = Verdict.KEEP
        for sentence in _sentences(text, request, cut_off):
            if (verdict := request.listener(sentence)) is Verdict.STOP:
                return None
        if verdict is Verdict.RETRY and self._steers:
            if self._start == 0 and self._lead and written[: len(self._lead)] != self._lead:
                (first, *self._forced), self._lead = self._lead, []
                return 0, first
            return self._open_differently(self._start)
        self._words += count_words(text)
        self._start, self._openings = len(written), self._other_openings(choices)
        if token == end and self._steers and self._words < _ENOUGH * request.words:
            return self._open_differently(self._start) if text.endswith(_STOPS) else None
        return None if token == end or cut_off else (self._start, token)

    def _open_differently(self, place: int) -> tuple[int, int] | None:
        has_room = place + 1 < self._settings.max_tokens
        return (place, self._openings.pop(0)) if self._openings and has_room else None

    def _other_openings(self, choices: list[int]) -> list[int]:
        """The runners-up that could open a sentence. "The" after a space is still "The"."""
        first: dict[str, int] = {}
        for token in choices:
            first.setdefault(self._text([token]).strip(), token)
        return [token for word, token in list(first.items())[1:] if word[:1].isupper()]

    def _ends_sentence(self, written: list[int], following: int) -> bool:
        """Whether the next token would open a new sentence, outside any quotation."""
        if self._request.headline or not self._text(written[-1:]).endswith(_STOPS):
            return False
        so_far = self._text(written[self._start :])
        if so_far.count('"') % 2 or so_far.count("“") > so_far.count("”"):
            return False
        longer = self._text([*written[self._start :], following])
        if not longer[len(so_far) :][:1].isspace():
            return False
        if so_far[-1] == '"' and so_far[-2:-1].isalnum():  # BART-CNN leaves out the stop here
            is_capital = longer[len(so_far) :].strip()[:1].isupper()
            return is_capital and count_words(so_far) > 6 and not _QUOTED_MODIFIER.search(so_far)
        spans = split_sentences(f"{longer}ing on.", self._request.language)
        return len(spans) > 1 and spans[-2][1] == len(so_far)

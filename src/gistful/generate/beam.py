"""Beam search over a `Decoder`, for all its prompts at once."""

from collections.abc import Callable

import numpy as np

from gistful.generate.decoder import ROOT, Decoder, Settings, Step

Bonus = Callable[[np.ndarray, np.ndarray, Step], np.ndarray]
"""What to add to `step.log_probs`, given each row's prompt and the tokens it has written.

A decoder that has a `bonus` attribute is searched with it.
"""


def beam_search(
    decoder: Decoder, settings: Settings, bonus: Bonus | None = None
) -> list[list[int]]:
    """The best output for each prompt, without its start and end tokens."""
    return [outputs[0] for outputs in ranked_outputs(decoder, settings, bonus)]


def ranked_outputs(
    decoder: Decoder,
    settings: Settings,
    bonus: Bonus | None = None,
    wanted: Callable[[int], bool] = lambda prompt: True,
) -> list[list[list[int]]]:
    """Each prompt's finished outputs, best first.

    A prompt is done once `settings.beams` outputs have ended, or it is no longer `wanted`.
    """
    bonus = bonus or getattr(decoder, "bonus", None)
    beams, opening = settings.beams, len(settings.start)
    width = 2 * beams + 6 * bool(settings.no_repeat) + 1  # enough to outlast the bans
    finished: list[list[tuple[float, list[int]]]] = [[] for _ in decoder.sources]

    # One row a beam, grouped by prompt; until the first choice, a prompt has one row.
    live = np.arange(len(finished))
    written = np.tile(np.array(settings.start), (len(live), 1))  # (rows, length)
    scores = np.zeros(len(live))
    parents = np.full(len(live), ROOT)
    for token in written.T[:-1]:
        decoder.extend(live, parents, token, 1)
        parents = parents.max() + 1 + live
    nodes = (opening - 1) * len(live)

    for length in range(1, settings.max_tokens + 1):
        per_prompt = len(written) // len(live)
        prompts = np.repeat(live, per_prompt)
        step = decoder.extend(prompts, parents, written[:, -1], width)
        tokens, gains = step.tokens, step.log_probs
        if bonus:
            gains = gains + bonus(prompts, written[:, opening:], step)
        if length == settings.max_tokens:
            tokens, gains = np.full((len(written), 1), settings.end), np.zeros((len(written), 1))
        else:
            gains = np.where(_banned(written, tokens, length, settings), -np.inf, gains)

        totals = (scores[:, None] + gains).reshape(len(live), -1)
        best = np.argsort(-totals, axis=1, kind="stable")[:, : 2 * beams]  # (live, candidates)
        totals = np.take_along_axis(totals, best, axis=1)
        rows = best // tokens.shape[1] + per_prompt * np.arange(len(live))[:, None]
        chosen = tokens[rows, best % tokens.shape[1]]
        ends = chosen == settings.end

        scale = (length + opening - 1) ** settings.length_penalty
        for index, rank in zip(*np.nonzero(ends[:, :beams]), strict=True):
            output = written[rows[index, rank], opening:].tolist()
            finished[live[index]].append((totals[index, rank] / scale, output))

        going = np.array([len(finished[each]) < beams and wanted(each) for each in live.tolist()])
        if not going.any():
            break
        totals[ends] = -np.inf
        kept = np.nonzero(going)[0][:, None], np.argsort(ends[going], stable=True)[:, :beams]
        rows = rows[kept].ravel()
        parents, nodes = nodes + rows, nodes + len(written)
        written = np.column_stack([written[rows], chosen[kept].ravel()])
        scores, live = totals[kept].ravel(), live[going]

    return [[output for _, output in sorted(each, key=lambda end: -end[0])] for each in finished]


def _banned(written: np.ndarray, tokens: np.ndarray, length: int, settings: Settings) -> np.ndarray:
    """Which of each row's candidate tokens would end it too soon, or repeat an n-gram."""
    banned = (tokens == settings.end) & (length <= settings.min_tokens)
    size = settings.no_repeat
    if 0 < size <= written.shape[1]:
        grams = np.lib.stride_tricks.sliding_window_view(written, size, axis=1)
        recent = written[:, None, written.shape[1] - size + 1 :]
        followers = np.where((grams[:, :, :-1] == recent).all(axis=2), grams[:, :, -1], -1)
        banned |= (tokens[:, :, None] == followers[:, None, :]).any(axis=2)
    return banned

"""Converting a checkpoint: once to watch it read a sample, and again with what that showed."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from gistful.generate.checkpoint import FILES, TRAINED
from gistful.generate.decoder import Prompt
from gistful.generate.engine.layers import Profiles, write_graphs
from gistful.generate.engine.linear import Profile
from gistful.generate.engine.runtime import Decoding, Engine

# Any ordinary prose would do: the channels that stand out are the same for every text.
_SAMPLE = (
    "A night train will link the capital with the northern coast from May, the railway said on "
    "Monday, 14 years after the last one was withdrawn. Tickets will start at $39, and the "
    'journey should take about nine hours. "People kept asking for it, and we listened," its '
    "director told reporters. She denied that fares on other lines would rise to pay for the "
    "service. Critics say the old carriages are too slow and don't have enough room for "
    "wheelchairs. A study of 2,400 travellers found that 61% would rather sleep on a train than "
    "fly, although the effect was not significant among business passengers. The authors propose "
    "a simple model of demand and compare it with two earlier methods. Police are investigating "
    "the theft of copper cable from the line, which closed it twice last winter; a man, 27, has "
    "been charged and is due in court next week. Meanwhile the town's football club won 3-1 at "
    "home, and its manager hopes that more fans will make the trip next season."
)
_SUMMARY = (
    "Night train to the northern coast returns in May after 14 years. Tickets start at $39 and "
    "the trip takes nine hours. The director says fares on other lines will not rise. Critics "
    'call the carriages "too slow." A study found that most travellers prefer trains to flying. '
    "A 27-year-old man has been charged with stealing cable from the line last winter."
)


def convert(source: Path, target: Path, exact: bool, advance: Callable[[float], None]) -> None:
    """Fill `target` with all that the engine needs. `advance` is told the share that is done."""
    for name in (*FILES, TRAINED):
        if (source / name).exists():
            shutil.copyfile(source / name, target / name)
    advance(0)
    profiles: Profiles = {}
    if not exact:
        for stage, _ in enumerate(write_graphs(source, target, None), 1):
            advance(stage / 9)
        profiles = _profile(Engine(target, threads=1))  # one thread, for the same result anywhere
    for stage, _ in enumerate(write_graphs(source, target, profiles, exact), 6):
        advance(stage / 9)


def _profile(engine: Engine) -> Profiles:
    profiles: dict[str, Profile] = {}
    sessions = engine.sessions
    sessions.encoder = _Tapped(sessions.encoder, profiles)
    sessions.decoder = _Tapped(sessions.decoder, profiles)
    settings, checkpoint = engine.settings, engine.checkpoint
    (source,) = checkpoint.encode([Prompt(_SAMPLE)])
    source = [*source[:-1][: settings.window - 1], source[-1]]
    summary = checkpoint.tokenizer.encode(_SUMMARY, add_special_tokens=False).ids
    tokens = np.array([*settings.start, *summary[: settings.max_tokens - 1]])
    parents = np.arange(len(tokens)) - 1
    Decoding(engine, [source]).extend(np.zeros_like(tokens), parents, tokens, 1)
    return profiles


class _Tapped:
    """A session that notes the profile of each of its taps as it runs."""

    def __init__(self, session: Any, profiles: dict[str, Profile]) -> None:
        self._session, self._profiles = session, profiles
        self.get_inputs, self.get_outputs = session.get_inputs, session.get_outputs

    def run(self, names: list[str], feed: dict[str, np.ndarray]) -> list[np.ndarray]:
        taps = [each.name for each in self.get_outputs() if each.name.startswith("tap.")]
        results: list[np.ndarray] = self._session.run([*names, *taps], feed)
        for tap, rows in zip(taps, results[len(names) :], strict=True):
            ordinary = rows[2:] if len(rows) > 4 else rows  # opening tokens are unlike the rest
            self._profiles[tap] = Profile(ordinary.mean(axis=0), ordinary.std(axis=0))
        return results[: len(names)]

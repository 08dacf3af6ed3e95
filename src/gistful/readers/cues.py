"""Timed text, from subtitles or speech, joined into turns and paragraphs."""

from collections.abc import Iterable
from dataclasses import dataclass

from gistful.document import Document
from gistful.readers.passage import Passage, assemble, ends_sentence, joiner

_PAUSE = 2.0  # seconds of silence that end a paragraph after a full stop
_LONG_PAUSE = 10.0  # and without one
_LONG_PARAGRAPH = 700  # characters


@dataclass(slots=True)
class Cue:
    start: float
    end: float
    text: str
    speaker: str | None = None
    new_voice: bool = False  # someone else speaks, who may have no name


def transcript(cues: Iterable[Cue]) -> Document:
    """Rejoin sentences across cues. Each cue's words keep its time."""
    turns: list[list[Cue]] = []
    length = 0
    for cue in cues:
        if not turns or _starts_paragraph(turns[-1][-1], cue, length):
            turns.append([])
            length = 0
        turns[-1].append(cue)
        length += len(cue.text)
    return assemble([_passage(turn) for turn in turns])


def _starts_paragraph(previous: Cue, cue: Cue, length: int) -> bool:
    if cue.speaker != previous.speaker:
        return True
    if cue.new_voice and not cue.speaker:
        return True
    pause = cue.start - previous.end
    if pause < _PAUSE and length < _LONG_PARAGRAPH:
        return False
    return pause > _LONG_PAUSE or (ends_sentence(previous.text) and not cue.text[0].islower())


def _passage(turn: list[Cue]) -> Passage:
    speaker = turn[0].speaker
    pieces = [f"{speaker}: {turn[0].text}" if speaker else turn[0].text]
    places = [(0, _clock(turn[0].start))]
    length = len(pieces[0])
    for cue in turn[1:]:
        space = joiner(pieces[-1], cue.text)
        pieces.append(space + cue.text)
        places.append((length + len(space), _clock(cue.start)))
        length += len(pieces[-1])
    return Passage("".join(pieces), speaker=speaker, places=places)


def _clock(seconds: float) -> str:
    whole = int(seconds)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}"

"""SRT and WebVTT subtitles."""

import html
import re
from collections import Counter
from itertools import pairwise

from gistful.document import Document
from gistful.readers.cues import Cue, transcript
from gistful.readers.limits import damaged
from gistful.readers.passage import joiner, tidy

_TIME = r"(?:(\d{1,3}):)?(\d\d?):(\d\d?(?:[.,]\d+)?)"
_TIMING = re.compile(rf"\n[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}.*")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]+)>")
_TAG = re.compile(r"<rt>[^<]*|</?[a-zA-Z\d][^<>\n]*>|\{\\[^{}\n]*\}")
_SOUND = re.compile(
    r"\[[^\[\]]{1,60}\](?!:)|^(?:[->]+ ?)?\([^()]{1,60}\)$|[♪♫]+|\([A-Z ]{3,40}(?:ING|TER|AUSE)\)"
    r"|\((?i:laugh\w*|applause|music|inaudible|sighs|chuckles|crosstalk)\)",
    re.M,
)
_NEW_VOICE = re.compile(r"(?:>>+|[-–—](?![\d-])) ?")
_LABEL = re.compile(r"\[?([^\W\d][^:：!?\[\]]{0,59}?)\]?(?:: |：)")


def read(text: str) -> Document:
    cues = _cues(text)
    if not cues and not text.startswith("WEBVTT"):
        raise damaged("a subtitle file")
    _remove_rolling_repeats(cues)
    spoken = [part for cue in cues for part in _split_voices(cue)]
    _name_speakers(spoken)
    return transcript(spoken)


def _cues(text: str) -> list[Cue]:
    """The cues, each with its lines and without its markup."""
    parts = _TIMING.split("\n" + text)
    cues = []
    for at in range(1, len(parts), 7):
        body, blank_line, _ = parts[at + 6].partition("\n\n")
        if not blank_line and at + 7 < len(parts):
            body = body.rstrip("0123456789 ")  # the next cue's number
        if "<" in body or "{" in body:
            body = _TAG.sub("", _VOICE.sub("\n\x01\\1\x01", body))
        if "&" in body:
            body = html.unescape(body)
        if "[" in body or "(" in body or not body.isascii():
            body = _SOUND.sub("", body)
        lines = [line.strip() for line in body.split("\n") if line and not line.isspace()]
        start, end = _seconds(*parts[at : at + 3]), _seconds(*parts[at + 3 : at + 6])
        cues.append(Cue(start, end, "\n".join(lines)))
    return cues


def _seconds(hours: str | None, minutes: str, seconds: str) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(seconds.replace(",", "."))


def _remove_rolling_repeats(cues: list[Cue]) -> None:
    """Live captions show each line again as it scrolls up, or grows by a word."""
    fresh = [_new_lines(previous.text, cue.text) for previous, cue in pairwise(cues)]
    repeats = sum(text != cue.text for text, cue in zip(fresh, cues[1:], strict=True))
    if repeats >= max(2, len(cues) / 4):  # fewer are people repeating themselves
        for text, cue in zip(fresh, cues[1:], strict=True):
            cue.text = text


def _new_lines(previous: str, text: str) -> str:
    while previous:
        if text.startswith(previous) and text[len(previous) : len(previous) + 1] in " \n":
            return text[len(previous) :].lstrip()
        previous = previous.partition("\n")[2]
    return text


def _split_voices(cue: Cue) -> list[Cue]:
    """A cue as one line for each voice in it."""
    parts: list[Cue] = []
    for line in cue.text.split("\n"):
        speaker = None
        if line.startswith("\x01"):
            speaker, _, line = line[1:].partition("\x01")
        dash = _NEW_VOICE.match(line)
        line = tidy(line[dash.end() :] if dash else line)
        if speaker or dash or not parts:
            parts.append(Cue(cue.start, cue.end, line, speaker and tidy(speaker), bool(dash)))
        elif line:
            said = parts[-1].text
            parts[-1].text = said + joiner(said, line) + line if said else line
    return [part for part in parts if part.text]


def _name_speakers(cues: list[Cue]) -> None:
    """Take "Name: " off the cues that open with a speaker, who speaks until another does."""
    labels = [None if cue.speaker else _LABEL.match(cue.text) for cue in cues]
    names = Counter(label[1] for label in labels if label)
    all_labelled = names.total() > max(1, 0.8 * len(cues))
    recurring = {name for name, count in names.items() if count > 1 and name.istitle()}
    speaker = None
    for cue, label in zip(cues, labels, strict=True):
        if label and label.end() < len(cue.text):
            name = label[1]
            is_name = (name.isupper() and len(names) > 1) or (
                name in recurring and len(recurring) > 1
            )
            if all_labelled or (is_name and name.count(" ") < 4):
                cue.speaker, cue.text = name, cue.text[label.end() :]
        if cue.speaker or cue.new_voice:
            speaker = cue.speaker
        cue.speaker = speaker

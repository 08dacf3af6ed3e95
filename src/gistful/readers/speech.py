"""Speech in a sound or video file, transcribed on this machine by Whisper."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, BinaryIO

import numpy as np

from gistful.document import Document
from gistful.errors import needs_extra
from gistful.models import available_threads
from gistful.progress import Progress
from gistful.readers.cues import Cue, transcript
from gistful.readers.limits import MAX_HOURS, Unreadable, damaged
from gistful.readers.passage import tidy

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # the voice detector runs on ONNX Runtime
with needs_extra("audio", "Reading a recording"):
    import av
    from faster_whisper import WhisperModel

    from gistful.readers.whisper import converted

MODEL = "openai/whisper-base"
"""Unless $GISTFUL_SPEECH_MODEL names another Whisper checkpoint."""

_RATE = 16_000
_STRETCH = 600 * _RATE  # samples held in memory at one time
_SEAM = 20 * _RATE  # a stretch ends at the quietest moment among this many samples
_TASK = "Transcribing"
# PyAV 19 passes over tags that it cannot decode, and no longer has this option.
_BAD_TAGS: dict[str, Any] = (
    {"metadata_errors": "ignore"} if int(av.__version__.partition(".")[0]) < 19 else {}
)


def read(file: BinaryIO, progress: Progress) -> Document:
    try:
        # With no protocol allowed, a playlist cannot make FFmpeg open anything else.
        with av.open(file, "r", options={"protocol_whitelist": "none"}, **_BAD_TAGS) as recording:
            cues = list(_transcribe(recording, progress))
    except av.FFmpegError as error:
        raise damaged("a recording") from error
    if not cues:
        raise Unreadable("has no speech in it.")
    return transcript(cues)


def _transcribe(recording: Any, progress: Progress) -> Iterator[Cue]:
    if not recording.streams.audio:
        raise Unreadable("has no sound track.")
    duration = recording.duration and recording.duration / av.time_base
    _check_duration(duration or 0)
    model = load_model(progress)
    progress(_TASK, 0, duration)
    offset = 0.0
    for samples in _stretches(recording):
        _check_duration(offset)
        # Without sampling, or the text so far as a prompt, it is repeatable and does not loop.
        segments, _ = model.transcribe(
            samples, vad_filter=True, temperature=0.0, condition_on_previous_text=False
        )
        for segment in segments:
            if text := tidy(segment.text):
                yield Cue(offset + segment.start, offset + segment.end, text)
            if not duration or offset + segment.end < duration:
                progress(_TASK, offset + segment.end, duration)
        offset += len(samples) / _RATE
    progress(_TASK, duration or offset, duration or offset)


def _check_duration(seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise Unreadable(f"is over the limit of {MAX_HOURS} hours. Split it into parts.")


def load_model(progress: Progress) -> WhisperModel:
    """The model, which is downloaded and converted the first time, and loaded once."""
    return _load(converted(os.environ.get("GISTFUL_SPEECH_MODEL") or MODEL, progress))


@lru_cache(maxsize=1)
def _load(folder: os.PathLike[str]) -> WhisperModel:
    return WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=available_threads())


def _stretches(recording: Any) -> Iterator[np.ndarray]:
    """The sound as mono samples, some minutes at a time, so that memory does not grow."""
    # Joined recordings may change their rate or channels part of the way through.
    resamplers: defaultdict[object, av.AudioResampler] = defaultdict(
        lambda: av.AudioResampler(format="flt", layout="mono", rate=_RATE)
    )
    held: list[np.ndarray] = []
    count = 0
    for frame in recording.decode(audio=0):
        for resampled in resamplers[frame.rate, frame.layout.name].resample(frame):
            held.append(resampled.to_ndarray()[0])
            count += resampled.samples
        if count > _STRETCH:
            samples = np.concatenate(held)
            loudness = np.abs(samples[-_SEAM:]).reshape(-1, _RATE // 4).sum(axis=1)
            cut = count - _SEAM + int(loudness.argmin()) * (_RATE // 4) + _RATE // 8
            yield samples[:cut]
            held, count = [samples[cut:]], count - cut
    if count:
        yield np.concatenate(held)

"""Synthesized speech, through the real default Whisper model."""

import os
import shutil
import subprocess
import sys
import wave

import av
import pytest

import gistful
from gistful import GistfulError
from gistful.progress import silent
from gistful.readers import read_bytes, whisper
from tests.readers.documents import where

RATE = 22050  # espeak-ng's
SAID = ["The city council approved a new budget on Monday.", "Heavy snow is expected on Friday."]


def write_wave(path, frames):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(frames)
    return path


def silence(seconds):
    return bytes(2 * RATE * seconds)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """Two sentences, over half a minute apart."""
    if not shutil.which("espeak-ng") and not os.environ.get("CI"):
        pytest.skip("espeak-ng is not installed")
    path = tmp_path_factory.mktemp("speech") / "talk.wav"
    spoken = []
    for sentence in SAID:
        subprocess.run(["espeak-ng", "-s", "150", "-w", path, sentence], check=True)
        with wave.open(str(path)) as file:
            spoken.append(file.readframes(file.getnframes()))
    return write_wave(path, silence(32).join(spoken))


def test_speech_is_transcribed_with_its_times(recording, monkeypatch):
    monkeypatch.setattr("gistful.readers.speech._STRETCH", 25 * 16_000)
    steps = []
    document = gistful.read(recording, progress=lambda *step: steps.append(step))
    assert "approved a new budget" in document.text
    assert document.language == "en"
    assert where(document, "budget") == "00:00:00"
    assert "00:00:34" <= where(document, "Friday") <= "00:00:36"
    task, done, total = steps[-1]
    assert (task, done) == ("Transcribing", total)


def test_a_compressed_recording_is_known_by_its_content(recording, tmp_path):
    with av.open(recording) as source, av.open(tmp_path / "talk.m4a", "w") as target:
        stream = target.add_stream("aac", RATE)
        for frame in source.decode():
            target.mux(stream.encode(frame))
        target.mux(stream.encode())
    text = read_bytes((tmp_path / "talk.m4a").read_bytes()).text
    assert "budget" in text
    assert "Friday" in text


def test_silence_is_refused(tmp_path):
    with pytest.raises(GistfulError, match="has no speech"):
        gistful.read(write_wave(tmp_path / "quiet.wav", silence(3)))


def test_a_damaged_recording_is_refused():
    with pytest.raises(GistfulError, match="is damaged"):
        read_bytes(b"RIFF\0\0\0\0WAVEjunk", "talk.wav")


def test_a_recording_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("gistful.readers.speech.MAX_HOURS", 0)
    with pytest.raises(GistfulError, match="over the limit"):
        gistful.read(write_wave(tmp_path / "long.wav", silence(1)))


def test_a_converted_model_needs_no_download(tmp_path, monkeypatch):
    monkeypatch.setenv("GISTFUL_CACHE", str(tmp_path))
    monkeypatch.setattr(whisper, "checkpoint", lambda *_: pytest.fail("asked the hub"))
    entry = tmp_path / "models" / "someone--whisper" / f"abc-{whisper._FORM}"
    entry.mkdir(parents=True)
    assert whisper.converted("someone/whisper", silent) == entry


def test_another_kind_of_model_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("GISTFUL_SPEECH_MODEL", str(tmp_path))
    with pytest.raises(GistfulError, match="not a Whisper checkpoint"):
        gistful.read(write_wave(tmp_path / "talk.wav", silence(1)))


def test_the_missing_extra_is_named(tmp_path):
    script = "import sys; sys.modules['av'] = None; from gistful.cli import main; main()"
    path = write_wave(tmp_path / "talk.wav", silence(1))
    result = subprocess.run(
        [sys.executable, "-c", script, "read", path], capture_output=True, text=True
    )
    assert result.returncode == 1
    assert 'pip install ".[audio]"' in result.stderr

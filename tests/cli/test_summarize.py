import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import gistful

ARTICLE = str(Path(__file__).parents[2] / "examples" / "article.txt")


def run(*arguments, given=b"", **environment):
    command = [sys.executable, "-m", "gistful", *map(str, arguments)]
    done = subprocess.run(
        command, input=given, capture_output=True, env=os.environ | environment, timeout=300
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.fixture
def silent_hub():
    """A hub that accepts connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server, {"HF_ENDPOINT": f"http://127.0.0.1:{server.getsockname()[1]}"}


def test_a_file_a_pipe_and_the_library_agree(article):
    expected = gistful.summarize(article, method="textrank", words=40)
    assert run(ARTICLE, "--method", "textrank", "--words", 40) == (0, f"{expected.text}\n", "")
    _, output, _ = run("--method=textrank", "--words=40", "--json", given=article.encode())
    assert json.loads(output)["text"] == expected.text


def test_each_goes_on_past_a_bad_file(tmp_path):
    status, output, errors = run(
        tmp_path / "gone.txt", ARTICLE, "--each", "--json", "--method=lead"
    )
    assert json.loads(output)["documents"][0]["name"] == "article.txt"
    assert status == 1
    assert "gone.txt does not exist" in errors
    assert "1 of 2" in errors


@pytest.mark.parametrize(
    ("arguments", "given", "status"),
    [
        ([], b" \n", 1),
        ([], bytes(range(256)) * 9, 1),
        (["--method=x"], b"Hi.", 1),
        (["--word"], b"", 2),
    ],
    ids=["blank", "binary", "method", "usage"],
)
def test_exit_statuses(arguments, given, status):
    found, output, errors = run(*arguments, given=given)
    assert (found, output) == (status, "")
    assert status == 2 or len(errors.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["evalute", "sample"], "`gistful evaluate ...`"),
        (["summarise", ARTICLE], "`gistful FILE`"),
        (["The ferry stops in May. A bus replaces it."], "pipe it in"),
        ([""], "name is empty"),
    ],
    ids=["command", "summarize", "text", "unset variable"],
)
def test_an_input_that_is_no_file_gets_advice(arguments, advice):
    status, _, errors = run(*arguments)
    assert (status, len(errors.splitlines())) == (1, 1)
    assert advice in errors


def test_each_tells_files_of_one_name_apart_and_shows_no_control_character(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "index.txt").write_text("The bell \x07 rang at noon today.")
    _, output, errors = run(tmp_path, tmp_path / "gone\x07.txt", "--each", "--method=lead")
    assert output.splitlines()[::3] == [str(tmp_path / name / "index.txt") for name in "ab"]
    assert "gone .txt does not exist" in errors
    assert "\x07" not in output


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("redirection", "says"), [(">/dev/full", "No space left"), ("- <&-", "is empty")]
)
def test_a_full_disk_or_a_closed_stream_gets_one_line(redirection, says):
    script = f'"$0" -m gistful read "$1" {redirection}'
    done = subprocess.run(["sh", "-c", script, sys.executable, ARTICLE], capture_output=True)
    (line,) = done.stderr.decode().splitlines()
    assert done.returncode == 1
    assert says in line


def test_help_loads_no_heavy_library():
    _, output, imports = run("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "evaluate" in output
    assert "numpy" not in imports


def test_methods_are_listed():
    assert "textrank" in run("methods")[1]


def test_a_cached_model_needs_no_network_and_no_torch(article, silent_hub):
    expected = gistful.summarize(article)
    server, environment = silent_hub
    _, output, imports = run(ARTICLE, PYTHONPROFILEIMPORTTIME="1", **environment)
    assert output == f"{expected.text}\n"
    assert not {"torch", "onnx", "huggingface_hub"} & set(imports.split())
    server.setblocking(False)
    with pytest.raises(BlockingIOError):
        server.accept()
    assert "facebook/bart-large-cnn" in run("models")[1]


def test_without_the_model_auto_goes_on_and_abstractive_fails(tmp_path, silent_hub):
    empty = {"GISTFUL_CACHE": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)} | silent_hub[1]
    status, output, errors = run(ARTICLE, ARTICLE, "--each", "--json", **empty)
    assert [json.loads(line)["method"] for line in output.splitlines()] == ["extractive"] * 2
    assert status == 0
    assert "cannot be reached" in errors
    silent_hub[0].close()
    for arguments in (["--method=abstractive"], ["--model=facebook/bart-large-cnn"]):
        status, _, errors = run(ARTICLE, *arguments, **empty)
        assert (status, len(errors.splitlines())) == (1, 1)
        assert "gistful models fetch" in errors


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_the_same_text_as_a_pipe(article):
    expected = gistful.summarize(article)
    screen, terminal = os.openpty()
    subprocess.run([sys.executable, "-m", "gistful", ARTICLE], stdout=terminal, check=True)
    assert os.read(screen, 10_000).decode() == f"{expected.text}\r\n"
    os.close(screen)
    os.close(terminal)

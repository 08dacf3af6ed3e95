"""The examples in README.md and docs/ run as they are written, and the links lead somewhere.

A page's `sh`, `console` and `python` blocks run in order, in a folder that holds examples/.
What matches CANNOT_RUN, or follows the line `<!-- not run -->`, is only checked for its syntax and
its options.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

from gistful.cli import COMMANDS, app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

CANNOT_RUN = re.compile(
    r"""
      (?<![\w/-]) [\w-]+ \.(pdf|docx|epub|eml|vtt|srt|m4a|mp3|wav) \b  # the reader's own files
    | my-model | \btrain\b | \bcuda\b                                  # minutes, or a GPU
    | ://(?!(localhost|127\.0\.0\.1):8000) | --host                    # another server
    | models\ (fetch|remove)                                           # the user's cache
    """,
    re.VERBOSE,
)
USES_GISTFUL = re.compile(r"(?:^|\| )(?:\.venv/bin/)?gistful\b(?!-)([^|<>;]*)")
USUAL_ADDRESS = re.compile(r"(localhost|127\.0\.0\.1):8000")


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    """Each Python block and shell command: its language, its code, and whether it can run."""
    tokens = parse(page)
    for before, token in zip([None, *tokens], tokens, strict=False):
        language = token.info if token.type == "fence" else None
        is_wanted = not (before and before.content.strip() == "<!-- not run -->")
        lines = token.content.replace("\\\n", " ").splitlines()
        pieces = {
            "python": [token.content],
            "sh": lines,
            "console": [line.removeprefix("$ ") for line in lines if line.startswith("$ ")],
        }
        for code in pieces.get(language, []):
            yield language, code, is_wanted and not CANNOT_RUN.search(code)


class Reader:
    """Someone who types a page's examples. A server that they start gets a free port."""

    def __init__(self, cleanup):
        self.cleanup, self.names, self.address = cleanup, {}, None

    def python(self, code):
        exec(code, self.names)

    def shell(self, command):
        command = command.replace(".venv/bin/", "")
        if command.startswith("gistful serve"):
            self._serve(shlex.split(command, comments=True))
        elif USES_GISTFUL.search(command) or command.startswith(("curl", "echo", "printf")):
            if USUAL_ADDRESS.search(command):
                assert self.address, f"{command} comes before `gistful serve`"
                command = USUAL_ADDRESS.sub(self.address, command)
            script = command.replace("curl ", "curl --fail-with-body --noproxy '*' ")
            arguments = ["bash", "-o", "pipefail", "-c", script]
            done = subprocess.run(arguments, input="", capture_output=True, text=True)
            assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"

    def _serve(self, words):
        server = subprocess.Popen([*words, "--port", "0"], stdout=subprocess.PIPE, text=True)
        self.cleanup.enter_context(server)
        self.cleanup.callback(server.terminate)
        self.address = urlsplit(server.stdout.readline().split()[-1]).netloc


@pytest.fixture
def reader(tmp_path, monkeypatch):
    for program in "bash", "curl", "jq":
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {program}")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GISTFUL_STORE", str(tmp_path / "runs.db"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    with ExitStack() as cleanup:
        yield Reader(cleanup)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(can_run for *_, can_run in examples(page))],
    ids=lambda page: page.name,
)
def test_examples_run(page, reader):
    for language, code, can_run in examples(page):
        if can_run:
            (reader.python if language == "python" else reader.shell)(code)


def unknown_options(words):
    command = app.get_command(None, words[0] if words and words[0] in COMMANDS else "summarize")
    commands = [command]
    if isinstance(command, click.Group):
        commands += [command.commands[word] for word in words if word in command.commands]
    parameters = [parameter for each in commands for parameter in each.params]
    known = {name for each in parameters for name in (*each.opts, *each.secondary_opts)}
    return {word.split("=")[0] for word in words if word.startswith("--")} - known - {"--help"}


def test_every_example_is_valid_and_names_real_options():
    assert unknown_options(["runs", "show", "--format", "text", "--colour"]) == {"--colour"}
    for page in PAGES:
        for language, code, _ in examples(page):
            if language == "python":
                compile(code, page.name, "exec")
            elif found := USES_GISTFUL.search(code):
                assert not unknown_options(shlex.split(found[1], comments=True)), (page.name, code)


def anchors(page):
    """The names that GitHub gives a page's headings."""
    tokens = parse(page)
    titles = (tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@every_page
def test_links_lead_somewhere(page):
    inline = (child for token in parse(page) for child in token.children or [])
    links = filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline))
    broken = []
    for link in map(urlsplit, links):
        target = page.parent / unquote(link.path) if link.path else page
        is_there = target.exists() and (not link.fragment or link.fragment in anchors(target))
        if not (link.scheme or is_there):
            broken.append(link.geturl())
    assert not broken


def test_the_readme_links_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert not [page.name for page in PAGES[2:] if f"docs/{page.name}" not in readme]

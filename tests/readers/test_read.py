"""Files and folders: telling formats apart, limits, and what is said when reading fails."""

import contextlib
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistful
from gistful import GistfulError
from gistful.readers import MAX_BYTES, expand, read_bytes, read_stream
from gistful.readers.tables import open_table
from tests.readers.documents import PROSE, archive, docx, epub, lines, pdf, run

SENTENCE = "The boat leaves at noon and comes back before dark."
SAMPLES = {
    "a.pdf": pdf([lines(SENTENCE)], pageCompression=0, invariant=1),
    "a.docx": docx(f"<w:p>{run(SENTENCE)}</w:p>"),
    "a.epub": epub(f"<p>{SENTENCE}</p>"),
    "a.html": f"<!DOCTYPE html><div class=x><p>{SENTENCE}</p></div>".encode(),
    "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n{SENTENCE}\n".encode(),
    "a.vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n{SENTENCE}\n".encode(),
    "a.eml": f"From: a@example.org\nMessage-ID: <1@example.org>\n\n{SENTENCE}\n".encode(),
    "a.txt": SENTENCE.encode(),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_format_is_known_with_or_without_its_suffix(name):
    for given_name in (name, name.upper(), None):
        document = read_bytes(SAMPLES[name], given_name)
        assert (document.text, document.name, document.language) == (SENTENCE, given_name, "en")


def test_a_clean_text_file_summarizes_as_its_content_does(article, tmp_path):
    path = tmp_path / "article.txt"
    path.write_text(article, encoding="utf-8")
    assert gistful.read(path).text == article
    from_file, from_text = (gistful.summarize(each, method="textrank") for each in (path, article))
    assert from_file.text == from_text.text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Городской совет вчера одобрил строительство нового моста через реку.", "cp1251"),
        ("市议会昨天批准了在河上修建一座新桥的计划，工程将于明年春天开始。", "gb18030"),
    ],
)
def test_a_stray_byte_is_named_and_not_taken_for_an_old_encoding(text, encoding, tmp_path):
    assert read_bytes(text.encode(encoding), "a.txt").text == text
    path = tmp_path / "a.csv"
    path.write_bytes(b"text\n" + text.encode() + b"\xe9 " + text.encode())
    with pytest.raises(GistfulError, match=r"^a\.txt has a mixed .* encoding.*UTF-8"):
        read_bytes(path.read_bytes(), "a.txt")
    with pytest.raises(GistfulError, match=r"a\.csv has a mixed .* encoding"):
        open_table(path)


@pytest.mark.parametrize("name", ["a.txt", "a.srt", "a.eml"])
def test_a_terminals_colours_are_not_text(name):
    coloured = SAMPLES[name].replace(SENTENCE.encode(), f"\x1b[1;32m{SENTENCE}\x1b[m".encode())
    assert read_bytes(coloured, name) == read_bytes(SAMPLES[name], name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(encoding):
    text = f"{PROSE[0]}\n\nThe café’s “new” menu costs €9.\n"
    assert read_bytes(text.replace("\n", "\r\n").encode(encoding), "a.txt").text == text


def test_plain_text_loads_no_other_formats_library():
    script = (
        "import sys, gistful; gistful.read('examples/article.txt');"
        "print(*{'lxml', 'trafilatura', 'pypdfium2', 'markdown_it', 'av'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b" \r\n", "is empty"),
        ("a.md", b"```\ncode()\n```", "has no body text"),
        ("a.pdf", pdf([]), "has no body text"),
        ("a.pdf", SAMPLES["a.pdf"][:200], "is damaged, or is not a PDF"),
        ("a.pdf", SAMPLES["a.html"], "is damaged, or is not a PDF"),
        ("a.docx", SAMPLES["a.docx"][:-40], "is damaged, or is not a Word document"),
        ("a.docx", docx("<w:p>"), "is damaged"),
        ("a.epub", archive({"mimetype": "x"}), "is damaged, or is not an EPUB book"),
        ("a.srt", b"No cues here.", "is damaged"),
        ("a.mp3", b"#EXTM3U\nclip.ts\n", "is not a recording"),
        ("a.bin", random.Random(0).randbytes(3000), "unknown or unsupported format"),
        ("a.rtf", rb"{\rtf1 Hello}", "Save it as PDF or DOCX"),
        ("a.pptx", archive({"ppt/slide1.xml": ""}), "Save it as PDF or DOCX"),
        ("a.zip", archive({"a.txt": "Hello."}), "Unpack it"),
        ("a.csv", b"id,text\n1,Hello.\n", "gistful batch"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_one_line_naming_the_cause(name, data, cause):
    with pytest.raises(GistfulError, match=f"^{name} .*{cause}.*$"):
        read_bytes(data, name)


def test_paths_that_are_not_files(tmp_path):
    for path, cause in [
        (tmp_path / "gone", "does not exist"),
        (tmp_path, "is a folder"),
        ("x" * 5000, "cannot be opened"),
    ]:
        with pytest.raises(GistfulError, match=cause):
            gistful.read(path)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(GistfulError, match="over the size limit of 200 MB"):
        gistful.read(tmp_path / "big.txt")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_MARKUP_BYTES"])
def test_an_archive_that_unpacks_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(f"gistful.readers.archive.{limit}", 10**6)
    with pytest.raises(GistfulError, match="unpacks to over the size limit of 1 MB"):
        read_bytes(docx(" " * 10**6), "a.docx")


def test_a_pipe_is_read():
    reading, writing = os.pipe()
    os.write(writing, SAMPLES["a.srt"])
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        assert read_stream(pipe).text == SENTENCE


def test_a_folder_stands_for_its_documents(tmp_path):
    wanted = ["deep/a.PDF", "part 2.txt", "part 10.txt", "saved.html"]
    for name in [*wanted, "logo.png", ".git/a.txt", "~$part.docx", "saved_files/ad.html"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    notices = []
    url = "https://example.org/a"
    assert expand([tmp_path, url], notices.append) == [*(tmp_path / name for name in wanted), url]
    assert notices == [f"Skipped in {tmp_path}, as not documents: logo.png."]


def test_a_folder_without_documents_is_refused(tmp_path):
    with pytest.raises(GistfulError, match="has no documents"):
        expand([tmp_path])


def assert_read_or_refused(data, name):
    with contextlib.suppress(GistfulError):
        document = read_bytes(data, name)
        edges = [edge for block in document.blocks for edge in (block.start, block.end)]
        assert edges == sorted(edges)
        assert all(document.text[block.start : block.end].strip() for block in document.blocks)
        assert list(document.places) == sorted(document.places, key=lambda place: place[0])


@pytest.mark.parametrize("name", SAMPLES)
@given(where=st.floats(0, 1), cut=st.integers(0, 20), patch=st.binary(max_size=8))
def test_any_damage_gives_a_document_or_our_error(name, where, cut, patch):
    data = SAMPLES[name]
    at = int(where * len(data))
    assert_read_or_refused(data[:at] + patch + data[at + cut :], name)


PIECES = [
    "Contents",
    "References",
    "[1]",
    "\n",
    "\n\n",
    " ",
    "# ",
    "- ",
    "> ",
    "<p>",
    "<br>",
    "Ann: ",
    "It rained.",
    "...... 4",
    "\u200b",
    "♪",
]


@pytest.mark.parametrize("name", ["a.txt", "a.html", "a.vtt", "a.eml", "a.md"])
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_gives_a_document_or_our_error(name, pieces):
    opening = SAMPLES.get(name, b"").partition(SENTENCE.encode())[0]
    assert_read_or_refused(opening + "".join(pieces).encode(), name)

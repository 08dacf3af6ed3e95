import pytest

from gistful import GistfulError
from gistful.readers import read_bytes
from tests.readers.documents import PROSE, blocks, epub, texts, where


def test_chapters_come_in_the_order_of_the_spine():
    document = read_bytes(
        epub(*(f"<h1>Part {n}</h1><p>{text}</p>" for n, text in enumerate(PROSE)))
    )
    assert texts(document)[1::2] == PROSE
    assert (document.title, where(document, "Fares")) == ("Ferries", "Part 2")


def test_page_numbers_note_calls_readings_and_navigation_go():
    chapter = (
        '<nav epub:type="toc"><ol><li><a href="#a">Start</a></li></ol></nav>'
        '<p>The ca<span epub:type="pagebreak">12</span>fé was <i>shut</i> <b>early</b>.'
        '<a epub:type="noteref" href="#n">1</a></p><p><ruby>港<rt>みなと</rt></ruby>は静かだ。</p>'
        '<aside epub:type="footnote"><p>It was a Sunday.</p></aside>'
    )
    assert blocks(read_bytes(epub(chapter))) == [
        ("paragraph", "The café was shut early."),
        ("paragraph", "港は静かだ。"),
        ("note", "It was a Sunday."),
    ]


def test_encrypted_chapters_are_named_but_encrypted_fonts_do_not_matter():
    def book(path):
        listing = f'<encryption><CipherReference URI="{path}"/></encryption>'
        return epub("<p>It rained.</p>", extra={"META-INF/encryption.xml": listing})

    assert read_bytes(book("OPS/font.otf")).text == "It rained."
    with pytest.raises(GistfulError, match="locked by DRM"):
        read_bytes(book("OPS/text/part%209.xhtml"))

from concurrent.futures import ThreadPoolExecutor
from textwrap import wrap

import pytest

from gistful import GistfulError
from gistful.readers import read_bytes
from tests.readers.documents import PROSE, blocks, lines, pdf, picture, texts, where

BOLD = "Times-Bold"


def prose(number, width=90, **options):
    return lines(*wrap(PROSE[number], width), **options)


def test_running_heads_and_page_numbers_go_and_a_sentence_crosses_the_page():
    rows = wrap(" ".join(PROSE), 60)
    pages = [
        [
            lines("Harbour Authority annual report", y=40),
            lines(*rows[3 * page : 3 * page + 3] if page < 2 else rows[6:]),
            lines(f"Page {page + 1} of 3", x=280, y=770),
        ]
        for page in range(3)
    ]
    document = read_bytes(pdf(*pages))
    assert " ".join(texts(document)) == " ".join(PROSE)
    assert all(any(sentence in text for text in texts(document)) for sentence in PROSE)
    assert [where(document, word) for word in ("harbour", "reserves", "early")] == [
        "p. 1",
        "p. 2",
        "p. 3",
    ]


def test_a_running_head_that_changes_with_the_chapter_goes():
    heads = ["Boats 11", "Piers 12", "Fares 13", "Roads 14"]
    pages = [[lines(head, y=40), prose(n % 3, y=120 + 20 * n)] for n, head in enumerate(heads)]
    assert texts(read_bytes(pdf(*pages))) == [*PROSE, PROSE[0]]


def test_pages_that_differ_only_in_their_numbers_are_body():
    sentences = [f"Boat {number} carried {number * 7} people." for number in range(1, 1102)]
    document = read_bytes(pdf(*[[lines(sentence, y=60)] for sentence in sentences]))
    assert texts(document) == sentences
    assert document.blocks[-1].where == "p. 1101"


@pytest.mark.parametrize("drawn", ["in order", "right first", "across"])
def test_columns_are_read_one_after_the_other(drawn):
    rows = wrap(" ".join(PROSE), 45)
    half = (len(rows) + 1) // 2
    left = [lines(row, y=120 + 12 * n) for n, row in enumerate(rows[:half])]
    right = [lines(row, x=320, y=120 + 12 * n) for n, row in enumerate(rows[half:])]
    across = [row for n in range(half) for row in left[n : n + 1] + right[n : n + 1]]
    page = {"in order": left + right, "right first": right + left, "across": across}[drawn]
    assert " ".join(texts(read_bytes(pdf(page)))) == " ".join(PROSE)


def test_a_footnote_follows_the_sentence_that_it_interrupts():
    first = [
        lines(
            "The terminal covers 900 m^2^ of the old quay,^1^ and the first^[2][3]^ boat left for",
            "the islands shortly before noon with two hundred people on board, most of",
        ),
        lines("^1^The quay was built in 1890.", y=700, size=8),
    ]
    document = read_bytes(pdf(first, [lines("Them from the town. Nobody was late.")]))
    assert blocks(document) == [
        (
            "paragraph",
            "The terminal covers 900 m² of the old quay, and the first boat left for the islands "
            "shortly before noon with two hundred people on board, most of Them from the town. "
            "Nobody was late.",
        ),
        ("note", "The quay was built in 1890."),
    ]
    assert (where(document, "Nobody"), where(document, "1890")) == ("p. 2", "p. 1")


def test_a_word_split_at_a_line_end_is_spelled_as_elsewhere():
    page = lines(
        "The open-water crossing is efficient, and the new boats are more ef-",
        "ficient than the old ones, which were not built for an exposed open-",
        "water route and had to wait in the harbour whenever the Anglo-",
        "Dutch forecast warned of storms that might damage their superstruc-",
        "ture.",
    )
    text = read_bytes(pdf([page])).text
    for phrase in (
        "more efficient than",
        "exposed open-water route",
        "Anglo-Dutch",
        "superstructure.",
    ):
        assert phrase in text


def test_headings_bullets_rows_and_code():
    page = [
        lines("Ferry report", y=90, size=18, font=BOLD),
        prose(0),
        lines("2 Costs", y=170, font=BOLD),
        lines("• Fuel is cheaper", "• Crews are smaller", y=190),
        *(lines(cell, x=70 + 120 * n, y=240) for n, cell in enumerate(["North", "120", "4%"])),
        lines("for (boat : boats) {", "sail(boat); }", y=280, font="Courier"),
        prose(1, y=320),
    ]
    document = read_bytes(pdf(page))
    assert document.title == "Ferry report"
    assert blocks(document) == [
        ("heading", "Ferry report"),
        ("paragraph", PROSE[0]),
        ("heading", "2 Costs"),
        ("item", "Fuel is cheaper"),
        ("item", "Crews are smaller"),
        ("row", "North; 120; 4%"),
        ("paragraph", PROSE[1]),
    ]


def test_a_document_typed_in_a_fixed_width_font_is_not_code():
    assert texts(read_bytes(pdf([lines("Dear Ann, the boat is late.", font="Courier")]))) == [
        "Dear Ann, the boat is late."
    ]


def test_contents_and_references_go_and_the_appendix_stays():
    contents = [
        f"{name} {'.' * 60} {page}" for page, name in enumerate(["Boats", "Piers", "Fares"], 2)
    ]
    references = lines(
        "Moss, A. and Reed, B. (2004). Tides of the northern coast. Journal of Ports, 12(3), 1-20.",
        "Vane, C. (1999). Ferries. London: Quay Press.",
        y=220,
    )
    first = [lines("Contents", y=200, font=BOLD), lines(*contents, y=220)]
    second = [prose(0), lines("References", y=200, font=BOLD), references]
    second += [lines("Appendix", y=300, font=BOLD), prose(1, y=320)]
    assert texts(read_bytes(pdf(first, second))) == [PROSE[0], "Appendix", PROSE[1]]


def test_a_stamp_and_a_watermark_go_but_a_sideways_page_is_read():
    def turned(angle, draw):
        def rotated(canvas):
            canvas.saveState()
            canvas.translate(300, 400)
            canvas.rotate(angle)
            canvas.translate(-300, -400)
            draw(canvas)
            canvas.restoreState()

        return rotated

    first = [
        prose(0),
        turned(45, lines("DRAFT", x=250, y=400, size=40)),
        turned(90, lines("Received 2020", x=200)),
    ]
    assert texts(read_bytes(pdf(first, [turned(90, prose(1, y=300))]))) == PROSE[:2]


def test_a_scan_is_refused_even_with_a_stamp_on_it():
    for page in ([picture], [picture, lines("Scanned by the post room")]):
        with pytest.raises(GistfulError, match=r"scan\.pdf has no text layer: it looks scanned"):
            read_bytes(pdf(page), "scan.pdf")


def test_a_partly_scanned_file_names_its_unread_pages_but_not_its_blank_ones():
    pages = [[prose(0)], [picture], [picture], [picture], [], [picture, prose(1)], [picture]]
    document = read_bytes(pdf(*pages))
    assert texts(document) == PROSE[:2]
    assert document.notices[0].startswith("Pages 2-4, 7 were not read")


def test_a_password_is_named():
    with pytest.raises(GistfulError, match="protected by a password"):
        read_bytes(pdf([prose(0)], encrypt="secret"))


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr("gistful.readers.pdf.MAX_PAGES", 2)
    with pytest.raises(GistfulError, match="over the limit of 2 pages"):
        read_bytes(pdf([], [], []))


def test_threads_can_read_at_once():
    files = [pdf([prose(number % 3)]) for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert [document.text for document in pool.map(read_bytes, files)] == PROSE * 8

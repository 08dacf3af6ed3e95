"""The rules that all formats share, tried on plain text."""

from textwrap import fill

import pytest

from gistful.readers import read_bytes
from tests.readers.documents import PROSE, read_text, texts


def read(*paragraphs):
    return texts(read_text("\n\n".join(paragraphs), "a.txt"))


def test_a_gutenberg_book_loses_its_licence_contents_and_index():
    wrapped = [fill(text, 70) for text in PROSE]
    book = read(
        "This eBook is for the use of anyone anywhere at no cost.",
        "*** START OF THE PROJECT GUTENBERG EBOOK FERRIES ***",
        "Produced by volunteers",
        *("CONTENTS.", "THE PIER.", "THE BOATS."),
        *("THE PIER.", *wrapped),
        *("INDEX.", "Boats, 1.", "Council, 2, 5.", "Fares, 3.", "Piers, 1.", "Roads, 9."),
        "*** END OF THE PROJECT GUTENBERG EBOOK FERRIES ***",
        "Please read this before you distribute or use this work.",
    )
    assert book == ["THE PIER.", *wrapped]


def test_references_and_copyright_go():
    references = ["[1] Moss, Tides.", "Vane, C. (1999). Ferries. London: Quay Press."]
    assert read(*PROSE, "7. References", *references, "© 2020 Quay Press.") == PROSE


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["References", "We asked for two references in 2019 and got one.", *PROSE],
        ["Sources", "The figures were collected by Acme in 2019.", *PROSE],
        ["Contents", "One cable", "Two plugs", *PROSE],
        ["Index", "The index rose to 120.", *PROSE],
        ["Tea ........ 9", "Soup ........ 4", "Bread ........ 2", *PROSE],
        ["Permission is hereby granted, free of charge, to any person obtaining a copy."],
    ],
)
def test_body_that_resembles_furniture_stays(paragraphs):
    text = "\n\n".join(paragraphs)
    assert read_text(text, "a.txt").text == text


@pytest.mark.parametrize(
    ("marked", "clean"),
    [
        ("It opened.[1][2] It shut[3].", "It opened. It shut."),
        ("It opened [1, 4–6] late.[citation needed]", "It opened late."),
        ("It is shown in [3], and [4] agrees.", None),
        ("Scores lie in the range [1, 5] or [0, 1].", None),
        ("Compare argv[0] with argv[1].", None),
        ("See Moss v Vane [2019] and the boat [sic].", None),
    ],
)
def test_citation_marks_go_unless_the_sentence_needs_them(marked, clean):
    assert read(marked) == [clean or marked]


def test_a_japanese_etext_loses_its_annotations():
    text = (
        "　港《みなと》の｜船《ふね》は、※［＃「特のへん＋廴＋聿」、第3水準1-87-71］陀多を"
        "乗せて出て行きました。［＃改ページ］\n\n底本：「全集」\n入力：有志\n"
    )
    assert texts(read_bytes(text.encode("cp932"))) == ["港の船は、犍陀多を乗せて出て行きました。"]


def test_a_chinese_title_is_not_a_reading_aid():
    assert read("他读了《红楼梦》、《西游记》和《水浒传》。") == [
        "他读了《红楼梦》、《西游记》和《水浒传》。"
    ]

import pytest

from gistful.text import paragraphs
from tests.text.helpers import source_of


def layout(text):
    return [
        (block.kind, " ".join(text[block.start : block.end].split())) for block in paragraphs(text)
    ]


def test_headings_items_captions_and_rows():
    text = (
        "\ufeff# Depot report\n\nOverview\n========\nIt went well.\n\n== Costs ==\nThey fell.\n\n"
        "Next steps:\n- Fix the gate\n* Paint the\n  Leeds office\n1. Call the bank\n\n"
        "2. Methods\n\nWe counted.\n\n---\n\nFigure 1: The yard.\n\n| a | b |\n|---|---|\n\n"
        "SEC. 3. FUNDING.\n\nThere is none.\n\nThanks,\nAma"
    )
    assert layout(text) == [
        ("heading", "Depot report"),
        ("heading", "Overview"),
        ("paragraph", "It went well."),
        ("heading", "Costs"),
        ("paragraph", "They fell."),
        ("heading", "Next steps:"),
        ("item", "Fix the gate"),
        ("item", "Paint the Leeds office"),
        ("item", "Call the bank"),
        ("heading", "Methods"),
        ("paragraph", "We counted."),
        ("caption", "Figure 1: The yard."),
        ("row", "| a | b |"),
        ("heading", "SEC. 3. FUNDING."),
        ("paragraph", "There is none."),
        ("paragraph", "Thanks,"),
        ("paragraph", "Ama"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The server is down again\nCustomers cannot log in\nWe are working on a fix\nNews soon",
        "buy milk\ncall the dentist about tuesday\npay the gas bill before friday\nwater plants",
        "the drug was safe .\nit lowered blood pressure in most patients .\nnobody left .",
    ],
)
def test_a_sentence_a_line_is_neither_joined_nor_a_heading(text):
    assert layout(text) == [("paragraph", line) for line in text.split("\n")]


@pytest.mark.parametrize(
    "text",
    [
        "The convoy was stopped by U.S.\nMarines at noon.",
        "The council\nvoted to close\nits school.",
        "The new bridge was opened on Monday by the Prime\nMinister, who walked across it.",
        "The harbour wall was rebuilt last year at great expense\n- more than planned - and holds.",
        "The report runs on over the end of a page without any\n\nstop, and ends on the next.",
    ],
)
def test_a_sentence_over_several_lines_is_one_paragraph(text):
    assert layout(text) == [("paragraph", " ".join(text.split()))]


@pytest.mark.parametrize("opening", ["BBC قالت إن المجلس وافق.", "DO NOT ENTER THE YARD."])
def test_a_sentence_with_no_lower_case_is_not_a_heading(opening):
    assert layout(f"{opening}\n\nIt is flooded.\n\nWork starts soon.")[0] == ("paragraph", opening)


def test_a_title_as_wide_as_the_text_below_it():
    text = (
        "Harbour ferry to stop for nine weeks in autumn\n"
        "The ferry will stop while its ramp is mended,\nthe port said."
    )
    assert [kind for kind, _ in layout(text)] == ["heading", "paragraph"]


@pytest.mark.parametrize(
    "turn",
    [
        "{}: {}\n",
        "{}: {}\n\n",
        "[00:01:05] {}: {}\n",
        "{} (0:12): {}\n",
        "{}  0:12\n{}\n\n",
        "{}:\n{}\n",
    ],
)
def test_turns_in_the_usual_formats(turn):
    turns = [("Ann Lee", "We start now. Ready?"), ("Dr. Bo", "yes we are"), ("Ann Lee", "Good.")]
    source = source_of("".join(turn.format(*one) for one in turns))
    assert source.texts == [
        "Ann Lee: We start now.",
        "Ann Lee: Ready?",
        "Dr. Bo: yes we are",
        "Ann Lee: Good.",
    ]


def test_a_turn_goes_on_over_paragraphs_but_not_over_directions():
    source = source_of("Ann: One thing.\n\nAnd another.\n\n(Applause.)\n\nBo: Yes.\n\nAnn: Good.")
    assert source.speakers == ["Ann", "Ann", None, "Bo", "Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "Note: It is hot.\nNote: It is wet.\nWarning: It is deep.",
        "From: Ann\nTo: Bo\nSubject: Lunch\n\nIt is at noon.",
        "The plan was this: wait.\nThe plan was this: go.\nThe end was near: we left.",
    ],
)
def test_labels_that_are_not_speakers(text):
    assert not any(block.speaker for block in paragraphs(text))


@pytest.mark.parametrize(
    "part",
    ["Costs\n\nThey fell by a third in the year,\nthe board said.\n\n", "Ann: Yes.\nBo: no\n" * 2],
)
def test_a_long_text_has_the_layout_of_its_parts(part):
    assert layout(part * 6_000) == layout(part) * 6_000


def test_only_blank_text_has_no_blocks():
    assert paragraphs(" \n\t\n") == ()
    assert layout("-----") == [("paragraph", "-----")]

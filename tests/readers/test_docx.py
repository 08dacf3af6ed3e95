from io import BytesIO

import docx as python_docx
import pytest

from gistful import GistfulError
from gistful.readers import read_bytes
from tests.readers.documents import PROSE, blocks, docx, run, texts, where, word_part


def test_styles_and_tables_give_the_structure():
    made = python_docx.Document()
    made.sections[0].header.paragraphs[0].text = "Running head"
    made.add_heading("Ferries", 1)
    made.add_paragraph(PROSE[0])
    made.add_paragraph("Cheaper fuel", "List Bullet")
    made.add_paragraph().add_run("Costs by region").bold = True
    table = made.add_table(2, 3)
    for row, cells in zip(
        table.rows, [["Region", "Sales", "Note"], ["North", "120", PROSE[1]]], strict=True
    ):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text
    made.core_properties.title = "Annual report"
    made.save(file := BytesIO())

    document = read_bytes(file.getvalue())
    assert blocks(document) == [
        ("heading", "Ferries"),
        ("paragraph", PROSE[0]),
        ("item", "Cheaper fuel"),
        ("heading", "Costs by region"),
        ("row", "Region; Sales; Note"),
        ("row", "North; 120"),
        ("paragraph", PROSE[1]),
    ]
    assert (document.title, where(document, "Engineers")) == ("Annual report", "Costs by region")


def test_tracked_changes_are_accepted_and_hidden_text_stays_hidden():
    body = (
        f"<w:p>{run('Fares ')}<w:del><w:r><w:delText>rose</w:delText></w:r></w:del>"
        f"<w:moveFrom>{run('sharply ')}</w:moveFrom><w:ins>{run('fell')}</w:ins>"
        f"{run(' (check this)', '<w:vanish/>')}{run('.')}</w:p>"
    )
    assert texts(read_bytes(docx(body))) == ["Fares fell."]


def test_notes_and_text_boxes_follow_their_paragraph_once():
    box = f"<w:txbxContent><w:p>{run('Boats sail daily.')}</w:p></w:txbxContent>"
    body = (
        f"<w:p>{run('The pier ')}<w:r><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></w:r>"
        f'{run("is old.")}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>'
    )
    notes = word_part(
        "footnotes", f'<w:footnote w:id="2"><w:p>{run("Built in 1890.")}</w:p></w:footnote>'
    )
    assert blocks(read_bytes(docx(body, {"word/footnotes.xml": notes}))) == [
        ("paragraph", "The pier is old."),
        ("paragraph", "Boats sail daily."),
        ("note", "Built in 1890."),
    ]


def test_a_raised_citation_goes_and_a_power_stays():
    raised = '<w:vertAlign w:val="superscript"/>'
    runs = [run("It holds 10"), run("6", raised), run(" litres."), run("3,4", raised)]
    assert texts(read_bytes(docx(f"<w:p>{''.join(runs)}</w:p>"))) == ["It holds 10⁶ litres."]


def test_generated_and_typed_contents_go():
    generated = (
        '<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
        f"</w:sdtPr><w:sdtContent><w:p>{run('Boats')}</w:p></w:sdtContent></w:sdt>"
    )
    typed = ["Table of Contents", "PART ONE", "A. Boats1-1", "B. Piers1-4", PROSE[0]]
    body = generated + "".join(f"<w:p>{run(text)}</w:p>" for text in typed)
    assert texts(read_bytes(docx(body))) == [PROSE[0]]


def test_a_password_is_named():
    container = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le")
    with pytest.raises(GistfulError, match="protected by a password"):
        read_bytes(container, "plan.docx")

"""Making documents to read."""

import zipfile
from io import BytesIO

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from gistful.readers import read_bytes

PROSE = [
    "The harbour authority opened the new ferry terminal on Monday after three years of work, and "
    "the first boat left for the islands shortly before noon with two hundred people on board.",
    "Engineers had warned that the old pier would not survive another winter, so the council paid "
    "for the repairs out of its reserves and put off the widening of the coast road for a year.",
    "Fares will stay the same until the spring, when the operator expects to add an evening "
    "crossing for people who work on the mainland and have so far had to leave their jobs early.",
]


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def texts(document):
    return [text for _, text in blocks(document)]


def where(document, phrase):
    return document.where(document.text.index(phrase))


def read_text(text, name):
    return read_bytes(text.encode(), name)


def pdf(*pages, **options):
    """A PDF whose pages are lists of things to draw: see `lines` and `picture`."""
    file = BytesIO()
    canvas = Canvas(file, pagesize=(600, 800), **options)
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def lines(*rows, x=70, y=120, size=10, font="Times-Roman", pitch=1.2):
    """Rows of text, the first `y` points from the top. In a row, ^3^ is raised."""

    def draw(canvas):
        for number, row in enumerate(rows):
            text = canvas.beginText(x, 800 - y - number * size * pitch)
            for index, piece in enumerate(row.split("^")):
                text.setFont(font, size * 0.7 if index % 2 else size)
                text.setRise(size * 0.4 if index % 2 else 0)
                text.textOut(piece)
            canvas.drawText(text)

    return draw


def picture(canvas):
    from PIL import Image

    canvas.drawImage(ImageReader(Image.effect_noise((60, 80), 50)), 0, 0, 600, 800)


def archive(parts):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def epub(*chapters, extra=None):
    """A book whose chapters are stored in the reverse of their reading order."""
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{n}" href="text/part%20{9 - n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in numbers
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    parts = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="urn:dc">'
        f"<metadata><dc:title>Ferries</dc:title></metadata><manifest>{items}</manifest>"
        f"<spine>{spine}</spine></package>",
    }
    for n in reversed(numbers):
        parts[f"OPS/text/part {9 - n}.xhtml"] = (
            '<?xml version="1.0" encoding="utf-8"?><html xmlns="http://www.w3.org/1999/xhtml">'
            f"<head><title/></head><body>{chapters[n]}</body></html>"
        )
    return archive(parts | (extra or {}))


def word_part(root, content):
    return (
        f'<w:{root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        f'xmlns:mc="urn:mc">{content}</w:{root}>'
    )


def docx(body, extra=None):
    return archive(
        {"word/document.xml": word_part("document", f"<w:body>{body}</w:body>"), **(extra or {})}
    )


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"

"""The folders of the Document Understanding Conferences.

`docs/d30001t/` holds a topic's articles in SGML. In `models/`, `D30001.M.100.T.A` is assessor A's
100-word summary of the topic, and `D30001.P.10.T.A.APW19981016.0240` a summary of one article.
"""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from gistful.datasets.example import Example
from gistful.datasets.files import read_text, visible
from gistful.errors import GistfulError

_TOPIC = re.compile(r"d\d+", re.IGNORECASE)
_MODEL = re.compile(r"(d\d+)\w?\.[MP]\.(\d+)\.\w+\.\w+(?:\.(.+))?", re.IGNORECASE)
_BODY = re.compile(r"<TEXT>(.*?)(?:</TEXT>|\Z)", re.DOTALL | re.IGNORECASE)
_PARAGRAPH = re.compile(r"</?P>|\n[ \t]*\n|\n(?:\t|  +)", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def is_duc(path: Path) -> bool:
    return (path / "docs").is_dir() and (path / "models").is_dir()


def read(folder: Path) -> Iterator[Example]:
    """One example for each topic, or article, and summary length that has references."""
    topics = {
        found[0].lower(): path
        for path in visible(folder / "docs")
        if path.is_dir() and (found := _TOPIC.match(path.name))
    }
    models = defaultdict(list)
    for path in visible(folder / "models"):
        if found := _MODEL.fullmatch(path.name.removesuffix(".txt")):
            models[found[1].lower(), found[3] or "", int(found[2])].append(path)
    wanted = sorted(key for key in models if key[0] in topics)
    if not wanted:
        raise GistfulError(
            f"No summary in {folder / 'models'} is for a topic in {folder / 'docs'}. "
            "Keep DUC's names, such as docs/d30001t and models/D30001.M.100.T.A."
        )
    several_sizes = len({size for _, _, size in wanted}) > 1
    for topic, article, size in wanted:
        articles = [topics[topic] / article] if article else visible(topics[topic])
        references = (_lines(read_text(path)) for path in models[topic, article, size])
        yield Example(
            (article or topics[topic].name) + (f"#{size}" if several_sizes else ""),
            tuple(filter(None, map(_article, articles))),
            tuple(filter(None, references)),
        )


def _article(path: Path) -> str:
    """The body of an article, unwrapped, with a blank line between paragraphs."""
    markup = read_text(path)
    body = "\n\n".join(_BODY.findall(markup)) or markup
    paragraphs = (" ".join(_TAG.sub(" ", part).split()) for part in _PARAGRAPH.split(body))
    return html.unescape("\n\n".join(filter(None, paragraphs)))


def _lines(text: str) -> str:
    return "\n".join(line.strip() for line in text.split("\n") if line.strip())

"""What surrounds the body in any format. Losing body text is worse than keeping furniture."""

from gistful.readers.furniture.licences import inside_gutenberg, without_licences
from gistful.readers.furniture.lists import without_dotted_lines, without_lists
from gistful.readers.furniture.marks import remove_citation_marks
from gistful.readers.passage import Passage


def without_furniture(passages: list[Passage]) -> list[Passage]:
    """The passages that are body text, less their citation marks: all, if none would be left."""
    remove_citation_marks(passages)
    body = without_licences(without_dotted_lines(without_lists(inside_gutenberg(passages))))
    return body if any(passage.kind != "heading" for passage in body) else passages

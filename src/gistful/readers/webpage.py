"""Web pages: trafilatura finds the article among the navigation, banners and comments."""

import re
import warnings

from lxml import etree, html

from gistful.document import Document
from gistful.readers import markup
from gistful.readers.furniture import without_furniture
from gistful.readers.limits import Unreadable
from gistful.readers.passage import Passage, assemble, tidy, total_length

with warnings.catch_warnings(action="ignore"):  # of SOCKS proxies, for a downloader we do not use
    import trafilatura

_AS_HTML = {"head": "h2", "item": "li", "row": "tr", "lb": "br", "hi": "span", "ref": "span"}
_SITE_NAME = re.compile(r" [|–—·»-] [^|–—·»]{1,40}$")
# A page with none of these is a saved document, and all of it is body.
_SIGNS_OF_A_SITE = etree.XPath(
    "boolean(//nav|//aside|//footer|//header|//form|//script|//article|//main|//iframe|//button"
    "|//div[@class or @id or @role]|//li/a[@href]|//td/a[@href])"
)
_PROGRAMS = etree.XPath("//script[not(@type='application/ld+json')]")
_AROUND_THE_ARTICLE = etree.XPath(
    "//aside|//footer|//dialog|//header[not(ancestor::article or ancestor::main)]|//li[a and "
    "normalize-space(a)=normalize-space()]|//body//*[not(.//article or .//main or .//h1)]"
    "[re:test(concat(@class, @id), 'comment|cookie|consent|banner|menu|nav|sidebar|footer')]",
    namespaces={"re": "http://exslt.org/regular-expressions"},
)
_LAYOUT_TABLES = etree.XPath("//table[.//td//li or .//td//dd or .//td//blockquote or .//td//h2]")
_SHORT = 400  # characters


def read(text: str) -> Document:
    root = markup.parse(text, html.HTMLParser)
    title = _title(root)
    passages = _article(root) if _SIGNS_OF_A_SITE(root) else markup.passages_of(root)
    if not passages:
        raise Unreadable(
            "has no body text. If a browser shows some, print the page to PDF and read that."
        )
    return assemble(without_furniture(passages), title)


def _title(root: markup.Element) -> str:
    """The page's main heading if its title agrees, which leaves out the site's name."""
    shared = root.xpath("string(/html/head/meta[@property='og:title']/@content)")
    title = tidy(shared or root.findtext(".//title") or "")
    headings = [tidy("".join(heading.itertext())) for heading in root.iter("h1")]
    agreeing = [heading for heading in headings if heading and title.startswith(heading)]
    return max(agreeing, key=len, default="") or _SITE_NAME.sub("", title)


def _article(root: markup.Element) -> list[Passage]:
    markup.prune(root)
    for script in _PROGRAMS(root):
        script.tag = "style"
    etree.strip_elements(root, "style", "svg", "nav", with_tail=False)
    for table in _LAYOUT_TABLES(root):  # trafilatura would drop the lists in their cells
        for part in table.xpath(". | ./tr | ./tbody | ./tbody/tr | ./tr/td | ./tbody/tr/td"):
            part.tag = "div"
    # Left in, inline code would break its sentence in two.
    etree.strip_tags(root, "code", "tt", "kbd", "samp", "var", "q")
    article = trafilatura.bare_extraction(root, include_comments=False)
    if not isinstance(article, trafilatura.settings.Document):
        return _short_article(root)
    for element in article.body.iter():
        element.tag = _AS_HTML.get(element.tag, element.tag)
    passages = markup.passages_as_they_are(article.body)
    return passages if total_length(passages) > _SHORT else _short_article(root)


def _short_article(root: markup.Element) -> list[Passage]:
    """Go by the tags: where it finds little, trafilatura gives all of a page as one line."""
    for element in _AROUND_THE_ARTICLE(root):
        element.clear(keep_tail=True)
    marked = [*root.iter("article")] or [*root.iter("main")]
    return markup.passages_of(marked[0] if len(marked) == 1 else root)

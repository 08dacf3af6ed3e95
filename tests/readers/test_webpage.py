import pytest

from gistful import GistfulError
from gistful.readers import read_bytes
from tests.readers.documents import PROSE, blocks, read_text, texts, where


def page(article):
    return f"""<!doctype html><title>New terminal | The Coast Herald</title>
    <div id="cookie-banner"><p>We use cookies to improve your experience of this site.</p></div>
    <nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
    <article><h1>New terminal</h1>{article}</article>
    <div id="comments"><p>What a waste of money that was, and I said so at the time.</p></div>
    <footer>Contact us</footer><script>track("visit")</script>"""


def test_only_the_article_is_read():
    article = (
        f'<p>{PROSE[0]}<sup class="reference"><a href="#1">[1]</a></sup></p>'
        '<h2>Costs<span class="mw-editsection">[edit]</span></h2>'
        f"<p>{PROSE[1]}</p><pre><code>total = sum(costs)</code></pre>"
        f"<p>Call <code>book()</code> for a <a href='/t'>ticket</a> today.</p><p>{PROSE[2]}</p>"
    )
    document = read_text(page(article), "news.html")
    assert texts(document) == [
        "New terminal",
        PROSE[0],
        "Costs",
        PROSE[1],
        "Call book() for a ticket today.",
        PROSE[2],
    ]
    assert (document.title, where(document, "Engineers")) == ("New terminal", "Costs")


def test_a_list_in_a_layout_table_is_read():
    items = [f"On day {day} the ferry waits at the north pier until noon." for day in (1, 2)]
    listed = "".join(f"<li><p>{item}</p></li>" for item in items)
    cell = f"<p>{PROSE[2]}</p><div><ul>{listed}</ul></div>"
    article = f"<p>{PROSE[0]}</p><p>{PROSE[1]}</p><table><tr><td></td><td>{cell}</td></tr></table>"
    assert texts(read_text(page(article), "faq.html")) == ["New terminal", *PROSE, *items]


def test_a_short_article_keeps_its_structure():
    document = read_text(page("<p>It opened today.</p><ul><li>Two piers</li></ul>"), "news.html")
    assert blocks(document) == [
        ("heading", "New terminal"),
        ("paragraph", "It opened today."),
        ("item", "Two piers"),
    ]


def test_a_saved_document_is_all_body_but_what_is_hidden():
    html = '<p>One line<br>goes on.<br><br>Another.</p><p style="display: none">No.</p>'
    html += f"<pre>{PROSE[0]}</pre>"
    assert texts(read_text(html, "saved.htm")) == ["One line goes on.", "Another.", PROSE[0]]


def test_an_old_encoding_reads_the_same():
    html = page("<p>Le café “Léa” ouvre à Noël, près de la gare.</p>")
    assert read_bytes(html.encode("cp1252"), "a.html") == read_text(html, "a.html")


def test_a_page_that_scripts_draw_is_refused():
    html = '<div id="app"></div><noscript>Enable JavaScript.</noscript><script>go()</script>'
    with pytest.raises(GistfulError, match="has no body text"):
        read_text(html, "app.html")

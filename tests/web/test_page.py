"""The page, in Chromium."""

import re

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

import gistful
from tests.web.helpers import SUBTITLES, serving, wait_until

ARABIC = (
    "BBC قالت إن المجلس وافق على بناء حاجز جديد عند مصب النهر.\n\n"
    "سيبدأ العمل في الربيع المقبل ويستمر ثلاث سنوات كاملة.\n\n"
    "رحب سكان المدينة بالقرار بعد ثلاثة فيضانات كبيرة."
)


def fill_in(page, server, text="", method="lead", sentences=None, query=""):
    page.goto(server.url)
    page.fill("#text", text)
    page.select_option("#method", method)
    if sentences:
        page.fill("#length", str(sentences))
        page.select_option("#unit", "sentences")
    page.fill("#query", query)


def submit(page, cards=1):
    page.click("#go")
    expect(page.locator(".summary[aria-busy=false]")).to_have_count(cards)


def summarize(page, server, text, **options):
    fill_in(page, server, text, **options)
    submit(page)


def drop(page, name, content):
    page.evaluate(
        """([name, content]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([content], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [name, content],
    )


def copied(page):
    page.click(".copy")
    expect(page.locator(".copy")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_the_summary_is_the_librarys_and_pointing_lights_its_passage(page, server, article):
    options = {"method": "extractive", "sentences": 2, "query": "temporary defences volunteers"}
    summarize(page, server, article, **options)
    expected = [each.text for each in gistful.summarize(article, **options).sentences]
    expect(page.locator(".sentence p")).to_have_text(expected)
    expect(page.locator("#pages mark").last).not_to_be_in_viewport()

    page.locator(".sentence p").last.hover()
    expect(page.locator("mark.lit")).to_have_text([expected[-1]])
    expect(page.locator("mark.lit")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#place")).to_have_text("paragraph 9")
    expect(page.locator("#ribbon path")).to_have_attribute("d", re.compile("^M"))
    strip, band = (page.locator(each).bounding_box() for each in ("#strip", ".band.lit"))
    share = (band["x"] - strip["x"]) / strip["width"]
    assert share == pytest.approx(article.index(expected[-1]) / len(article), abs=0.02)


def test_the_keyboard_walks_the_sentences_and_a_mark_leads_back(page, server, article):
    summarize(page, server, article, sentences=3)
    texts = page.locator(".sentence p").all_text_contents()
    page.focus("#go")
    for key, number in (("Tab", 0), ("ArrowDown", 1), ("Tab", 2), ("ArrowUp", 1)):
        page.keyboard.press(key)
        expect(page.locator("mark.lit")).to_have_text([texts[number]])
    page.locator("#pages mark").first.hover()
    expect(page.locator(".sentence.lit p")).to_have_text(texts[0])


def test_emoji_before_a_highlight_do_not_shift_it(page, server):
    sentences = [
        "The 👨‍👩‍👧 family went to 𠮷野家 on Monday.",
        "They ate 🍜🍜🍜 until nine.",
        "Then everyone walked home.",
    ]
    fill_in(page, server, f"{sentences[0]} {sentences[1]}\n\n{sentences[2]}", sentences=4)
    drop(page, "more.txt", "A second 🎉 file starts here. It ends 🎉 there.")
    submit(page)
    expect(page.locator("#pages mark")).to_have_count(4)
    marked = page.locator("#pages mark").all_text_contents()
    assert marked == page.locator(".sentence p").all_text_contents()
    assert "A second 🎉 file starts here." in marked
    assert sentences[1] in marked


def test_a_dropped_transcript_is_cited_by_time_and_copied_with_references(page, server):
    fill_in(page, server, method="extractive", sentences=1, query="ferry")
    drop(page, "meeting.vtt", SUBTITLES)
    submit(page)
    page.hover(".sentence p")
    expect(page.locator("#place")).to_have_text("00:01:05")
    said = "The ferry will stop for nine weeks while the ramp is repaired."
    assert copied(page) == f"Engineer: {said}[^1]\n\n[^1]: meeting.vtt, 00:01:05: “{said}”\n"


def test_markup_stays_text_on_the_page_and_in_markdown(page, server):
    markup = "<img src=x onerror=alert(1)> is *not* a [link](x) &amp; <b>stays</b> text."
    name = "<i>name.txt"
    fill_in(page, server, markup, sentences=1, query="<u>unheard</u>")
    drop(page, name, "A second document follows it. That one is dull.")
    submit(page)
    expect(page.locator(".sentence p")).to_have_text(markup)
    expect(page.locator("#pages mark")).to_have_text(markup)
    expect(page.locator(".document-name").last).to_have_text(name)
    expect(page.locator("#reading :is(img, b, u, a), #files i")).to_have_count(0)
    (prose,) = MarkdownIt().parseInline(copied(page).partition("[^1]")[0])
    assert [(token.type, token.content) for token in prose.children] == [("text", markup)]


def test_two_methods_stand_side_by_side_and_may_share_a_passage(page, server, article):
    fill_in(page, server, article, sentences=12)
    page.check("[value=compare]")
    page.select_option("#rival", "textrank")
    submit(page, cards=2)
    expect(page.locator(".method")).to_have_text(["lead", "textrank"])
    left, right = (card.bounding_box() for card in page.locator(".summary").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    expect(page.locator("#strip .lane")).to_have_count(2)
    assert page.locator("mark.first.second").count() >= 1
    assert " ".join(page.locator(".block").all_text_contents()).split() == article.split()


def test_someone_elses_summary_is_checked(page, server, article):
    fill_in(page, server, article)
    page.check("[value=check]")
    page.click("#go")
    expect(page.locator("#problem")).to_contain_text("Paste the summary")
    page.fill("#claims", "Insurers have welcomed the vote. The barrier will stretch 950 metres.")
    submit(page)
    expect(page.locator(".facts")).to_have_text("1 of 2 sentences supported")
    page.hover(".sentence.unsupported p")
    expect(page.locator("mark.lit").first).to_contain_text("210 metres")
    assert "*(not supported)*" in copied(page)


def test_the_download_shows_as_progress_and_sentences_arrive_one_by_one(page, held, model):
    model.may_load.clear()
    page.goto(held.url)
    page.click("#example")
    expect(page.locator(".progress p")).to_have_text(re.compile("Downloading .*: 40%"))
    assert page.locator("progress").evaluate("bar => bar.position") == 0.4
    model.may_load.set()
    expect(page.locator(".sentence")).to_have_count(1)
    expect(page.locator("#pages mark")).to_have_count(1)
    expect(page.locator("progress")).to_be_hidden()
    model.may_write.set()
    expect(page.locator(".method")).to_have_text("abstractive")
    assert page.locator(".sentence").count() > 1


def test_stopping_stops_the_server(page, held, model, article):
    fill_in(page, held, article, method="auto")
    page.click("#go")
    expect(page.locator(".sentence")).to_have_count(1)
    page.click(".stop")
    expect(page.locator(".facts")).to_have_text("Stopped")
    wait_until(lambda: not model.batches[0][0].wanted())


def test_a_book_is_laid_out_only_where_it_is_read(page, server, article):
    needle = "The lighthouse keeper finally retired in 1974."
    book = "\n\n".join([article] * 300 + [needle] + [article] * 100)
    fill_in(page, server, method="extractive", sentences=1, query="lighthouse keeper")
    page.evaluate("text => navigator.clipboard.writeText(text)", book)
    page.press("#text", "ControlOrMeta+v")
    expect(page.locator("#files bdi")).to_have_text("Pasted text.txt")
    expect(page.locator("#text")).to_be_empty()
    submit(page)
    page.focus(".sentence")
    expect(page.locator("mark.lit")).to_have_text(needle)
    expect(page.locator("mark.lit")).to_be_in_viewport(ratio=0.99)
    laid_out = """() => [...document.querySelectorAll(".block")]
        .filter((block) => block.checkVisibility({contentVisibilityAuto: true})).length"""
    assert page.locator(".block").count() > 3000
    assert page.evaluate(laid_out) < 200

    strip = page.locator("#strip").bounding_box()
    page.mouse.click(strip["x"] + strip["width"] / 4, strip["y"] + 5)
    page.wait_for_function(
        "x => Math.abs(document.querySelector('.window').getBoundingClientRect().x - x) < 5",
        arg=strip["x"] + strip["width"] / 4,
    )


def test_right_to_left_text_runs_from_the_right_even_after_a_latin_name(page, server):
    summarize(page, server, ARABIC, sentences=1)
    for part in (".sentence", ".block"):
        expect(page.locator(part).first).to_have_css("direction", "rtl")
    expect(page.locator("#pages")).to_have_attribute("lang", "ar")
    strip, band = (page.locator(each).bounding_box() for each in ("#strip", ".band"))
    assert band["x"] + band["width"] == pytest.approx(strip["x"] + strip["width"], abs=1)


def test_on_a_dark_phone_a_tap_shows_the_passage_beneath_its_sentence(page, server, article):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    summarize(page, server, article, method="extractive", sentences=2, query="wading birds")
    page.locator(".sentence p").last.tap()
    expect(page.locator("mark.lit")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".sentence.lit")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 20, 18)")
    page.tap("#toggle-options")
    expect(page.locator("#query")).to_be_visible()


def test_problems_are_said_in_place_and_can_be_put_right(page, server):
    fill_in(page, server, "http://127.0.0.1:1/story")
    page.click("#go")
    expect(page.locator("#problem")).to_contain_text("opens no addresses")
    page.fill("#text", "Hello there.")
    drop(page, "report.pdf", "not a PDF")
    page.click("#go")
    expect(page.locator("#problem")).to_contain_text("report.pdf")
    page.get_by_label("Remove report.pdf").click()
    submit(page)
    expect(page.locator(".sentence p")).to_have_text("Hello there.")
    expect(page.locator("#problem")).to_be_hidden()


def test_the_page_asks_for_the_token_until_it_is_right(page):
    with serving(token="open-sesame", methods=("lead",)) as locked:
        page.goto(locked.url)
        for token in ("wrong", "open-sesame"):
            expect(page.locator("#token")).to_have_value("")
            page.fill("#token", token)
            page.keyboard.press("Enter")
        page.click("#example")
        expect(page.locator(".sentence").first).to_contain_text("Sleeper trains")

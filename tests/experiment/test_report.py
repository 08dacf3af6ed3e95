import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from gistful.datasets import load
from gistful.experiment.analysis import Analysis
from gistful.experiment.evaluation import evaluate
from gistful.experiment.report import Section, write_report
from gistful.metrics.grid import Grid
from tests.experiment.helpers import write_rows

MARKUP = "</p><script>document.title='ran'</script><img src=x> {{ 1 + 1 }}"
SYSTEM = "<b>$x^$</b> 模型"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    rows = [
        {"id": row.id, "document": row.documents[0], "references": row.references}
        | {"outputs": {SYSTEM: "Nothing alike." if row.id == "bees" else row.references[0]}}
        for row in load("sample", 7)
    ]
    rows.append(
        {"id": MARKUP, "document": MARKUP, "references": [MARKUP], "outputs": {SYSTEM: MARKUP}}
    )
    run = evaluate(write_rows(folder / "data.jsonl", rows), ["lead"], store=False)
    extra = Section("Added", MARKUP, [Grid(["Name"], [[MARKUP]])])
    write_report(folder / "report.html", Analysis(run), [extra])
    return folder / "report.html"


@pytest.fixture(scope="module")
def page(report):
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs Chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(300_000)
        page.events = []
        page.on("request", lambda request: page.events.append(request.url))
        page.on("console", lambda message: page.events.append(message.text))
        page.goto(report.as_uri())
        yield page


def test_it_loads_nothing_else_and_the_datas_markup_stays_text(page, report):
    assert page.events == [report.as_uri()]
    assert page.locator("script, img").count() == 0
    assert page.locator(".reference p").first.inner_text() == MARKUP
    assert page.locator("section", has_text="Added").locator("td").inner_text() == MARKUP


def test_it_has_the_four_plots_with_the_systems_names(page):
    assert page.locator("figure svg").count() == 4
    assert page.locator("figure", has_text=SYSTEM).count() == 3  # supplied outputs have no time
    assert page.locator("figure", has_text="references").count() == 2


def test_examples_run_from_the_best_to_the_worst(page):
    def first_row(title):
        return page.locator("section", has_text=title).locator("h3").first.inner_text()

    assert first_row("Best examples") == f"Row {MARKUP}"
    assert first_row("Worst examples") == "Row bees"


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_one_row_that_failed_and_has_no_document_still_makes_a_page(tmp_path):
    data = write_rows(tmp_path / "data.jsonl", [{"references": ["a"], "outputs": {"mine": ""}}])
    write_report(tmp_path / "report.html", Analysis(evaluate(data, store=False)))
    assert "The output is empty." in (tmp_path / "report.html").read_text()

"""Study links on a real server, and the page in Chromium. Every vote here is synthetic."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.experiment.study.helpers import make_run, stored_study, stored_votes
from tests.web.helpers import serving

TOKEN = "the-operators-own-long-token"
MARKUP = "<img src=x onerror=alert(1)> 😀 on day {row}.\n\nارتفع النهر في الليل."


@pytest.fixture
def store(tmp_path):
    return str(tmp_path / "runs.db")


def test_a_link_opens_its_study_and_nothing_else(store):
    (key,) = stored_study(store, make_run())
    with serving(store=store, token=TOKEN, methods=("lead",)) as server:
        assert server.client.get(f"/study/{key}").status_code == 200
        bearer = {"Authorization": f"Bearer {key}"}
        assert server.client.get("/methods", headers=bearer).status_code == 401
        for path in ("", "0" * 32, f"{key[:-1]}/view", "%00/view", f"{key}/results", "last/view"):
            assert server.client.get(f"/study/{path}").status_code == 404


def test_serving_makes_no_store(store, tmp_path):
    with serving(store=store, methods=("lead",)) as server:
        assert server.client.get(f"/study/{'0' * 32}/view").status_code == 404
    assert not list(tmp_path.iterdir())


def test_nothing_sent_names_a_system(store):
    run = make_run(rows=3, systems=3)
    (shared,) = stored_study(store, run)
    with serving(store=store, methods=("lead",)) as server:
        sent = [server.client.get(f"/study/{shared}{path}") for path in ("", "/view")]
        sent.append(server.client.post(f"/study/{shared}/readers"))
        own = f"/study/{sent[-1].json()['key']}"
        sent.append(server.client.get(f"{own}/view"))
        sent += [server.client.post(f"{own}/votes/{turn}/first") for turn in range(3)]
    assert set(sent[3].json()) == {
        *("state", "question", "done", "total", "documents", "query", "summaries")
    }
    assert sent[-1].json()["state"] == "finished"
    everything = "".join(f"{response.headers}{response.text}" for response in sent)
    for secret in ("sys-", "row-", run.id, "rivers", "reference", "ROUGE"):
        assert secret not in everything


def test_votes_count_once_and_survive_a_restart(store):
    (key,) = stored_study(store, make_run(), readers=1)
    votes = f"/study/{key}/votes"
    with serving(store=store, methods=("lead",)) as server, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(server.client.post, [f"{votes}/0/tie"] * 8))
        assert {answer.json()["done"] for answer in answers} == {1}
        refused = [server.client.post(f"{votes}/{bad}") for bad in ("2/tie", "-1/tie", "1/both")]
        assert [answer.status_code for answer in refused] == [409, 422, 422]
    with serving(store=store, methods=("lead",)) as server:
        assert server.client.post(f"{votes}/0/first").json() == answers[0].json()
    assert [vote.choice for vote in stored_votes(store)] == ["tie"]


def test_a_reader_goes_through_the_page(store, page):
    (key,) = stored_study(store, make_run(rows=3, document=MARKUP))
    with serving(store=store, token=TOKEN, methods=("lead",)) as server:
        page.goto(f"{server.url}/study/{key}")
        page.get_by_role("button", name="Start").click()
        expect(page.locator("#article")).to_contain_text("<img src=x onerror=alert(1)> 😀")
        expect(page.locator("#article p").last).to_have_css("direction", "rtl")
        expect(page.get_by_role("button", name="Next")).to_be_disabled()
        page.get_by_text("The river rose.").click()
        page.get_by_role("button", name="Next").dblclick()
        expect(page.locator("#count")).to_have_text("2 of 3")

        page.reload()
        expect(page.locator("#count")).to_have_text("2 of 3")
        page.keyboard.press("3")
        page.keyboard.press("Enter")
        expect(page.locator("#count")).to_have_text("3 of 3")

        page.set_viewport_size({"width": 360, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_text("The river fell.").tap()
        page.context.set_offline(True)
        page.get_by_role("button", name="Finish").tap()
        expect(page.get_by_role("alert")).to_contain_text("did not answer")
        page.context.set_offline(False)
        page.get_by_role("button", name="Finish").tap()
        expect(page.get_by_text("Thank you")).to_be_visible()

        page.goto(f"{server.url}/study/{key[:-3]}")
        expect(page.get_by_role("alert")).to_contain_text("opens no study")
    assert [(vote.reader, vote.winner) for vote in stored_votes(store)] == [
        (0, 0),
        (0, None),
        (0, 1),
    ]

import json
import logging
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

import gistful
from gistful.models.hub import HEADLINE_MODEL, SUMMARY_MODEL
from gistful.summarizer import METHODS
from tests.web.helpers import SUBTITLES, serving, wait_until

JSON = {"Content-Type": "application/json"}


def events_of(response):
    return (json.loads(line) for line in response.iter_lines())


@pytest.mark.parametrize("method", [name for name in METHODS if not METHODS[name].model])
def test_each_extractive_method_gives_the_librarys_summary(server, article, method):
    expected = gistful.summarize(article, method).to_dict()
    assert server.summarize(text=article, method=method).json() == expected


@pytest.mark.parametrize(
    "options",
    [
        {"words": 30},
        {"sentences": 1},
        {"characters": 40},
        {"ratio": 0.5},
        {"query": "fishing boats", "language": "en"},
    ],
)
def test_options_mean_the_same_in_json_a_form_and_the_library(server, article, options):
    options = {"method": "extractive", **options}
    expected = gistful.summarize(article, **options).to_dict()
    assert server.summarize(text=article, **options).json() == expected
    form = {name: (None, str(value)) for name, value in {"text": article, **options}.items()}
    assert server.client.post("/summarize", files={"beams": (None, ""), **form}).json() == expected


def test_the_real_model_gives_the_librarys_summary(server, article):
    summary = server.summarize(text=article).json()
    assert summary["method"] == "abstractive"
    assert summary == gistful.summarize(article).to_dict()


def test_a_list_of_texts_is_one_summary_and_blanks_keep_their_numbers(server, article):
    summary = server.summarize(text=["", article], method="lead").json()
    assert summary == gistful.summarize(["", article], "lead").to_dict()
    assert summary["sentences"][0]["sources"][0]["document"] == 1


def test_uploads_and_the_documents_read_from_them_give_the_librarys_summary(
    server, article, tmp_path
):
    contents = {"vote.txt": article.encode("utf-16"), "réunion.vtt": SUBTITLES.encode()}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    options = {"method": "extractive", "query": "ferry"}
    expected = gistful.summarize([tmp_path / name for name in contents], **options).to_dict()
    assert "00:01:05" in json.dumps(expected)

    files = [("file", file) for file in contents.items()]
    assert server.client.post("/summarize", files=files, data=options).json() == expected
    documents = server.client.post("/read", files=files).json()["documents"]
    assert server.summarize(documents=documents, **options).json() == expected


def test_check_gives_the_librarys_findings(server, article):
    claim = "Insurers have welcomed the vote. The barrier will stretch 950 metres."
    checked = server.client.post("/check", json={"text": article, "summary": claim}).json()
    assert checked == gistful.check(article, claim).to_dict()
    assert [sentence["support"] >= 0.5 for sentence in checked["sentences"]] == [True, False]

    files = {"file": ("a.txt", article), "summary": ("b.txt", claim.encode("utf-8-sig"))}
    assert server.client.post("/check", files=files).json()["text"] == claim


def test_json_may_have_a_byte_order_mark_and_a_point_in_a_whole_number(server):
    body = '{"text": "Hello there. Goodbye now.", "method": "lead", "sentences": 1.0}'
    response = server.client.post("/summarize", content=body.encode("utf-8-sig"), headers=JSON)
    assert response.json()["text"] == "Hello there."


def document(**fields):
    return json.dumps({"method": "lead", "documents": [{"text": "Hello there.", **fields}]})


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ("", 400, "JSON"),
        ('{"text": "Hello', 400, "JSON"),
        (b'{"text": "\xe4"}', 400, "UTF-8"),
        ('{"text": "\\ud83d"}', 400, "JSON"),
        pytest.param("[" * 100_000, 400, "JSON", id="deep"),
        ('["Hello."]', 422, "object"),
        ("{}", 422, "nothing to read"),
        ('{"text": " "}', 422, "blank"),
        ('{"text": [1]}', 422, "string"),
        ('{"text": "Hello.", "words": "ten"}', 422, "words"),
        ('{"text": "Hello.", "words": true}', 422, "words"),
        ('{"text": "Hello.", "words": 2.5}', 422, "words"),
        ('{"text": "Hello.", "words": 0}', 422, "words"),
        ('{"text": "Hello.", "ratio": NaN}', 422, "ratio"),
        ('{"text": "Hello.", "words": 5, "sentences": 1}', 422, "one length"),
        ('{"text": "Hello.", "beams": 100000}', 422, "beams"),
        ('{"text": "Hello.", "method": "best\\nof all"}', 422, "textrank"),
        ('{"text": "Hello.", "wrods": 5}', 422, "no field 'wrods'"),
        ('{"text": "Hello.", "threads": 64}', 422, "operator"),
        ('{"text": " ", "stream": true}', 422, "blank"),
        (document(blocks=[{"start": 0, "end": 99}]), 422, "within its text"),
        (document(blocks=[{"start": 0, "end": 5}] * 2), 422, "in order"),
        (document(places=[[5, "b"], [0, "a"]]), 422, "in order"),
        pytest.param(document(places=[[0, "a" * 5000]]), 422, "under", id="long place"),
        (document(language="../en"), 422, "language"),
    ],
)
def test_a_bad_request_gets_one_line(server, body, status, says):
    response = server.client.post("/summarize", content=body, headers=JSON)
    assert response.status_code == status
    assert says in response.json()["detail"]
    assert "\n" not in response.json()["detail"]


def test_a_bad_form_or_file_gets_one_line(server):
    post = server.client.post
    assert post("/summarize", data={"text": "Hello."}).status_code == 415
    broken = {"Content-Type": "multipart/form-data; boundary=b"}
    assert post("/summarize", content=b"Hello.", headers=broken).status_code == 400
    response = post("/summarize", files={"file": ("report.pdf", b"not a PDF")})
    assert response.status_code == 422
    assert response.json()["detail"].startswith("report.pdf ")


def test_a_files_name_or_a_wrong_route_gets_advice(server):
    named = server.client.post("/summarize", files={"file": (None, "report.pdf")})
    assert "file=@NAME" in named.json()["detail"]
    for path, status in ("/summarize", 405), ("/docs", 404):
        answer = server.client.get(path)
        assert answer.status_code == status
        assert "/openapi.json" in answer.json()["detail"]


def test_a_request_cannot_open_a_path_or_an_address(server, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("The key is under the geranium.")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        answers = []
        for target in (str(private), private.as_uri(), url):
            for fields in (
                {"text": target},
                {"text": [target]},
                {"documents": [{"text": "Hello.", "name": target}]},
            ):
                answers.append(server.summarize(method="lead", **fields))
                answers.append(server.client.post("/read", json=fields))
                answers.append(server.client.post("/check", json={"summary": target, **fields}))
            answers.append(server.client.post("/read", files={"file": (target, b"Hello.")}))
            for name in ("path", "url", "file", "endpoint", "model"):
                assert server.summarize(text="Hello.", **{name: target}).status_code == 422
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert not [answer for answer in answers if "geranium" in answer.text]


def test_a_recording_loads_no_model_unless_the_operator_allows_it(server):
    response = server.client.post("/read", files={"file": ("a.txt", b"RIFF\0\0\0\0WAVEfmt ")})
    assert response.status_code == 422
    assert "--audio" in response.json()["detail"]


def test_only_the_operators_models_are_loaded_and_each_once(model, article):
    model.release()
    with serving(models=("first", "second")) as server:
        assert model.loaded == ["first", "second"]
        assert server.summarize(text=article).json()["model"] == "first"
        assert server.summarize(text=article, model="second", words=30).json()["model"] == "second"
        assert server.summarize(text=article, method="lead").json()["model"] is None
        refused = server.summarize(text=article, model=SUMMARY_MODEL)
        assert (refused.status_code, "first, second" in refused.text) == (422, True)
        assert model.loaded == ["first", "second"]
        assert server.summarize(text=article, method="headline").json()["model"] == "first"


def test_methods_lists_what_a_request_may_name(server):
    listed = server.client.get("/methods").json()
    models = {method["name"]: method["models"] for method in listed["methods"]}
    assert (listed["default"], list(models)) == ("auto", list(METHODS))
    assert (models["headline"], models["lead"]) == ([HEADLINE_MODEL], [])


def test_the_operator_can_narrow_the_methods(article):
    with serving(methods=("textrank", "lead")) as server:
        assert server.summarize(text=article).json()["method"] == "textrank"
        assert server.summarize(text=article, method="auto").status_code == 422


def test_a_stream_gives_progress_then_each_sentence_as_it_is_written(held, model, article):
    model.may_load.clear()
    with held.client.stream("POST", "/summarize", json={"text": article, "stream": True}) as answer:
        events = events_of(answer)
        task = f"Downloading {SUMMARY_MODEL}"
        assert next(events) == {"event": "progress", "task": task, "done": 400, "total": 1000}
        # The download holds up no call that needs no model.
        assert held.summarize(text=article, method="lead").status_code == 200
        model.may_load.set()
        first = next(events)  # while the model is still held
        model.may_write.set()
        *others, last = events
    assert others
    assert [event["sentence"] for event in (first, *others)] == last["summary"]["sentences"]
    assert last["summary"] == held.summarize(text=article).json()


def test_a_stream_that_fails_ends_with_the_reason(held, model, article):
    model.failure = gistful.GistfulError("The model is unwell.")
    model.release()
    *_, last = events_of(held.summarize(text=article, stream=True))
    assert last == {"event": "error", "detail": "The model is unwell."}


def test_requests_that_wait_together_share_a_batch_and_get_their_own_answers(held, model, article):
    texts = [article.replace("Saltmere", f"Port{letter}") for letter in "abcde"]
    with ThreadPoolExecutor(5) as clients:
        answers = [clients.submit(held.summarize, text=texts[0])]
        wait_until(lambda: model.batches)
        answers += [clients.submit(held.summarize, text=text) for text in texts[1:]]
        wait_until(lambda: held.requests() == 5)
        held.summarize(text="This passes through, behind the others.")
        model.release()
    assert [len(batch) for batch in model.batches] == [1, 4]
    assert model.loaded == [SUMMARY_MODEL]
    for letter, answer in zip("abcde", answers, strict=True):
        assert f"Port{letter}" in answer.result().json()["text"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_client_that_leaves_stops_its_work(held, model, article, stream):
    with held.start_request(text=article, stream=stream):
        wait_until(lambda: model.batches)
        with held.start_request(text=article, stream=stream):
            wait_until(lambda: held.requests() == 2)
        wait_until(lambda: held.requests() == 1)
        (running,) = model.batches[0]
        assert running.wanted()
    wait_until(lambda: held.requests() == 0)
    assert not running.wanted()
    model.release()
    assert held.summarize(text=article).status_code == 200
    assert [len(batch) for batch in model.batches] == [1, 1]  # the one that waited never ran


def test_a_shutdown_finishes_what_it_accepted(held, model, article):
    with ThreadPoolExecutor(2) as clients:
        answers = [clients.submit(held.summarize, text=article) for _ in range(2)]
        wait_until(lambda: held.requests() == 2)
        held.server.stop()
        wait_until(lambda: not held.server.servers[0].is_serving())
        model.release()
    assert [answer.result().json()["method"] for answer in answers] == ["abstractive"] * 2


def test_a_fault_of_ours_is_logged_without_the_text_and_ends_nothing(held, model, article, caplog):
    caplog.set_level(logging.DEBUG)
    model.failure = ValueError(article)
    model.release()
    response = held.summarize(text=article)
    assert response.status_code == 500
    assert "ValueError" in caplog.text
    assert "Saltmere" not in caplog.text + response.text
    model.failure = None
    assert held.summarize(text=article).status_code == 200

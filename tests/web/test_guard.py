import pytest

from gistful import GistfulError
from gistful.web.settings import Settings
from tests.web.helpers import serving

TOKEN = "correct-horse"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def locked():
    with serving(
        token=TOKEN, allowed_hosts=("Gist.test", "port.test:8443"), methods=("lead",)
    ) as running:
        yield running


def test_the_default_address_is_loopback(server):
    assert server.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "gist.test", "127.0.0.1.test"])
def test_any_other_address_needs_a_token(host):
    for token in (None, ""):
        with pytest.raises(GistfulError, match="GISTFUL_TOKEN"):
            Settings(host=host, token=token)
    assert Settings(host=host, token=TOKEN).host == host


def test_a_name_for_a_proxy_needs_a_token_too():
    with pytest.raises(GistfulError, match="GISTFUL_TOKEN"):
        Settings(allowed_hosts=("gist.test",))


def test_a_token_that_no_header_can_carry_is_refused():
    with pytest.raises(GistfulError, match="ASCII"):
        Settings(token="pässword")


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9000", "127.0.0.1:1", "[::1]:8000"])
def test_this_machines_names_are_answered(server, host):
    assert server.client.get("/health", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/health", "/static/page.js", "/study/abc", "/methods"])
@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test", "localhost:80@other.test", "[::1", "[::2]", ""]
)
def test_a_foreign_host_is_refused(server, host, path):
    response = server.client.get(path, headers={"Host": host})
    assert response.status_code == 403
    assert "--allow-host" in response.json()["detail"]


@pytest.mark.parametrize(
    "origin", ["https://other.test", "null", "", "http://127.0.0.1:1", "http://127.0.0.1"]
)
def test_a_foreign_origin_is_refused(server, origin, article):
    response = server.client.post(
        "/read", files={"file": ("a.txt", article)}, headers={"Origin": origin}
    )
    assert response.status_code == 403
    assert "access-control-allow-origin" not in response.headers


def test_our_own_origin_is_answered(server):
    assert server.client.get("/methods", headers={"Origin": server.url}).status_code == 200


def test_an_allowed_name_works_whether_or_not_a_proxy_keeps_it(locked):
    for name in ("gist.test", "port.test:8443"):
        for host in (name, "127.0.0.1:8000"):
            headers = {"Host": host, "Origin": f"https://{name}", **BEARER}
            assert locked.client.get("/methods", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "credentials", [b"", b"Bearer", b"Bearer wrong", b"Basic correct-horse", b"Bearer \xe4"]
)
def test_work_needs_the_token(locked, credentials):
    headers = {"Authorization": credentials}
    responses = [locked.client.get(path, headers=headers) for path in ("/methods", "/openapi.json")]
    responses += [
        locked.client.post(path, json={"text": "Hello."}, headers=headers)
        for path in ("/summarize", "/check", "/read")
    ]
    assert {response.status_code for response in responses} == {401}
    assert responses[0].headers["www-authenticate"] == "Bearer"


def test_the_token_opens_the_service(locked):
    response = locked.client.post("/summarize", json={"text": "Hello there."}, headers=BEARER)
    assert response.json()["text"] == "Hello there."


def test_the_empty_page_health_and_study_links_need_no_token(locked):
    for path in ("/", "/static/base.css", "/health"):
        assert locked.client.get(path).status_code == 200
    assert locked.client.get("/study/no-such-study").status_code == 404


@pytest.mark.parametrize(
    "path", ["/study/%2e%2e/methods", "/static/%2e%2e/methods", "/static/%2e%2e/app.py"]
)
def test_a_public_path_leads_nowhere_else(locked, path):
    assert locked.client.get(path).status_code == 404


def test_every_answer_forbids_foreign_scripts_frames_and_caching(locked):
    for path in ("/", "/methods", "/static/missing"):
        headers = locked.client.get(path).headers
        assert "default-src 'self'" in headers["content-security-policy"]
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"
        assert headers["cache-control"] == "no-store"


def test_the_pages_that_load_from_a_cdn_are_off(server):
    assert {server.client.get(path).status_code for path in ("/docs", "/redoc")} == {404}

import pytest


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in (
        "GISTFUL_API_KEY",
        "GISTFUL_ENDPOINT_TIMEOUT",
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
    ):
        monkeypatch.delenv(name, raising=False)

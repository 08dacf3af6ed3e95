"""Schemathesis writes requests from the service's own description, and checks the answers."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings, strategies
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.web.helpers import PATIENCE, serving

BEARER = {"Authorization": "Bearer open-sesame"}
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def api():
    with serving(methods=("extractive", "textrank", "lead"), token="open-sesame") as server:
        yield schemathesis.openapi.from_url(f"{server.url}/openapi.json", headers=BEARER)


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@pytest.mark.parametrize("path", ["/summarize", "/check", "/read"])
@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(data=strategies.data())
def test_every_answer_is_as_described(api, path, mode, data):
    case = data.draw(api[path]["POST"].as_strategy(generation_mode=mode, headers=BEARER))
    case.call_and_validate(headers=BEARER, checks=CHECKS, timeout=PATIENCE)


@pytest.mark.parametrize("path", ["/methods", "/health"])
def test_the_listings_are_as_described(api, path):
    api[path]["GET"].Case().call_and_validate(headers=BEARER, checks=CHECKS, timeout=PATIENCE)


def test_the_description_is_valid_and_names_the_token(api):
    api.validate()
    paths = api.raw_schema["paths"]
    assert set(paths) == {"/summarize", "/check", "/read", "/methods", "/health"}
    assert paths["/summarize"]["post"]["security"] == [{"token": []}]
    assert paths["/health"]["get"]["security"] == []

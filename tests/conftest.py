import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests start.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def article():
    return (Path(__file__).parent.parent / "examples" / "article.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session", autouse=True)
def own_store(tmp_path_factory):
    """Keep test runs out of the user's store."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GISTFUL_STORE", str(tmp_path_factory.mktemp("store") / "runs.db"))
        yield

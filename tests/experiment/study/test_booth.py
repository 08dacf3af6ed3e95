from concurrent.futures import ThreadPoolExecutor

import pytest

from gistful.experiment.store import Store
from gistful.experiment.study.booth import Booth, OutOfTurnError
from tests.experiment.helpers import postgres_server
from tests.experiment.study.helpers import make_run, stored_study, stored_votes


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / "runs.db"
    else:
        with postgres_server() as url:
            yield url


def test_readers_who_join_and_vote_at_once_count_once_each(address):
    (shared,) = stored_study(address, make_run())
    with Store(address) as store, ThreadPoolExecutor(6) as pool:
        booth = Booth(store)
        keys = list(pool.map(booth.join, [shared] * 6))
        list(pool.map(lambda key: booth.vote(key, 0, "first"), sorted(keys * 3)))
        assert booth.join(keys[0]) == keys[0]
        with pytest.raises(OutOfTurnError):
            booth.vote(shared, 0, "first")
    assert [vote.reader for vote in stored_votes(address)] == list(range(6))


def test_a_flat_article_is_shown_whole_in_paragraphs(tmp_path):
    article = " ".join(f"The gauge at bridge {number} was read at noon." for number in range(40))
    (key,) = stored_study(tmp_path / "runs.db", make_run(document=article), readers=1)
    with Store(tmp_path / "runs.db") as store:
        (paragraphs,) = Booth(store).view(key).documents
    assert (len(paragraphs), " ".join(paragraphs)) == (10, article)

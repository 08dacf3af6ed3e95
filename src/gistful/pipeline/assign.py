"""Setting up the work that a job has for its model."""

import math
from functools import cache, partial

from gistful.extract.ranker import Ranker
from gistful.pipeline import headline, plan
from gistful.pipeline.job import Job
from gistful.pipeline.loading import Model
from gistful.pipeline.options import Options
from gistful.pipeline.policy import Policy
from gistful.pipeline.rewriting import Rewriting, words_in

_ON_A_QUERY = 4  # with no length set, a query is taken to concern one part in so many of the text


def assign(
    job: Job, options: Options, model: Model | None, ranker: Ranker, query: str | None
) -> None:
    """Choose what the model reads, and who hears what it writes."""
    source, is_headline = job.source, options.is_headline
    usual = (model and model.words) or (headline.USUAL_WORDS if is_headline else None)
    size = int(source.words.sum())
    # A model that writes so many words on average often writes more, so the ceiling is higher.
    length = options.length(
        size // _ON_A_QUERY if query else size, usual and math.ceil(1.5 * usual)
    )
    if not (model and model.rewriter):
        headline.trim(job, (model and model.ranker) or ranker, query, length)
        return

    rewriter = model.rewriter
    if not options.select:
        passes = plan.plan_whole(source, rewriter)
    elif is_headline or (model.words and model.words <= headline.MOST_WORDS and not options.raw):
        passes = plan.plan_one(source, ranker, query, headline.CONTEXT_WORDS, rewriter)
    elif model.words:  # a trained network reads as much as it did in training
        passes = plan.plan_one(source, ranker, query, rewriter.window, rewriter)
    else:
        words = min(words_in(length), size)
        passes = plan.plan(source, ranker, query, words, rewriter)

    asked = options.query if model.words else query  # a network may know what matching does not
    is_news_model = not (options.raw or options.endpoint or model.words)
    is_story = len(passes) == 1 and not query and not any(source.speakers)
    policy = Policy(
        raw=options.raw,
        strict=is_news_model and not is_story,
        terse=bool(model.words),
        brief=is_news_model and is_story and not length.explicit,
    )
    if is_headline:
        job.work = headline.Headline(job, rewriter, passes[0], length, ranker, asked, policy)
    else:
        rank = cache(partial(ranker, source, query, length))
        job.work = Rewriting(job, rewriter, passes, length, rank, asked, policy)

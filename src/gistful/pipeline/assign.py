"""Setting up the work that a job has for its model."""

import math
from functools import cache, partial

from gistful.extract.ranker import Ranker
from gistful.pipeline import headline, plan
from gistful.pipeline.job import Job
from gistful.pipeline.loading import Model
from gistful.pipeline.options import Options
from gistful.pipeline.rewriting import Rewriting, words_in


def assign(
    job: Job, options: Options, model: Model | None, ranker: Ranker, query: str | None
) -> None:
    """Choose what the model reads, and who hears what it writes."""
    source, is_headline = job.source, options.is_headline
    usual = (model and model.words) or (headline.USUAL_WORDS if is_headline else None)
    # A model that writes so many words on average often writes more, so the ceiling is higher.
    length = options.length(int(source.words.sum()), usual and math.ceil(1.5 * usual))
    if not (model and model.rewriter):
        headline.trim(job, (model and model.ranker) or ranker, query, length)
        return

    rewriter = model.rewriter
    if not options.select:
        passes = plan.plan_whole(source, rewriter)
    elif model.words:  # a trained network reads as much as it did in training
        passes = plan.plan_one(source, ranker, query, rewriter.window, rewriter)
    elif is_headline:
        passes = plan.plan_one(source, ranker, query, headline.CONTEXT_WORDS, rewriter)
    else:
        words = min(words_in(length), int(source.words.sum()))
        passes = plan.plan(source, ranker, query, words, rewriter)

    asked = options.query if model.words else query  # a network may know what matching does not
    if is_headline:
        job.work = headline.Headline(job, rewriter, passes[0], length, ranker, asked, options.raw)
    else:
        rank = cache(partial(ranker, source, query, length))
        job.work = Rewriting(job, rewriter, passes, length, rank, asked, options.raw)

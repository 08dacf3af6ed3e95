"""Aligning and scoring a summary that somebody else wrote."""

from gistful.document import Document
from gistful.errors import GistfulError
from gistful.pipeline.job import Job
from gistful.summary import Sentence, Summary
from gistful.text import Source
from gistful.verify import Verifier

_MAX_CHARACTERS = 1_000_000


def check_summary(source: Source, summary: str) -> Summary:
    if not isinstance(summary, str):
        raise GistfulError(f"The summary to check must be text, not {type(summary).__name__}.")
    if len(summary) > _MAX_CHARACTERS:
        raise GistfulError(
            f"The summary is over {_MAX_CHARACTERS:,} characters. Check it in parts."
        )
    claims = Source([Document(summary)], source.language)
    if not len(claims):
        raise GistfulError("There is no summary to check: it is blank.")
    job, verifier = Job(source, None), Verifier(source)
    job.method, job.text = "check", summary
    for number, text in enumerate(claims.texts, 1):
        finding = verifier.check(text)
        job.add(Sentence(text, finding.support, list(map(source.span, finding.evidence))))
        if finding.unknown:
            unknown = ", ".join(finding.unknown)
            job.notices.append(f"Sentence {number}: not in the source: {unknown}.")
    return job.result()

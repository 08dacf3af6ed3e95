"""The words of a claim that its evidence does not account for."""

from gistful.verify import lexicon
from gistful.verify.alignment import Alignment
from gistful.verify.facts.speakers import credited
from gistful.verify.reading import read_terms
from gistful.verify.terms import CONTENT, Term

_SAME_ROOT = 5  # letters


def unknown(claim: str, alignment: Alignment) -> tuple[str, ...]:
    """Names, numbers and garbled words that are not in the source, as the claim writes them."""
    spans: list[tuple[int, int]] = []
    last_name_end = None
    for term, origin in zip(alignment.terms, alignment.origins, strict=True):
        if origin.status in ("unknown", "rounded"):
            goes_on = term.kind == "name" and last_name_end == term.start - 1
            spans.append((spans.pop()[0] if goes_on else term.start, term.end))
            last_name_end = term.end if term.kind == "name" else None
    return tuple(claim[start:end] for start, end in spans)


def invented(alignment: Alignment, evidence: tuple[int, ...]) -> tuple[str, ...]:
    """Words that are not in the source, and are no usual paraphrase of one in the evidence."""
    keys = {key for number in evidence for key in alignment.passages.keys_of(number)}

    def paraphrases(term: Term, key: str) -> bool:
        if len(key) >= _SAME_ROOT and key[:_SAME_ROOT] == term.key[:_SAME_ROOT]:
            return True
        return alignment.index.language == "en" and lexicon.english().stands_for(term.key, key)

    absent = _content(alignment, "new")
    return tuple(term.text for term in absent if not any(paraphrases(term, key) for key in keys))


def borrowed(alignment: Alignment, evidence: tuple[int, ...]) -> tuple[str, ...]:
    """Words that the source has, but neither in the evidence nor in the title of its document."""
    index, source = alignment.index, alignment.index.source
    keys = {key for number in evidence for key in alignment.passages.keys_of(number)}
    for number in evidence:
        first = number - int(source.position[number])
        title = read_terms(source.documents[source.document[number]].title or "", index.language)
        keys.update(term.key for term in (index.terms(first) if source.heading[first] else title))
    return tuple(
        term.text for term in _content(alignment, "near", "elsewhere") if term.key not in keys
    )


def misattributes(alignment: Alignment) -> bool:
    """Whether it credits someone in a transcript with words that are all from others' turns."""
    terms, passages = alignment.terms, alignment.passages
    names = {terms[place].key for place in credited(terms) if terms[place].kind == "name"}
    turns = {
        passages.sentence[place]
        for term, place in zip(terms, alignment.places, strict=True)
        if place is not None and term.kind in CONTENT and term.key not in names
    }
    is_transcript = all(alignment.index.source.speakers[number] for number in turns)
    is_theirs = any(names.intersection(passages.keys_of(number)) for number in turns)
    return bool(names and turns) and is_transcript and not is_theirs


def _content(alignment: Alignment, *statuses: str) -> list[Term]:
    pairs = zip(alignment.terms, alignment.origins, strict=True)
    found = [term for term, origin in pairs if origin.status in statuses and term.kind in CONTENT]
    return [term for term in found if term.text and term.value != 1]  # "one" is seldom a count

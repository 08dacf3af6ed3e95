"""Edits that keep a source sentence true, after the habits of summarizers."""

import re

from gistful.verify.facts.speakers import speaker_of
from gistful.verify.terms import run_around
from recipes.support.setting import Setting, is_verb

_VERB = r"(?:is|are|was|were|has|have|had|will|[a-z]{3,}ed)\b"
_CUTS = [
    (r"^.{0,40}\(CNN\) ?(-- )?|(?i:^(But|And|However|Meanwhile|Now|Also|So)) ?,? ", ""),
    (r" ?\([^)]*\)| --? [^-]{5,80} --?(?= )", ""),
    (r" ?, (who|which|an?|the|\d+|from|of|including)\b[^,\"]* ?,", ""),
    (r" ?, (who|which|according to|and|but|with|where|while|including|\w+ing) [^\"]*$", "."),
    (r"(?<=.{45}) (after|because|when|while|before|during|as|on \w+day|in|at|and) [^\"]*$", "."),
    (r" on \w+day\b| \w+day\b| that(?= (the|he|she|it|they)\b)| (also|now|just|very|later)\b", ""),
    (r"(?i)^(In|On|At|After|Last|Earlier|According|While|When|Despite) [^,]{3,120}, ", ""),
    (r"^[^,\"]{3,50} (said|says|told \w+)( that)? (?=(the|a|an|there) )", ""),
    (
        rf"^[^\"]{{25,}}(?:, |; | and | but | after | when )(?=(?:he|she|they|it|the \w+) {_VERB})",
        "",
    ),
    (r"^([\w' ]{2,30}?) ?, who ([^,]{20,}?) ?, .*$", r"\1 \2."),
    (rf"^([\w ]{{2,25}}?) [a-z]{{3,}}ed [^\"]{{10,90}}? and (?={_VERB})", r"\1 "),
    (r"^([A-Z][\w ]{2,25}), (an? [^,]{12,}), .*$", r"\1 is \2."),
    (r'^"?([^"]{20,}?) ?," ?([\w. ]{2,40}) (said|says|told)\b.*$', r"\2 said \1."),
    (r'^"([^"]{20,}?) ?," (said|says) ([\w. ]{2,40})\b.*$', r'\3: "\1"'),
    (r"^([^,\"]{3,40}) (said|says)(?: that)? ([^\"]{20,}?) ?\.$", r"\3, \1 says."),
    (r"^([^\"]{25,}), ([\w ]{2,30}) (said|says)\b.*$", r"\2 says \1."),
    (r"^([\w ]{2,25}): (.*)$", r"\1 said that \2"),
    (r"\b(?:Mr|Mrs|Ms|Dr)\.? (?=\w)", ""),
    (r"(?<=\bthe )[a-z]+(?:al|ive|ous|ic|ful) (?=[a-z]{4})", ""),
    (r"n't\b", " not"),
]


def shorten(at: Setting, text: str | None = None) -> str:
    """Without an aside, an attribution, a clause or an adjective."""
    text = text or at.text
    for pattern, replacement in _CUTS:
        if at.random.random() < 0.5:
            text = re.sub(pattern, replacement, text, count=1)
    return text[:1].upper() + text[1:]


def name_the_pronoun(at: Setting) -> str:
    """The last speaker or subject for an opening "he", or for the "he" of "he said"."""
    known, keys = speaker_of(at.index, at.near)
    earlier = at.index.terms(max(at.near - 1, 0))
    pronouns = [
        term
        for term, after in zip(at.terms, at.terms[1:], strict=False)
        if term.text.lower() in ("he", "she") and not term.quoted
        if term is at.terms[0] or after.kind == "speech"
    ]
    if known != "earlier":
        keys = {earlier[0].key} if earlier[0].kind == "name" else set()
    term = at.pick(pronouns[:1])
    return shorten(at, at.put(term, term, _full_name(at, keys)))


def rename(at: Setting) -> str:
    """A name in full or cut to its last word; or, for the subject, a pronoun or a description."""
    run = run_around(at.terms, at.of_kind("name"))
    first, last = at.terms[run[0]], at.terms[run[-1]]
    options = [last.text if len(run) > 1 else _full_name(at, {last.key})]
    if run.start == 0 and len(run) <= 2 and is_verb(at.terms, run.stop):
        texts = " ".join(at.index.source.texts)
        described = re.findall(r"(?i)\bthe \d\d ?- ?year ?- ?old\b", texts)
        options += [at.pick(["He", "She"]), *described[:1] * 2]
    return shorten(at, at.put(first, last, at.pick(options)))


def report(at: Setting) -> str:
    """What someone says in the first person, told in the third."""
    _, keys = speaker_of(at.index, at.near)
    turn = at.index.source.speakers[at.near]
    quotation = re.search(r'"([^"]{20,})"', at.text)
    if not turn and not (quotation and keys):
        raise IndexError
    words = at.index.source.bodies[at.near] if turn else quotation[1].rstrip(", ")
    speaker = turn or _full_name(at, keys)
    he, his, him = at.pick([("he", "his", "him"), ("she", "her", "her")])
    third = {"i": he, "my": his, "me": him, "we": "they", "our": "their", "us": "them", "am": "is"}
    words = re.sub(r"\w+", lambda word: third.get(word[0].lower(), word[0]), words)
    words = re.sub(r"(?i)^((well|so|and|but|yeah|okay|um|uh) ?,? )+", "", words)
    verb = at.pick(["said", "says", "said that", "thinks", "thought that", "suggested"])
    if words.startswith(f"{he} ") and at.random.random() < 0.6:
        return speaker + words.removeprefix(he)
    return f"{speaker} {verb} {words[:1].lower()}{words[1:]}"


def fuse(at: Setting) -> str:
    """With the next sentence, which calls its subject "he"; or with any other, side by side."""
    following = at.index.terms(at.near + 1)
    start = shorten(at).rstrip(". ")
    if following[0].text.lower() in ("he", "she", "it", "they") and is_verb(following, 1):
        rest = at.index.source.texts[at.near + 1][following[1].start :]
        verb = at.pick([place for place in range(1, 7) if is_verb(at.terms, place)][:1])
        subject = at.text[: at.terms[verb].start]
        return shorten(at, at.pick([f"{start} and {rest}", subject + rest]))
    text, terms = at.other()
    if len(terms) + len(at.terms) > 45 or at.random.random() < 0.6:
        raise IndexError
    return f"{start}{at.pick([', and', ';', ', while', ', but', '', ''])} {text}"


REWORDINGS = {shorten: 2, name_the_pronoun: 9, rename: 2, report: 3, fuse: 3}
"""How often each is tried."""


def _full_name(at: Setting, keys: set[str]) -> str:
    """The document's first mention of a name, or its last words."""
    for number in range(at.near + 1 if len(keys) <= 2 else 0):  # more may be several names
        terms = at.index.terms(number)
        for place, term in enumerate(terms):
            if term.kind == "name" and term.key in keys:
                words = [terms[one].text for one in run_around(terms, place)]
                return " ".join(words[-at.pick([1, 2, 2, 4]) :])
    raise IndexError

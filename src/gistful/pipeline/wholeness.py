"""Whether some English words make a whole sentence, by patterns that err towards yes."""

import re

from gistful.pipeline.prose import decluttered

_LONGEST_LABEL = 12  # words; a longer sentence more likely has a verb that we do not know
_AUXILIARY = (
    r"(?:\b(?:is|are|am|was|were|has|have|had|do|does|did|will|would|shall|should|can|cannot|could"
    r"|may|might|must)\b|['’](?:t|s|re|ve|ll|d|m)\b)"
)
_IRREGULAR_PAST = """
    beat became began bought broke brought built came caught chose cost cut drew drove fell felt
    flew fought found gave got grew held hit kept knew led left let lost made meant met paid put
    quit ran rose said sang sank sat saw sent set shot sold spent spoke stole struck taught thought
    threw told took went won wore wrote
"""
_PLAIN_VERB = re.compile(
    rf"{_AUXILIARY}| (?:[a-z-]+ed|{'|'.join(_IRREGULAR_PAST.split())})\b"
    r"|(?i:\b(?:i|we|you|he|she|it|they|people|police|children|men|women|staff|some|many) [a-z])"
)
# The "s" of a plural subject, or of its verb, when no preposition shows it to end a phrase.
_LIKELY_VERB = re.compile(r"[a-z]s,? (?:(?!(?:of|in|for|from|with|and|by|at|on) )\w|(?:\S+ ){3})")

_LONE_CLAUSE = re.compile(
    # "The worst of which hit in May." "Ramps, which rust."
    r"(?:(?:\w+ ){1,2}of (?:which|whom)|Which|Including|Such as)\b[^?]*$"
    r"|(?:[\w-]+ )?[\w-]+, (?:which|who)(?:, [^,]+,)? [^,]+$"
    # "If the board agrees."
    r"|(?:If|Because|Although|Whether|Unless|Whereas)\b(?!.*(?:,|\bthen\b|\?))"
    # "Requiring owners to pay.", an item of a list
    r"|[A-Z][a-z]+ing (?:the|an?|\w+ to)\b"
    rf"(?!.{{0,110}}(?:{_AUXILIARY}|, (?!by |and ).*\w(?:ed|id|s)\b| \w+(?:s|ed) (?:the|an?)\b))"
    r"|[A-Z][a-z]+ing(?:, (?:for|by|in|if)\b|—| \()"
    # "Proposed a tagger." "Should be an update.", which have lost their subjects
    r"|(?:[A-Z]\w+ly [a-z]+ed|[A-Z]\w{4,}ed) (?:an?|the|that)\b(?!.*,)"
    r"|(?:Is|Are|Should|Might|Would|Could) (?:be|a|an|we)\b[^?,]*$"
)
_BREAKS_OFF = re.compile(
    r"(?:\b(?:as|by|where|the|an|and|AND|or|but|because|if|whose|than|relative to)"
    r"|[,@(…]|--|\.\.\.)\W?$"
    r"|\b(?:a|an|the)\. [a-z]|\w # [A-Z]"  # a stray stop; a command with its comment
)

_REQUEST = re.compile(r"(?:Can|Could|Would|Will|Shall|May) (?:you|I|we)\b")
_STATEMENT = re.compile(
    # Perhaps an opening clause,
    r"(?:(?:If|When|Since|Because|After|Before|For|In|On|At|With|As|Also|Last|Next|\w+ly)\b"
    r"[^,]{0,80}, )?"
    # and then a pronoun, or a few words and their verb.
    r"(?:(?i:i|we|you|he|she|they|please|let['’]s)\b(?!,)"
    r"|(?!(?:Or|Gonna|Like|With|Of|To|Which|Not)\b)[^\s,]+(?: (?!if |and if )[^\s,]+){0,7}?"
    rf" ?(?:(?<!to ){_AUXILIARY}| [a-z]+(?:ed|s) (?:the|an?|to|that|good|\d+)\b)"
    r"|(?:The|Our|My|An?|Most|Some)(?: [\w-]+){1,6} [a-z]+(?:ed|s) (?!of |in |for |on |that )\w)"
)
_STUMBLE = re.compile(
    # "one of the on the list", "we had, three, changes", "so yeah"
    r"\b(?:the|an?) (?:the|an?|on|in|of|like|there|is|we|I|it)\b|\b(?:the|an?|of|like|was|had),"
    r"|\b(?:yeah|okay|OK)\b|@"
    # "th that", "crit criteria"
    r"| (?:[b-hj-z]|[stw]h) | (?!(?:an?|in|to|be|we|on|no) )([a-z]{2,7}) \1[a-z]"
    # "there are there is", "should it shouldn't", "the last is the last"
    r"|\b(there|we|I|it|they|you) \S+ \2\b|\b(should|could|would) (?:\w+ ){1,2}\3"
    r"|(?i:\b((?:the|an?|to|we|i|it) \w+) (?!and|or|to|of)\S+ \4\b)"
)


def is_request(speech: str) -> bool:
    """Whether it asks for something to be done, and so needs no answer to make sense."""
    return bool(_REQUEST.match(speech))


def is_fragment(sentence: str) -> bool:
    """Whether it has no verb, breaks off, or is a clause like "The worst of which hit in May"."""
    is_part = _LONE_CLAUSE.match(sentence) or _BREAKS_OFF.search(sentence)
    is_short = sentence.count(" ") < _LONGEST_LABEL
    has_verb = has_plain_verb(sentence) or _LIKELY_VERB.search(sentence)
    return bool(is_part) or (is_short and not has_verb)


def has_plain_verb(sentence: str) -> bool:
    """Whether it has a word that can hardly be anything but a verb."""
    return bool(_PLAIN_VERB.search(sentence))


def lacks_capital(sentence: str) -> bool:
    return not sentence[0].isupper() and decluttered(sentence).partition(" ")[0].islower()


def lacks_stop(sentence: str) -> bool:
    return sentence[-1].isalnum() or sentence[-1] in ",;-—"


def is_statement(speech: str) -> bool:
    """Whether something said gets to its subject and verb, and goes on without a stumble."""
    is_whole = _STATEMENT.match(speech) or is_request(speech)
    return bool(is_whole) and not _STUMBLE.search(speech)

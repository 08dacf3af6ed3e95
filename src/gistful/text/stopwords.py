"""The words that say nothing of a text's subject, by language."""

from functools import lru_cache

from gistful.text.words import tokenize, word_set

# The common lists drop words that carry meaning, such as "not", "bill", "fire" and "problem".
_ENGLISH = word_set("""
    a about above after again against all also although am among an and another any are as at be
    because been before being below between both but by can could d did do does doing done down
    during each either else even ever every few for from further had has have having he her here
    hers herself him himself his how however i if in into is it its itself just ll m many may me
    might more most much must my myself of off on once only onto or other others our ours ourselves
    out over own per re s same shall she should since so some such than that the their theirs them
    themselves then there therefore these they this those though through thus to too under until up
    upon us ve very via was we were what when where whereas whether which while who whom whose why
    will with within would yet you your yours yourself yourselves said say says
    n t ain aren ca couldn didn doesn don hadn hasn haven isn shouldn wasn weren wo wouldn
    ah eh er erm hm hmm huh mhm mm oh ok okay uh um yeah yep yes gonna gotta wanna
    disfmarker inaudible nonvocalsound vocalsound
""")


@lru_cache(maxsize=128)
def stop_words(language: str) -> frozenset[str]:
    """Lower-cased tokens; none for a language that has no list."""
    if language == "en":
        return _ENGLISH
    import stopwordsiso  # slow to load, and English does without it

    entries = map(tokenize, stopwordsiso.stopwords(language))
    return frozenset(tokens[0] for tokens in entries if len(tokens) == 1)

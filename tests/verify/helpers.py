from gistful import Document
from gistful.text import Source
from gistful.verify import Verifier


def verifier_for(text, language="en"):
    return Verifier(Source([Document(text)], language))

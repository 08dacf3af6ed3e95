"""Rebuilds src/gistful/verify/grammar/parser.safetensors, in about twelve minutes of one core.

It needs spaCy and its en_core_web_md model. Rebuild `recipes.support` afterwards.
"""

from collections.abc import Iterator
from operator import eq
from statistics import mean

from benchmarks import harness
from gistful.verify.grammar import parser
from gistful.verify.reading import read_terms
from recipes.grammar.lessons import labels, lessons
from recipes.grammar.network import Settings, fit

_HELD_OUT = 50  # one sentence in so many


def build(labelled: list[tuple[str, list]]) -> None:
    seen = [one for number, one in enumerate(labelled) if number % _HELD_OUT]
    fit(list(lessons(seen)), Settings()).save(parser.FILE)
    header = ["Held out", "Terms", "With the teacher's head"]
    harness.print_table(header, _agreement(labelled[::_HELD_OUT]))


def _agreement(labelled: list[tuple[str, list]]) -> Iterator[list[object]]:
    for title, style in (("as written", str), ("in lower case", str.lower)):
        agreed = []
        for text, tokens in labelled:
            terms = read_terms(style(text), "en")
            (tree,) = parser.english().parse([(style(text), terms)])
            agreed += map(eq, tree.heads, (head for head, *_ in labels(terms, tokens, set())))
        yield [title, len(agreed), f"{mean(agreed):.1%}"]


if __name__ == "__main__":
    from recipes.grammar.teacher import labelled

    build(list(labelled(harness.parser(__doc__).parse_args().data)))

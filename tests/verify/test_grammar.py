import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gistful import Document
from gistful.text import Source
from gistful.verify.grammar import parser
from gistful.verify.grammar.mentions import Mention, mentions
from gistful.verify.grammar.roles import links
from gistful.verify.grammar.tree import Tree
from gistful.verify.identity import antecedents
from gistful.verify.index import Index
from gistful.verify.reading import read_terms
from recipes.grammar import network
from recipes.grammar.lessons import labels, lessons


def parse(*texts, by=None):
    return (by or parser.english()).parse([(text, read_terms(text, "en")) for text in texts])


def roles(text):
    (tree,) = parse(text)
    words = [term.text.lower() for term in tree.terms]
    return {(words[link.governor], link.role, words[link.dependent]) for link in links(tree)}


@pytest.mark.parametrize(
    "text",
    [
        "The council rejected the plan.",
        "The plan was rejected by the council.",
        "The council, which rejected the plan, meets on Monday.",
        "The council met on Monday and rejected the plan.",
        "Residents still support a plan rejected by the council.",
        "The mayor and the council rejected the budget and the plan.",
        "the council , officials said , rejected the plan .",
    ],
)
def test_roles_are_the_same_however_they_are_put(text):
    assert roles(text) >= {("rejected", "agent", "council"), ("rejected", "patient", "plan")}


def test_a_clause_keeps_its_own_subject():
    found = roles("The authority will close the ferry because divers found corrosion.")
    assert ("found", "agent", "divers") in found
    assert ("found", "agent", "authority") not in found


def test_a_title_stands_for_its_holder():
    (tree,) = parse("Goalkeeper Anna Weber, a former teacher, saved two penalties.")
    weber = mentions(tree)[0]
    assert weber.kind == "person name"
    assert weber.heads >= {"goalkeep", "anna", "weber", "teacher"}


@pytest.mark.parametrize(
    ("last", "wanted"), [("She was pleased.", "weber"), ("They were pleased.", "fan")]
)
def test_a_pronoun_stands_for_what_agrees_with_it(last, wanted):
    index = Index(Source([Document(f"Anna Weber thanked the fans after the match. {last}")], "en"))
    (tree,) = index.trees([1])
    assert wanted in antecedents(index, 1, Mention.at(tree, 0))[0].heads


def test_company_does_not_change_a_parse(article):
    texts = Source([Document(article)]).texts
    assert [tree.heads for tree in parse(*texts)] == [parse(text)[0].heads for text in texts]


def test_a_sentence_may_be_of_any_length():
    empty, long = parse("...", "The boat sank and " * 200)
    assert (len(empty.heads), len(long.heads)) == (0, 800)


@given(
    st.integers(1, 12).flatmap(lambda n: st.lists(st.integers(0, n - 1), min_size=n, max_size=n))
)
def test_any_choice_of_heads_becomes_a_forest(heads):
    tree, blanks = Tree("", []), [""] * len(heads)
    tree.extend(list(heads), [0.5] * len(heads), blanks, blanks, blanks)
    roots = [place for place, head in enumerate(tree.heads) if head == place]
    assert sorted(one for root in roots for one in tree.below(root)) == list(range(len(heads)))
    assert all(tree.heads[place] in (head, place) for place, head in enumerate(heads))


TAUGHT = (
    "Jo's firm didn't pay $5 million.",
    [
        (0, 2, "poss", "NNP", "PERSON"),
        (2, 0, "case", "POS", ""),
        (5, 5, "nsubj", "NN", ""),
        (10, 5, "aux", "VBD", ""),
        (13, 5, "neg", "RB", ""),
        (17, 5, "ROOT", "VB", ""),
        (21, 8, "quantmod", "$", ""),
        (22, 8, "compound", "CD", "MONEY"),
        (24, 5, "dobj", "CD", "MONEY"),
        (31, 5, "punct", ".", ""),
    ],
)


def test_the_teacher_s_labels_move_to_terms():
    found = labels(read_terms(TAUGHT[0], "en"), TAUGHT[1], set())
    assert [(head, relation) for head, relation, *_ in found] == [
        (1, "poss"), (4, "nsubj"), (4, "aux"), (4, "neg"), (4, "root"), (4, "dobj"), (5, "dep"),
    ]  # fmt: skip


def test_numpy_parses_as_pytorch_learned(tmp_path):
    taught = list(lessons([TAUGHT] * 30))
    settings = network.Settings(embedding=8, hidden=12, pair=8, epochs=12, batch=40, rate=0.03)
    trained = network.fit(taught, settings, log=lambda line: None)
    trained.save(tmp_path / "weights")
    (tree,) = parse(TAUGHT[0], by=parser.Parser(tmp_path / "weights"))
    assert tree.heads == [1, 4, 4, 4, 4, 4, 5]

    text = "The firm will pay Jo."  # on which it is unsure
    (tree,) = parse(text, by=parser.Parser(tmp_path / "weights"))
    rows = [[trained.rows.get(cue, 0) for cue in own] for own in parser.cues(text, tree.terms)]
    scores = trained(torch.tensor([rows]), torch.zeros(1, 5, dtype=torch.long))[0]
    expected = scores[0].softmax(1).max(1).values.detach().numpy()
    assert np.array(tree.sureness) == pytest.approx(expected, abs=0.03)

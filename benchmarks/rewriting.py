"""How good the default's summaries and headlines are, and how exact the engine is.

`cnndm_bart` and `scisummnet_bart` hold what bart-large-cnn writes at its published settings.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

import gistful
from benchmarks.harness import parser, print_table, rows, run_command, seconds
from gistful.generate.decoder import Prompt
from gistful.generate.engine import prepare
from gistful.generate.engine.runtime import Engine
from gistful.models import available_threads
from gistful.models.hub import SUMMARY_MODEL
from gistful.text import split_sentences, tokenize

JUDGE = "cross-encoder/nli-deberta-v3-small"
Row = list[object]


def sentences(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in split_sentences(text)]


def scores(texts: Sequence[str], examples: Sequence[Any]) -> list[float]:
    lines = ["\n".join(sentences(text)) for text in texts]
    found = gistful.rouge(lines, [example["references"] for example in examples])
    return [100 * score.f1 for score in found.values()]


def entailed(texts: Sequence[str], documents: Sequence[str]) -> float:
    """The share of sentences that the judge infers from the source sentences most like them."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(JUDGE)
    judge = AutoModelForSequenceClassification.from_pretrained(JUDGE, dtype=torch.float32)
    verdicts = []
    for text, document in zip(texts, documents, strict=True):
        source = sentences(document)
        words = [set(tokenize(sentence)) for sentence in source]
        for claim in sentences(text):
            missing, closest = set(tokenize(claim)), set()
            for _ in range(3):  # each covers the most words that the others have not
                best = int(np.argmax([len(missing & each) for each in words]))
                if missing & words[best]:
                    closest.add(best)
                missing -= words[best]
            premise = " ".join(source[number] for number in sorted(closest))
            with torch.inference_mode():
                pair = tokenizer(premise, claim, truncation=True, return_tensors="pt")
                label = int(judge(**pair).logits.argmax())
            verdicts.append(judge.config.id2label[label] == "entailment")
    return mean(verdicts)


def against_published(data: Path, dataset: str, given: Any, **options: Any) -> Iterator[Row]:
    outputs = {row["id"]: row["outputs"] for row in rows(data, f"{dataset}_bart")}
    examples = [row for row in rows(data, dataset) if row["id"] in outputs][: given.rows]
    documents = [example["document"] for example in examples]
    summarizer = gistful.Summarizer("abstractive", threads=given.threads, **options)
    systems = {
        "published settings": [next(iter(outputs[row["id"]].values())) for row in examples],
        "gistful": [summary.text for summary in summarizer.each(documents)],
    }
    if given.save:
        (given.save / f"{dataset}.json").write_text(json.dumps(systems), encoding="utf-8")
    for name, texts in systems.items():
        pairs = zip(texts, documents, strict=True)
        copies = [one in sentences(source) for text, source in pairs for one in sentences(text)]
        sample = slice(None, None, max(1, len(texts) // given.judged)) if given.judged else None
        yield [
            f"`{dataset}`, {len(texts)} rows",
            name,
            " / ".join(f"{score:.2f}" for score in scores(texts, examples)),
            f"{mean(len(text.split()) for text in texts):.0f}",
            f"{1 - mean(copies):.0%}",
            f"{entailed(texts[sample], documents[sample]):.1%}" if sample else "",
        ]


def headlines(data: Path, given: Any) -> Iterator[Row]:
    for dataset in given.titled:
        examples = rows(data, dataset)
        examples = examples[:: max(1, len(examples) // (given.rows or len(examples)))]
        summarizer = gistful.Summarizer("headline", threads=given.threads)
        summaries = list(summarizer.each(example["document"] for example in examples))
        texts = [summary.text for summary in summaries]
        references = [example["references"] for example in examples]
        if dataset == "duc2004_task1":  # the preset scores the first 75 bytes
            found = gistful.rouge(texts, references, preset="duc2004-task1")
            figures = "recall " + " / ".join(
                f"{100 * found[f'ROUGE-{n}'].recall:.1f}" for n in "12"
            )
        else:
            figures = " / ".join(f"{score:.1f}" for score in scores(texts, examples))
        replaced = mean(summary.sentences[0].repaired for summary in summaries)
        yield [f"`{dataset}`, {len(texts)} rows", figures, f"{replaced:.1%}"]


def agreement(data: Path, given: Any) -> Iterator[Row]:
    """How often the integer engine picks float32's next token, along the default's summaries."""
    summarizer = gistful.Summarizer("abstractive", threads=given.threads)
    engines = [Engine(prepare(SUMMARY_MODEL, exact=each), given.threads) for each in (True, False)]
    same = []
    documents = [row["document"] for row in rows(data, "cnndm", limit=given.rows or 60)]
    singly = list(map(summarizer, documents))
    for document, summary in zip(documents, map(str, singly), strict=True):
        if work := summarizer.begin(document).work:
            written = engines[0].checkpoint.tokenizer.encode(summary, add_special_tokens=False).ids
            tokens = np.array([*engines[0].settings.start, *written])
            fed = np.zeros_like(tokens), np.arange(len(tokens)) - 1, tokens
            prompts = [Prompt(work.requests[0].text)]
            exact, rounded = (each.read(prompts).extend(*fed, 1).tokens[1:] for each in engines)
            same += (exact == rounded).ravel().tolist()
    alike = sum(a == b for a, b in zip(singly, summarizer.each(documents), strict=True))
    yield [len(same), f"{mean(same):.1%}", f"{alike} of {len(documents)}"]


def book(data: Path, given: Any) -> Iterator[Row]:
    summarizer = gistful.Summarizer("abstractive", threads=given.threads)
    articles = [row["document"] for row in rows(data, "cnndm")[::100]]
    summarizer(articles[0])
    article = mean(seconds(lambda text=text: summarizer(text)) for text in articles)
    took = seconds(lambda: summarizer.with_options(words=400)(given.book))
    _, peak = run_command(sys.executable, "-m", "gistful", given.book, "--words", "400")
    yield [f"{article:.2f}", f"{took:.2f}", f"{took / article:.1f}×", f"{peak:.0f}"]


def main() -> None:
    parts = ["news", "papers", "headlines", "agreement"]
    arguments = parser(__doc__)
    arguments.add_argument("--parts", nargs="*", choices=parts, default=parts)
    titled = ["inshorts", "duc2004_task1"]
    arguments.add_argument(
        "--titled", nargs="+", choices=titled, default=titled, help="for headlines"
    )
    arguments.add_argument("--rows", type=int, help="at most about this many of each set")
    arguments.add_argument("--judged", type=int, default=100, help="rows for the NLI judge")
    arguments.add_argument("--threads", type=int, default=available_threads())
    arguments.add_argument("--book", type=Path, help="a long file, to time against an article")
    arguments.add_argument("--save", type=Path, help="a folder for the summaries")
    given = arguments.parse_args()
    header = ["Set", "System", "ROUGE-1 / 2 / Lsum", "Words", "Rewritten", "Entailed"]
    if "news" in given.parts:
        print_table(header, against_published(given.data, "cnndm", given))
    if "papers" in given.parts:
        print_table(header, against_published(given.data, "scisummnet", given, words=110))
    if "headlines" in given.parts:
        print_table(["Set", "ROUGE", "Replaced"], headlines(given.data, given))
    if "agreement" in given.parts:
        print_table(["Tokens", "As in float32", "Same in bulk"], agreement(given.data, given))
    if given.book:
        print_table(["Article, s", "Book, s", "Ratio", "Peak MB"], book(given.data, given))


if __name__ == "__main__":
    main()

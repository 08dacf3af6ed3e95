"""The default method's speed against CTranslate2 and transformers, on news articles.

The systems take turns on the same articles, so that a machine's moods fall on all alike.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import ctranslate2

import gistful
from benchmarks.harness import parser, print_table, rows, run_command, seconds
from gistful.generate.checkpoint import Checkpoint
from gistful.models import available_threads, cache_folder, checkpoint
from gistful.models.hub import SUMMARY_MODEL

PUBLISHED = {
    "beam_size": 4,
    "length_penalty": 2.0,
    "no_repeat_ngram_size": 3,
    "min_decoding_length": 56,
    "max_decoding_length": 142,
}
WINDOW = 1_024
Work = Callable[[Sequence[str]], object]


class CTranslate2:
    def __init__(self, threads: int) -> None:
        source, folder = checkpoint(SUMMARY_MODEL), cache_folder() / "benchmarks" / "ctranslate2"
        if not folder.exists():
            converter = ctranslate2.converters.TransformersConverter(str(source))
            converter.convert(str(folder), quantization="int8")
        self.tokenizer = Checkpoint(source).tokenizer
        self.tokenizer.enable_truncation(WINDOW)
        self.model = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=threads)

    def __call__(self, texts: Sequence[str], **settings: object) -> list[str]:
        batch = [self.tokenizer.encode(text).tokens for text in texts]
        results = self.model.translate_batch(batch, max_batch_size=8, **settings)
        ids = [list(map(self.tokenizer.token_to_id, result.hypotheses[0])) for result in results]
        return list(self.tokenizer.decode_batch(ids))


def transformers(threads: int) -> Work:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(threads)
    folder = checkpoint(SUMMARY_MODEL)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSeq2SeqLM.from_pretrained(folder)

    def summarize(texts: Sequence[str]) -> list[str]:
        batch = tokenizer(list(texts), truncation=True, max_length=WINDOW, return_tensors="pt")
        return list(tokenizer.batch_decode(model.generate(**batch), skip_special_tokens=True))

    return summarize


def in_turns(systems: dict[str, Work], batches: Sequence[Sequence[str]]) -> dict[str, float]:
    """Each system's seconds an article, after a run that warms it up."""
    totals: dict[str, float] = defaultdict(float)
    for work in systems.values():
        work(batches[0][:1])
    for batch in batches:
        for name, work in systems.items():
            totals[name] += seconds(partial(work, batch))
    return {name: total / sum(map(len, batches)) for name, total in totals.items()}


def compare(articles: list[str], parts: list[str], threads: int) -> Iterator[list[object]]:
    def row(label: str, ours: Work, theirs: Work, batches: list[list[str]]) -> list[object]:
        times = in_turns({"ours": ours, "theirs": theirs}, batches)
        figures = f"{times['ours']:.2f}", f"{times['theirs']:.2f}"
        return [label, sum(map(len, batches)), *figures, f"{times['theirs'] / times['ours']:.1f}×"]

    default, peer = gistful.Summarizer("abstractive", threads=threads), CTranslate2(threads)
    published, singly = partial(peer, **PUBLISHED), [[article] for article in articles]

    def ours(texts: Sequence[str]) -> object:
        return default(texts[0])

    if "single" in parts:
        yield row("CTranslate2, one at a time", ours, published, singly)
    if "bulk" in parts:
        for label, batch in ("a first batch", articles[::2]), ("a later batch", articles[1::2]):
            yield row(f"CTranslate2, {label}", lambda t: list(default.each(t)), published, [batch])
    if "selected" in parts:
        jobs = {article: default.begin(article) for article in articles}
        chosen = {a: [r.text for r in job.work.requests] for a, job in jobs.items() if job.work}

        def greedy(texts: Sequence[str]) -> object:
            return peer(chosen[texts[0]], beam_size=1, max_decoding_length=142)

        yield row("CTranslate2, our selection, greedy", ours, greedy, [[a] for a in chosen])
    if "beams" in parts:
        beams = default.with_options(beams=4, select=False, raw=True)
        fitting = [[a] for a in articles if len(peer.tokenizer.encode(a)) < WINDOW - 2]
        label = "CTranslate2, both with 4 beams on the whole text"
        yield row(label, lambda texts: beams(texts[0]), published, fitting)
    if "transformers" in parts:
        yield row("transformers, one at a time", ours, transformers(threads), singly[::5])


def commands(article: str) -> Iterator[list[object]]:
    summarizer = gistful.Summarizer("abstractive")
    yield ["One summary, model loaded", f"{seconds(lambda: summarizer(article), 3):.2f}", ""]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "article.txt"
        path.write_text(article, encoding="utf-8")
        for arguments in ([path], [path, "--method", "textrank"], ["--help"]):
            took, peak = min(
                run_command(sys.executable, "-m", "gistful", *arguments) for _ in "123"
            )
            shown = " ".join(each.name if isinstance(each, Path) else each for each in arguments)
            yield [f"`gistful {shown}`", f"{took:.2f}", f"{peak:.0f}"]


def main() -> None:
    parts = ["single", "bulk", "selected", "beams", "transformers", "commands"]
    arguments = parser(__doc__)
    arguments.add_argument("--rows", type=int, default=30)
    arguments.add_argument("--split", default="test")
    arguments.add_argument("--threads", type=int, default=available_threads())
    arguments.add_argument("--parts", nargs="+", choices=parts, default=parts)
    given = arguments.parse_args()
    everything = [row["document"] for row in rows(given.data, "cnndm", given.split)]
    articles = everything[:: len(everything) // given.rows][: given.rows]
    if "commands" in given.parts:
        print_table(["", "Seconds", "Peak MB"], commands(articles[0]))
    header = ["Against", "Articles", "gistful, s", "Peer, s", "Ratio"]
    print_table(header, compare(articles, given.parts, given.threads))


if __name__ == "__main__":
    main()

"""From what a system wrote for some rows to their results."""

from collections.abc import Sequence
from dataclasses import dataclass

from gistful.datasets import Example
from gistful.errors import GistfulError
from gistful.experiment.run import Result
from gistful.metrics.copying import copying, repetition
from gistful.metrics.scoring import score
from gistful.metrics.settings import Settings
from gistful.summary import Summary
from gistful.text import count_words


@dataclass(frozen=True, slots=True)
class Output:
    """A summary, a sentence to a line, with its sentences' mean support where that is known."""

    text: str
    support: float | None = None
    replaced: int | None = None  # sentences that verification put in place of generated ones

    @classmethod
    def of(cls, summary: Summary) -> "Output":
        sentences = summary.sentences
        return cls(
            "\n".join(" ".join(sentence.text.split()) for sentence in sentences),
            sum(sentence.support for sentence in sentences) / len(sentences) if sentences else None,
            sum(sentence.repaired for sentence in sentences),
        )


def count_lines(text: str) -> int:
    return sum(1 for line in text.split("\n") if line.strip())


def measure(
    examples: Sequence[Example],
    outputs: Sequence[Output],
    seconds: Sequence[float | None],
    settings: Settings,
) -> list[Result]:
    """Score the outputs together. A row that cannot be scored fails alone."""
    texts = [output.text for output in outputs]
    try:
        values = score(texts, [example.references for example in examples], settings).array
    except GistfulError as error:
        if len(texts) < 2:
            return [Result(text, str(error)) for text in texts]
        rows = zip(examples, outputs, seconds, strict=True)
        return [measure([row], [output], [time], settings)[0] for row, output, time in rows]

    sources = ["\n".join(example.documents) for example in examples]
    copied = copying(texts, sources) if any(sources) else []
    repeated = repetition(texts)
    results = []
    for row, (output, scores) in enumerate(
        zip(outputs, values.transpose(2, 0, 1).tolist(), strict=True)
    ):
        measures: dict[str, object] = {
            "words": count_words(output.text),
            "sentences": count_lines(output.text),
            "repetition": repeated[row],
            "support": output.support,
            "replaced": output.replaced,
        }
        if sources[row]:
            measures |= {"coverage": copied[row].coverage, "density": copied[row].density}
            measures["novel"] = [round(share, 4) for share in copied[row].novel]
        by_metric = dict(zip(settings.metrics, scores, strict=True))
        results.append(Result(output.text, None, seconds[row], by_metric, measures))
    return results

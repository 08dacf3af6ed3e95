"""Running several systems over a dataset."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal

from gistful.datasets import Columns, Example
from gistful.errors import GistfulError
from gistful.experiment.analysis import find_baseline
from gistful.experiment.contenders import Contender, Method, Supplied, UpperBound
from gistful.experiment.measures import Output, measure
from gistful.experiment.rows import gather, system_names, unused_name
from gistful.experiment.run import Result, Run, System
from gistful.metrics.settings import configure
from gistful.progress import Progress, silent
from gistful.summarizer import METHODS, Summarizer

DEFAULT_METHODS = ("lead", "textrank", "extractive", "oracle")

_SECONDS_BETWEEN_SAVES = 0.1
_ROWS_BETWEEN_SAVES = 1000
_HEADLINE_PRESETS = ("duc2004-task1", "gigaword")
_LENGTHS = ("words", "sentences", "characters", "ratio", "language")


def evaluate(
    data: str | Path,
    methods: Sequence[str] = (),
    models: Sequence[str | Path] = (),
    outputs: Sequence[str | Path] = (),
    *,
    limit: int | None = None,
    columns: Columns | None = None,
    matched: bool = False,
    baseline: str | None = None,
    scoring: Mapping[str, Any] | None = None,
    store: str | Path | Literal[False] | None = None,
    resume: bool = True,
    progress: Progress = silent,
    notify: Callable[[str], None] = lambda message: None,
    **options: Any,
) -> Run:
    """Run methods and models over a dataset, and score them beside any outputs made elsewhere.

    `scoring` holds keywords of `gistful.rouge`, and `options` those of `Summarizer`. `store` is a
    SQLite file or a database's URL; None is the default file, and False keeps nothing. The
    `baseline` is put first.
    """
    if options.get("endpoint") and not (models or any(":" in method for method in methods)):
        raise GistfulError("An endpoint needs the name of one of its models: add --model NAME.")
    examples = gather(
        data,
        outputs,
        columns or Columns(),
        limit=limit,
        matched=matched,
        need_documents=bool(methods or models),
        store=store or None,
    )
    supplied = system_names(examples)
    if not (methods or models or supplied):
        if not any(example.documents for example in examples):
            raise GistfulError(f"{data} has no documents. Use --document-column, or --outputs.")
        methods = DEFAULT_METHODS
    if not any(example.references for example in examples):
        raise GistfulError(f"{data} has no references. Name their column with --reference-column.")

    scoring = dict(scoring or {})
    if scoring.get("preset") in (None, "default") and scoring.get("flags") is None:
        scoring.setdefault("language", options.get("language"))
    settings = configure(**scoring)
    may_split = scoring.get("split") is None and scoring.get("preset") not in _HEADLINE_PRESETS
    if may_split:
        references = [text for example in examples for text in example.references]
        settings = replace(settings, split=_is_running_text(references))

    with ExitStack() as stack:
        stored = None
        if store is not False:
            from gistful.experiment.recorder import Store, recording

            stored = stack.enter_context(Store(store))

        contenders: list[Contender] = []
        for name, method, model in _named(methods, models, supplied):
            if method == "oracle" and not model:
                contenders.append(UpperBound({key: options.get(key) for key in _LENGTHS}, settings))
                continue
            own = options if model else options | {"endpoint": None}
            summarizer = Summarizer(method=method, model=model, progress=progress, **own)
            contenders.append(Method(name, summarizer, notify))
        for name in supplied:
            texts = [example.outputs.get(name, "") for example in examples]
            split = may_split and _is_running_text(texts)
            contenders.append(Supplied(name, split, options.get("language")))
        first = find_baseline([contender.name for contender in contenders], baseline)
        contenders.insert(0, contenders.pop(first))

        systems = [System(contender.name, contender.settings) for contender in contenders]
        run = Run(secrets.token_hex(4), datetime.now(UTC), str(data), settings, examples, systems)
        if stored:
            new_id, states = run.id, [contender.state for contender in contenders]
            run = stack.enter_context(recording(stored, run, states, resume))
            notify(
                f"{'Saving' if run.id == new_id else 'Resuming'} run {run.id} in {stored.address}"
            )
        for number, (contender, system) in enumerate(zip(contenders, run.systems, strict=True)):
            save = partial(stored.add_results, run.id, number) if stored else lambda results: None
            _complete(run, system, contender, save, progress)
    return run


def _named(
    methods: Sequence[str], models: Sequence[str | Path], taken: Sequence[str]
) -> list[tuple[str, str, str | None]]:
    """Each system's name, method and model. "headline:MODEL" gives a method its own model."""
    named = {}
    for name in dict.fromkeys(methods):
        method, _, model = name.partition(":")
        if method not in METHODS and method != "oracle":
            raise GistfulError(
                f"There is no method {method!r}. Choose from {', '.join(METHODS)}, oracle."
            )
        named[unused_name(name, taken)] = method, model or None
    for model in dict.fromkeys(map(str, models)):
        named[unused_name(model, [*taken, *named])] = "auto", model
    return [(name, *choice) for name, choice in named.items()]


def _is_running_text(texts: Sequence[str]) -> bool:
    """Whether the texts lack the line breaks by which ROUGE-L tells sentences apart."""
    return not any("\n" in text.strip() for text in texts)


def _complete(
    run: Run,
    system: System,
    contender: Contender,
    save: Callable[[dict[int, Result]], None],
    progress: Progress,
) -> None:
    """Fill in the rows that a system has no result for, saving them as they come."""
    ready: dict[int, Result] = {}
    unscored: dict[int, tuple[Example, Output, float | None]] = {}

    def flush() -> None:
        if unscored:
            examples, outputs, seconds = zip(*unscored.values(), strict=True)
            ready.update(
                zip(unscored, measure(examples, outputs, seconds, run.settings), strict=True)
            )
        save(ready)
        system.results.update(ready)
        ready.clear()
        unscored.clear()
        progress(f"Evaluating {system.name}", len(system.results), len(run.examples))

    wanted = []
    for row, example in enumerate(run.examples):
        if row in system.results:
            continue
        if (
            error := contender.refusal(example)
            if example.references
            else "The row has no reference."
        ):
            ready[row] = Result(error=error)
        else:
            wanted.append(row)
    flush()

    saved = started = time.perf_counter()
    try:
        outputs = contender.write([run.examples[row] for row in wanted])
        for row, output in zip(wanted, outputs, strict=True):
            now = time.perf_counter()
            seconds = now - started if contender.timed else None
            if isinstance(output, GistfulError):
                ready[row] = Result(error=str(output), seconds=seconds)
            else:
                unscored[row] = run.examples[row], output, seconds
            if now - saved > _SECONDS_BETWEEN_SAVES or len(unscored) >= _ROWS_BETWEEN_SAVES:
                flush()
                saved = time.perf_counter()
            started = time.perf_counter()
    finally:
        flush()

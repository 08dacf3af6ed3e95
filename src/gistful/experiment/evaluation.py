"""Running several systems over a dataset."""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from gistful.datasets import Columns, Example
from gistful.errors import GistfulError
from gistful.experiment.analysis import find_baseline
from gistful.experiment.contenders import Contender, Method, Supplied, UpperBound
from gistful.experiment.recorder import recording
from gistful.experiment.rows import gather, system_names, unused_name
from gistful.experiment.run import Run, System
from gistful.experiment.runner import complete
from gistful.metrics.settings import Settings, configure
from gistful.progress import Progress, silent
from gistful.summarizer import METHODS, Summarizer

if TYPE_CHECKING:
    from gistful.experiment.store import Store

DEFAULT_METHODS = ("lead", "textrank", "extractive", "oracle")

_HEADLINE_PRESETS = ("duc2004-task1", "gigaword")
_ORACLE_OPTIONS = ("words", "sentences", "characters", "ratio", "language")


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
            raise GistfulError(
                f"{data} has no documents to summarize. Name them with --document-column, "
                "or give summaries with --output-column or --outputs."
            )
        methods = DEFAULT_METHODS
    if not any(example.references for example in examples):
        raise GistfulError(f"{data} has no references. Name their column with --reference-column.")
    settings, may_split = _scoring(dict(scoring or {}), options.get("language"), examples)

    with ExitStack() as stack:
        stored = None if store is False else _open_store(store, stack, notify)
        contenders = [
            _contender(name, method, model, options, settings, progress, notify)
            for name, method, model in _named(methods, models, supplied)
        ]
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
            verb = "Saving" if run.id == new_id else "Resuming"
            notify(f"{verb} run {run.id} in {stored.address}")
        try:
            for number, contender in enumerate(contenders):
                save = partial(stored.add_results, run.id, number) if stored else lambda _: None
                complete(run, run.systems[number], contender, save, progress)
        except KeyboardInterrupt:
            if stored:
                notify("The rows so far are saved. Run the same command again to go on.")
            raise
    return run


def _scoring(
    keywords: dict[str, Any], language: str | None, examples: Sequence[Example]
) -> tuple[Settings, bool]:
    """How to score, and whether it is left to us to split running text into sentences."""
    if keywords.get("preset") in (None, "default") and keywords.get("flags") is None:
        keywords.setdefault("language", language)
    may_split = keywords.get("split") is None and keywords.get("preset") not in _HEADLINE_PRESETS
    if may_split:
        keywords["split"] = _is_running_text([text for row in examples for text in row.references])
    return configure(**keywords), may_split


def _open_store(
    address: str | Path | None, stack: ExitStack, notify: Callable[[str], None]
) -> "Store | None":
    """The store. An install without its extra can still evaluate, if no store was asked for."""
    try:
        from gistful.experiment.store import Store
    except GistfulError as error:
        if address or os.environ.get("GISTFUL_STORE"):
            raise
        notify(f"This run is not stored, and cannot be resumed. {error}")
        return None
    return stack.enter_context(Store(address))


def _contender(
    name: str,
    method: str,
    model: str | None,
    options: dict[str, Any],
    settings: Settings,
    progress: Progress,
    notify: Callable[[str], None],
) -> Contender:
    if method == "oracle" and not model:
        return UpperBound({key: options.get(key) for key in _ORACLE_OPTIONS}, settings)
    own = options if model else options | {"endpoint": None}
    return Method(name, Summarizer(method, model=model, progress=progress, **own), notify)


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

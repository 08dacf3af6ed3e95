"""The work behind each route, kept off the thread that talks to clients."""

import threading
import time
from functools import partial

from anyio import CapacityLimiter, from_thread, to_thread

from gistful.document import MAX_CHARACTERS, Document
from gistful.errors import GistfulError
from gistful.progress import Progress
from gistful.readers import read_bytes
from gistful.readers.formats import is_recording
from gistful.summarizer import METHODS, check, finish
from gistful.summary import Sentence, Summary
from gistful.text import paragraphs
from gistful.web.answer import Emit
from gistful.web.batcher import Batcher
from gistful.web.bodies import CheckBody, ReadBody, SourceBody, SummarizeBody, Upload
from gistful.web.menu import Menu
from gistful.web.openapi import Documents
from gistful.web.settings import Settings

_BATCH = 16  # jobs that the model takes at once
_LONG = 200_000  # characters from which a text would keep short ones waiting
_PROGRESS_INTERVAL = 0.1  # seconds
_OPTIONS = SummarizeBody.model_fields.keys() - {"text", "documents", "stream"}

Sources = list[str | Document]


class Service:
    """Summarizes, checks and reads for many clients at once."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._audio = settings.audio
        self._show_progress = progress
        self._awaiting_model: set[Emit] = set()
        self._last_report = ("", 0.0)
        self.menu = Menu(settings, self._report_loading)
        self.batcher = Batcher(finish, _BATCH)
        # Separate lanes, so that neither a book nor a download holds up a short extractive call.
        # They are narrow: Python runs one thread at a time, so more would only slow /health.
        self._short_lane = CapacityLimiter(1)
        self._model_lane = CapacityLimiter(1)
        self._long_lane = CapacityLimiter(2)

    async def summarize(self, body: SummarizeBody, emit: Emit) -> Summary:
        summarizer = self.menu.summarizer(**{name: getattr(body, name) for name in _OPTIONS})
        sources = await self._sources(body)
        uses_model = bool(METHODS[summarizer.options.method].model)

        def on_sentence(sentence: Sentence) -> None:
            emit({"event": "sentence", "sentence": sentence})

        if uses_model:
            self._awaiting_model.add(emit)
        try:
            lane = self._lane(_size(sources), uses_model)
            job = await to_thread.run_sync(summarizer.begin, sources, on_sentence, limiter=lane)
        finally:
            self._awaiting_model.discard(emit)
        if not job.done:
            await self.batcher.finish(job)
        if _size(sources) < _LONG:
            return job.result()
        return await to_thread.run_sync(job.result, limiter=self._long_lane)

    async def check(self, body: CheckBody) -> Summary:
        sources = await self._sources(body)
        work = partial(check, sources, body.summary, language=body.language)
        # A sentence costs far more to check than to read.
        lane = self._lane(_size(sources) + 20 * len(body.summary))
        return await to_thread.run_sync(work, limiter=lane)

    async def read(self, body: ReadBody) -> Documents:
        sources = await self._sources(body)
        lane = self._lane(_size(sources))
        return await to_thread.run_sync(_as_documents, sources, limiter=lane)

    def _lane(self, characters: int, uses_model: bool = False) -> CapacityLimiter:
        if characters >= _LONG:
            return self._long_lane
        return self._model_lane if uses_model else self._short_lane

    async def _sources(self, body: ReadBody) -> Sources:
        """The texts, then the documents, then the files."""
        sources: Sources = [*body.texts, *(body.documents if isinstance(body, SourceBody) else [])]
        for upload in body.uploads:
            sources.append(await to_thread.run_sync(self._read, upload, limiter=self._long_lane))
            if _size(sources) > MAX_CHARACTERS:
                raise GistfulError(
                    f"The files hold over {MAX_CHARACTERS:,} characters. Send them in parts."
                )
        if not sources:
            raise GistfulError('There is nothing to read. Send {"text": "..."}, or upload a file.')
        return sources

    def _read(self, upload: Upload) -> Document:
        if is_recording(upload.data) and not self._audio:
            raise GistfulError(
                "That is a recording, which needs a speech model. Start gistful serve with --audio."
            )
        reader = threading.current_thread()

        def stop_if_abandoned(task: str, done: float, total: float | None) -> None:
            if threading.current_thread() is reader:  # a download reports from threads of its own
                from_thread.check_cancelled()

        return read_bytes(upload.data, upload.name, progress=stop_if_abandoned)

    def _report_loading(self, task: str, done: float, total: float | None) -> None:
        self._show_progress(task, done, total)
        last_task, last_time = self._last_report
        if task != last_task or time.monotonic() > last_time + _PROGRESS_INTERVAL:
            self._last_report = task, time.monotonic()
            for emit in tuple(self._awaiting_model):
                emit({"event": "progress", "task": task, "done": done, "total": total})


def _size(sources: Sources) -> int:
    return sum(len(each if isinstance(each, str) else each.text) for each in sources)


def _as_documents(sources: Sources) -> Documents:
    return Documents(
        [
            Document(each, blocks=paragraphs(each)) if isinstance(each, str) else each
            for each in sources
        ]
    )

"""A batch job from start to finish: survey, resume, summarize, publish."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from gistful.batch.columns import new_columns
from gistful.batch.inputs import Input, folder_input, table_input
from gistful.batch.journal import Journal, open_journal
from gistful.batch.outputs import Sheet, writer_for
from gistful.batch.publish import Destination
from gistful.batch.runners import Runner, runner, while_answering
from gistful.batch.work import Task, portable
from gistful.errors import GistfulError
from gistful.models.hub import folder_version
from gistful.progress import Progress, silent
from gistful.summarizer import Summarizer
from gistful.version import __version__

_MOST_NOTICES = 10


@dataclass(frozen=True)
class Result:
    """How a job went. Its output holds every row, the failed ones too."""

    output: Path
    rows: int
    unit: str  # what a row stands for: "row", "file" or "group"
    failed: int
    resumed: int  # rows that an earlier run had done
    method: str
    error_column: str
    notices: tuple[str, ...]

    def __str__(self) -> str:
        return (
            f"Summarized {self.rows - self.failed:,} of {_some(self.rows, self.unit)} into "
            f"{self.output}; {self.failed:,} failed"
            + (f" (see the column {self.error_column!r})." if self.failed else ".")
        )


def run(
    source: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    column: str | None = None,
    group_by: str | Sequence[str] = (),
    sheet: str | None = None,
    output_column: str = "summary",
    details: bool = False,
    overwrite: bool = False,
    restart: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Result:
    """Summarize every row of a table, or every file of a folder, into the table `output`.

    `options` are those of `Summarizer`. A row that fails has its error in the output and is
    counted in the result. After a kill or an exception, the same call goes on where it stopped.
    """
    if source == "":  # as a Path, it would be this folder
        raise GistfulError("The input's name is empty. Name a table or a folder.")
    source, output = Path(source), Path(output)
    keys = [group_by] if isinstance(group_by, str) else list(group_by or ())
    options = asdict(Summarizer(**options).options)  # checked, and with their defaults
    writer = writer_for(output)
    destination = Destination(output, source, overwrite)

    with ExitStack() as stack:
        if not os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            rows = stack.enter_context(table_input(source, column, keys, sheet, progress))
        elif column or keys or sheet:
            raise GistfulError("A folder has no columns or sheets: each file is summarized whole.")
        else:
            rows = folder_input(source)
        added = new_columns(rows.table.columns, output_column, details)
        journal = stack.enter_context(open_journal(destination.journal))
        destination.check_free(journal)
        finished = Sheet(rows, output, added, lambda: journal.cells(details))
        writer.check(finished)

        job = portable(options)
        job |= {"column": rows.column, "group-by": keys, "sheet": sheet, "details": details}
        job |= {"input": rows.fingerprint(), "version of gistful": __version__}
        job["model's folder"] = folder_version(options["model"])
        resumed = _resume(journal, job, restart)
        if resumed < rows.count:
            with runner(workers, scheduler, progress) as where:
                settled = _settled(journal, where, options)
                _summarize(rows, settled, details, where, journal, progress)
        if rows.fingerprint() != job["input"]:
            journal.clear()  # its rows may be of either version
            raise GistfulError(f"{source} changed while it was read. Run the job again.")

        progress(f"Writing {output.name}", 0, None)
        destination.publish(finished, writer, journal)
        result = _result(finished, journal, resumed, options)
        journal.is_spent = True
    return result


def _resume(journal: Journal, job: dict[str, Any], restart: bool) -> int:
    """How many rows are done already. They count only if they are of this very job."""
    if restart or not len(journal):
        journal.clear()
        journal.note("job", job)
    earlier = journal.fact("job")
    changed = [name for name in earlier if job.get(name) != earlier[name]]
    if changed:
        raise GistfulError(
            f"An unfinished job for this output has {_some(len(journal), 'row')} done, but the "
            f"{' and the '.join(changed)} changed since. Undo that to resume it, or add --restart."
        )
    return len(journal)


def _settled(journal: Journal, where: Runner, options: dict[str, Any]) -> dict[str, Any]:
    """The options that the job's first run settled on, so that the method never changes."""
    if journal.fact("options") is None:
        journal.note("options", portable(where.settle(options)))
    settled: dict[str, Any] = journal.fact("options")
    return options | settled


def _summarize(
    rows: Input,
    options: dict[str, Any],
    details: bool,
    where: Runner,
    journal: Journal,
    progress: Progress,
) -> None:
    finished = journal.finished(rows.count)
    done = len(journal)
    task = f"Summarizing {_some(rows.count, rows.unit)}" + (f" ({done:,} done)" if done else "")
    tasks = (
        Task(number, rows.source(row))
        for number, row in enumerate(islice(rows.table, rows.count))
        if not finished[number]
    )
    progress(task, done, rows.count)
    with closing(where.run(options, tasks, rows.count - done, details)) as reports:
        endpoint = options.get("endpoint")
        for report in while_answering(reports, endpoint) if endpoint else reports:
            journal.add(report)
            done += len(report)
            progress(task, done, rows.count)


def _result(finished: Sheet, journal: Journal, resumed: int, options: dict[str, Any]) -> Result:
    rows = finished.input
    method = journal.fact("options")["method"]
    notices = list(rows.table.notices)
    if method != options["method"]:
        notices.append(f"The default model could not be had, so the method was {method}.")
    distinct = journal.notices()
    for notice, count, first in distinct[:_MOST_NOTICES]:
        others = f" and {count - 1:,} more" if count > 1 else ""
        notices.append(f"{_label(rows, first)}{others}: {notice}")
    if len(distinct) > _MOST_NOTICES:
        notices.append("There were other notices. --details keeps each summary's in the output.")
    failed, first_failure = journal.failures()
    if first_failure:
        number, error = first_failure
        notices.append(f"{rows.unit.capitalize()} {number + 1:,} was the first to fail: {error}")
    error_column = finished.added_columns[1]
    return Result(
        finished.output, rows.count, rows.unit, failed, resumed, method, error_column, (*notices,)
    )


def _label(rows: Input, number: int) -> str:
    if rows.unit == "file":
        return str(next(islice(rows.table, number, None)).values["file"])
    return f"{rows.unit.capitalize()} {number + 1:,}"


def _some(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'' if count == 1 else 's'}"

"""The output file appears whole or not at all, and never in place of another unasked."""

import os
import shutil
from pathlib import Path

from gistful.batch.inputs import digest
from gistful.batch.journal import Journal
from gistful.batch.outputs import Sheet, Writer
from gistful.errors import GistfulError


class Destination:
    """An output file, and the files that a job keeps beside it until it is done."""

    def __init__(self, output: Path, source: Path, overwrite: bool) -> None:
        self.output = output
        self.journal = output.with_name(f"{output.name}.resume")
        self._partial = output.with_name(f".{output.name}.partial")
        self._overwrite = overwrite
        try:
            self._check_place(source)
        except OSError as error:
            raise GistfulError(
                f"Cannot write {output}: {error.strerror}. Choose another --output."
            ) from error

    def _check_place(self, source: Path) -> None:
        output = self.output
        if not output.parent.is_dir():
            raise GistfulError(f"There is no folder {output.parent}. Create it first.")
        if output.is_dir():
            raise GistfulError(f"{output} is a folder. Name a file for --output.")
        if output.exists() and os.access(source, os.F_OK) and output.samefile(source):
            raise GistfulError(f"{output} is the input. Choose another --output.")
        if not self.journal.exists():
            self.check_free(None)

    def check_free(self, journal: Journal | None) -> None:
        """Refuse to replace a file, unless this job wrote it just before it was killed."""
        if self._overwrite or not os.path.lexists(self.output):
            return
        if journal is None or journal.fact("published") != digest(self.output):
            raise GistfulError(
                f"{self.output} exists, and is not from an unfinished job. "
                "Add --overwrite to replace it."
            )

    def publish(self, sheet: Sheet, writer: Writer, journal: Journal) -> None:
        try:
            writer.write(sheet, self._partial)
            with self._partial.open("rb+") as file:
                os.fsync(file.fileno())
            self.check_free(journal)
            if self.output.exists():
                shutil.copymode(self.output, self._partial)
            journal.note("published", digest(self._partial))
            self._partial.replace(self.output)
        except OSError as error:
            raise GistfulError(
                f"Cannot write {self.output}: {error.strerror or error}. The summaries are kept: "
                "put that right and run the same command again."
            ) from error
        finally:
            self._partial.unlink(missing_ok=True)

"""One self-contained page about a run, made of sections."""

from gistful.errors import needs_extra

with needs_extra("experiment", "A report"):
    from gistful.experiment.report.page import Section, write_report
    from gistful.experiment.report.plots import Figure

__all__ = ["Figure", "Section", "write_report"]

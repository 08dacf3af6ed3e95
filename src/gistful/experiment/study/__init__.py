"""Blind reader studies: people compare two systems' summaries from a stored run."""

from gistful.errors import needs_extra

with needs_extra("experiment", "A reader study"):
    from gistful.experiment.study.design import Study, new_study
    from gistful.experiment.study.records import Studies, Vote

__all__ = ["Studies", "Study", "Vote", "new_study"]

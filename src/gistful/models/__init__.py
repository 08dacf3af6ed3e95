"""Getting models onto the machine, and keeping them there."""

from gistful.models.cache import cache_folder
from gistful.models.hub import checkpoint
from gistful.models.threads import available_threads

__all__ = ["available_threads", "cache_folder", "checkpoint"]

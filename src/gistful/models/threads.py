"""How many threads this process can keep busy."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

# For each controller that /proc/self/cgroup may name: its folder, and the files that hold the
# microseconds of processor time allowed and the period that they are for.
_QUOTAS = {
    "": ("sys/fs/cgroup", ["cpu.max"]),  # cgroup v2
    "cpu": ("sys/fs/cgroup/cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]),  # v1
}


def available_threads(root: Path = Path("/")) -> int:
    """The cores that we may run on, within a container's or a service's share of them."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    for group, files in _control_groups(root):
        with suppress(OSError, ValueError):  # no such group, or "max"
            quota, period = map(int, " ".join((group / n).read_text() for n in files).split())
            if quota > 0:
                cores = min(cores, quota // period)
    return max(1, cores)


def _control_groups(root: Path) -> Iterator[tuple[Path, list[str]]]:
    """This process's groups and all those above them, any of which may set a quota."""
    try:
        lines = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, name = line.split(":", 2)
        own = PurePosixPath(name.lstrip("/"))
        for controller in _QUOTAS.keys() & controllers.split(","):
            folder, files = _QUOTAS[controller]
            yield from ((root / folder / group, files) for group in (own, *own.parents))

import pytest

from gistful.models import available_threads

V1 = "4:memory:/other\n2:cpuset:/\n1:cpu,cpuacct:/docker/abc\n0::/\n"


def v1(quota, group=""):
    return {f"cpu/{group}cpu.cfs_quota_us": quota, f"cpu/{group}cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("groups", "files", "threads"),
    [
        (None, {}, 8),
        ("0::/", {}, 8),
        ("0::/", {"cpu.max": "max 100000"}, 8),
        ("0::/", {"cpu.max": "250000 100000"}, 2),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "1600000 100000"}, 8),
        ("0::/pod/box", {"pod/box/cpu.max": "300000 100000", "other/cpu.max": "1 1"}, 3),
        ("0::/pod/box", {"pod/box/cpu.max": "max 100000", "pod/cpu.max": "400000 100000"}, 4),
        (V1, v1("300000"), 3),  # Docker shows the container's own group as the root
        (V1, v1("-1"), 8),
        (V1, v1("-1") | v1("200000", "docker/abc/"), 2),
    ],
)
def test_threads_keep_to_the_affinity_and_every_quota(
    tmp_path, monkeypatch, groups, files, threads
):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    files = {f"sys/fs/cgroup/{name}": content for name, content in files.items()}
    for name, content in (files | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content.strip()}\n")
    assert available_threads(tmp_path) == threads

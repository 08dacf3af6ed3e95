"""BART and T5 on ONNX Runtime, in 8-bit integers, with no PyTorch."""

import hashlib
import shutil
from pathlib import Path

from gistful.models import cache, hub
from gistful.progress import Progress, silent

CONVERTER = 3
"""Part of every cache entry's name. Raise it whenever the graphs change."""


def prepare(model: str | Path, progress: Progress = silent, exact: bool = False) -> Path:
    """The folder of a converted model. Only the first call downloads and converts it.

    `exact` keeps it in float32, to test and measure the integer one against.
    """
    precision = "float32" if exact else "int8"
    form = f"v{CONVERTER}-{precision}"
    if source := hub.local_folder(model):
        place = hashlib.sha256(bytes(source)).hexdigest()[:8]
        home, revision = cache.model_folder(f"{source.name}.{place}"), hub.fingerprint(source)
    else:
        home, revision = cache.model_folder(str(model)), hub.PINNED.get(str(model), "*")
        if entries := sorted(home.glob(f"{revision}-{form}")):
            return entries[0]
        source = hub.checkpoint(model, progress)
        revision = source.name

    def build(target: Path) -> None:
        from gistful.generate.engine.convert import convert

        convert(
            source, target, exact, lambda share: progress(f"Converting {model}, once", share, 1)
        )

    # A folder that is trained again and again would otherwise leave a copy each time.
    for outdated in home.glob(f"*-{precision}"):
        if outdated.name != f"{revision}-{form}":
            shutil.rmtree(outdated, ignore_errors=True)
    return cache.build_once(home / f"{revision}-{form}", build, progress)

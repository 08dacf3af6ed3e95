"""BART and T5 on ONNX Runtime, in 8-bit integers, with no PyTorch."""

import hashlib
import shutil
from pathlib import Path

from gistful.generate.checkpoint import FILES, TRAINED
from gistful.models import cache, hub
from gistful.progress import Progress, silent

CONVERTER = 1
"""Part of every cache entry's name. Raise it whenever the graphs change."""


def prepare(model: str | Path, progress: Progress = silent, bits: int = 7) -> Path:
    """The folder of a converted model. Only the first call downloads and converts it.

    `bits` is the size of the encoder's weights; 32 keeps the whole model in float32.
    """
    form = f"v{CONVERTER}-{bits}bit"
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

        task = f"Converting {model}, once"
        convert(source, target, bits, lambda share: progress(task, share, 1))
        for name in (*FILES, TRAINED):
            if (source / name).exists():
                shutil.copyfile(source / name, target / name)

    return cache.build_once(home / f"{revision}-{form}", build, progress)

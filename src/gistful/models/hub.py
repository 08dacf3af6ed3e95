"""Finding a checkpoint: in a folder, in Hugging Face's cache, or on its hub."""

import hashlib
import os
import re
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from gistful.errors import GistfulError
from gistful.progress import Progress, silent

_T = TypeVar("_T")

SUMMARY_MODEL = "facebook/bart-large-cnn"
HEADLINE_MODEL = "google/flan-t5-base"
PINNED = {
    SUMMARY_MODEL: "37f520fa929c961707657b28798b30c003dd100b",
    HEADLINE_MODEL: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
}

PATIENCE = 5.0
"""Seconds that the hub has to answer. Its own client would go on trying for minutes."""

_SMALL_FILES = 20_000_000  # bytes; the total grows past this once the weights' size is known
_PATTERNS = ["*.json", "model*.safetensors", "merges.txt", "vocab.txt", "*.model"]
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*(@[\w./-]+)?")


def local_folder(model: str | Path) -> Path | None:
    """The folder that `model` names, or None if it is a hub name."""
    folder = Path(os.path.expanduser(model))  # noqa: PTH111 (Path's raises on an unknown user)
    if os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        return folder.resolve()
    if isinstance(model, Path) or not _HUB_NAME.fullmatch(model):
        raise GistfulError(
            f"The model {str(model)!r} is neither a folder nor a hub name such as {SUMMARY_MODEL}."
        )
    return None


def fingerprint(folder: Path) -> str:
    """What stands for a revision in a local folder: it changes when any of its files does."""
    files = [(path.name, path.stat()) for path in sorted(folder.iterdir()) if path.is_file()]
    facts = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:40]


def folder_version(model: str | None) -> str | None:
    """The fingerprint of a model that is a folder here, which changes if it is trained again."""
    with suppress(GistfulError, OSError):  # an endpoint's model may have any name
        if model and (folder := local_folder(model)):
            return fingerprint(folder)
    return None


def checkpoint(model: str | Path, progress: Progress = silent) -> Path:
    """A folder with a model's weights, settings and tokenizer, downloaded if need be.

    A hub name may end in `@revision`. A downloaded folder is named for its commit.
    """
    if folder := local_folder(model):
        return folder
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    warnings.filterwarnings("ignore", "Not enough free disk space")  # the error says it once
    import huggingface_hub as hub

    name, _, revision = str(model).partition("@")
    revision = revision or PINNED.get(name, "main")
    config = hub.try_to_load_from_cache(name, "config.json", revision=revision)
    if isinstance(config, str) and _is_whole(Path(config).parent):
        return Path(config).parent
    try:
        url = hub.hf_hub_url(name, "config.json", revision=revision)
        _within(PATIENCE, lambda: hub.get_hf_file_metadata(url, timeout=PATIENCE))
        folder = _download(name, revision, progress)
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        raise GistfulError(_explain(name, error)) from error
    if not any(folder.glob("model*.safetensors")):
        raise GistfulError(
            f"{name} has no safetensors weights, and gistful loads no other kind. "
            "Save it with transformers' save_pretrained, and name that folder."
        )
    return folder


def _is_whole(folder: Path) -> bool:
    """Whether a cached download has what a model needs, rather than having been cut short."""
    shards = [path.name for path in folder.glob("model-*-of-*.safetensors")]
    weights = (folder / "model.safetensors").exists() or any(
        name.endswith(f"-of-{len(shards):05}.safetensors") for name in shards
    )
    tokenizers = (["tokenizer.json"], ["vocab.json", "merges.txt"], ["vocab.txt"])
    return weights and any(all((folder / n).exists() for n in names) for names in tokenizers)


def _download(name: str, revision: str, progress: Progress) -> Path:
    """On another thread, because after Ctrl-C the hub's client waits for its files to finish."""
    from huggingface_hub import snapshot_download

    abandoned = threading.Event()

    def report(done: float, total: float) -> None:
        if abandoned.is_set():
            raise GistfulError("The download was stopped.")
        progress(f"Downloading {name}", done, total)

    settings = {"revision": revision, "allow_patterns": _PATTERNS, "tqdm_class": _reporter(report)}
    try:
        return Path(_within(None, lambda: snapshot_download(name, **settings)))
    finally:
        abandoned.set()


def _within(seconds: float | None, call: Callable[[], _T]) -> _T:
    """The call's result, or TimeoutError. A socket's time-out would not cover a name look-up."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)


def _reporter(report: Callable[[float, float], None]) -> Any:
    """A tqdm class that draws nothing, and passes the bytes downloaded to `report`."""
    from tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            self.counts_bytes = options.get("unit") == "B"
            options.pop("name", None)
            super().__init__(*args, **{**options, "disable": True})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if self.counts_bytes and self.n < (self.total or 0) > _SMALL_FILES:
                report(self.n, self.total)

    return Reporter


def _explain(name: str, error: Exception) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404):
        return (
            f"The model {name} is not a folder here, and the hub does not offer it ({status}). "
            "Check its name, or set HF_TOKEN if it is private."
        )
    if isinstance(error, OSError) and (error.filename or "space" in str(error)):
        return (
            f"{name} cannot be saved: {error.strerror or error}. "
            "Put that right, or set HF_HOME to another folder."
        )
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return (
            f"{name} cannot be downloaded, because the hub's certificate is not trusted here. "
            "Behind a proxy that inspects traffic, set SSL_CERT_FILE to a file with its authority."
        )
    return (
        f"{name} is not on this machine, and the model hub cannot be reached. "
        f"Run `gistful models fetch {name}` when you are online, or use --method extractive."
    )

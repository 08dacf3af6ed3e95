"""A trained network's folder: model.safetensors, tokenizer.json and gistful.json."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from gistful.errors import GistfulError
from gistful.generate.checkpoint import FORMAT, TRAINED, load_tokenizer, read_trained
from gistful.networks import network_class
from gistful.networks.batches import Tensors
from gistful.networks.finetune import Finetune
from gistful.networks.model import Model
from gistful.networks.vocabulary import Vocabulary

WEIGHTS = "model.safetensors"


def write_whole(path: Path, contents: bytes | Tensors, **metadata: str) -> None:
    """Write a file so that a kill leaves either the old one or the new."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        if isinstance(contents, bytes):
            partial.write_bytes(contents)
        else:
            partial.touch()
            usual = partial.stat().st_mode  # safetensors would let only its owner read the file
            save_file(contents, partial, {"format": "pt", **metadata})
            partial.chmod(usual)
        partial.replace(path)
    except (OSError, SafetensorError) as error:
        partial.unlink(missing_ok=True)
        raise GistfulError(f"Cannot write {path} ({error}). Is the disk full?") from error


def write(folder: Path, name: str, model: Model, weights: Tensors) -> None:
    """Save a network with the given weights, which may be more exact than those it runs on."""
    weights, files = model.files(weights)
    write_whole(folder / WEIGHTS, {key: each.cpu().contiguous() for key, each in weights.items()})
    description = {
        "format": FORMAT,
        "network": name,
        "words": model.config.words,
        **model.facts(),
        "start": model.vocabulary.start,
        "end": model.vocabulary.end,
        "settings": asdict(model.config),
    }
    files[TRAINED] = json.dumps(description, indent=2).encode()  # last: it says that all is there
    for file, contents in files.items():
        write_whole(folder / file, contents)


def describe(folder: Path) -> dict[str, Any]:
    """What gistful.json says."""
    description = read_trained(folder)
    if not isinstance(description.get("format"), int):
        raise GistfulError(f"{folder} is not a folder that `gistful train` wrote.")
    return description


def read(folder: Path, settings: Mapping[str, object] | None = None) -> Model:
    """The network in a folder, in float32 on the CPU, perhaps with some settings changed."""
    description = describe(folder)
    try:
        kind = network_class(description["network"])
        config = type(kind.defaults)(**description["settings"]).changed(settings or {})
        if issubclass(kind, Finetune):
            return kind.from_checkpoint(config, folder)  # type: ignore[arg-type]
        start, end = tuple(description["start"]), description["end"]
        vocabulary = Vocabulary(load_tokenizer(folder), start, end)
        with torch.random.fork_rng(devices=[]):
            model = kind(config, vocabulary)
        model.load_state_dict(load_file(folder / WEIGHTS))
    except (KeyError, TypeError, RuntimeError, OSError, SafetensorError) as error:
        if settings:
            read(folder)  # to blame the folder, if the fault is its own
            raise GistfulError(
                f"The weights in {folder} do not fit the settings {', '.join(settings)}. "
                "Leave out those that change the network's shape."
            ) from error
        reason = f"{type(error).__name__}: {str(error).splitlines()[0]}"
        raise GistfulError(
            f"The model in {folder} is damaged ({reason}). Train it again."
        ) from error
    return model

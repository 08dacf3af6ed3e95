"""Trainable networks in PyTorch: one file each, with their shared layers beside them."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from gistful.errors import GistfulError, needs_extra

if TYPE_CHECKING:
    from gistful.extract.ranker import Ranker
    from gistful.generate.decoder import Network
    from gistful.networks.model import Model

# Each is the class of that name in the module of that name: `sentence_pointer.SentencePointer`.
NETWORKS = {
    "finetune": "A BART or T5 checkpoint, trained further.",
    "pointer-generator": "Attention RNN that copies, with coverage (See et al. 2017).",
    "paragraph": "Pointer-generator over paragraphs, on T5's embeddings.",
    "transformer": "Encoder-decoder, new or on a BERT or RoBERTa encoder.",
    "abs": "Feed-forward language model with an encoder (Rush et al. 2015).",
    "ras": "Convolutional encoder, recurrent decoder (Chopra et al. 2016).",
    "hierarchical": "Word and sentence attention (Nallapati et al. 2016).",
    "intra-attention": "Self-critical training on ROUGE (Paulus et al. 2017).",
    "query-attention": "Summaries for a query, with diversity (Nema et al. 2017).",
    "summarunner": "Extracts by content, salience and novelty (Nallapati et al. 2017).",
    "sentence-classifier": "Extracts with a hierarchical LSTM (Subramanian et al. 2019).",
    "sentence-pointer": "Points at one sentence after another (Subramanian et al. 2019).",
    "tlm": "GPT-2 on introduction, extract and abstract (Subramanian et al. 2019).",
}


def network_class(name: str) -> "type[Model]":
    if name not in NETWORKS:
        raise GistfulError(f"There is no network {name!r}. Choose from: {', '.join(NETWORKS)}.")
    with needs_extra("train", f"The {name} network"):
        module = import_module(f"gistful.networks.{name.replace('-', '_')}")
    found: type[Model] = getattr(module, name.title().replace("-", ""))
    return found


def load(
    folder: str | Path, device: str | None = "cpu", threads: int | None = None
) -> "Network | Ranker":
    """What `gistful train` wrote to a folder, ready to summarize."""
    with needs_extra("train", "A trained network"):
        from gistful.networks import devices, storage

    devices.use_threads(threads)
    return devices.place(storage.read(Path(folder)), devices.choose(device or "cpu")).serve()

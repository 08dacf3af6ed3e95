"""The parts of a BART or T5 checkpoint that are not weights: its tokenizer and its settings."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tokenizers import ByteLevelBPETokenizer, Tokenizer, processors

from gistful.errors import GistfulError
from gistful.generate.decoder import Prompt, Settings

TRAINED = "gistful.json"
"""The file that marks a folder written by `gistful train`."""

FORMAT = 1
"""The version of such folders."""

FILES = ("config.json", "generation_config.json", "tokenizer.json", "vocab.json", "merges.txt")


def read_json(path: Path) -> dict[str, Any]:
    """A settings file's contents, or nothing if there is no such file."""
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (OSError, TypeError, ValueError) as error:
        raise GistfulError(f"{path} cannot be read ({error}). Fetch the model again.") from error


def read_trained(folder: Path) -> dict[str, Any]:
    """What `gistful train` noted in a folder, or nothing if it is another's."""
    notes = read_json(folder / TRAINED)
    if isinstance(version := notes.get("format"), int) and version > FORMAT:
        raise GistfulError(f"{folder} was written by a newer gistful. Upgrade gistful to use it.")
    return notes


def read_config(folder: Path) -> dict[str, Any]:
    """The checkpoint's config.json, provided that it is one that we can run."""
    read_trained(folder)  # refuses a newer folder
    config = read_json(folder / "config.json")
    kind = config.get("model_type")
    if kind not in ("bart", "t5"):
        found = f"holds a {kind} model" if kind else "has no config.json that names a model"
        raise GistfulError(
            f"{folder} {found}. Use a BART or T5 checkpoint or a folder that `gistful train` "
            "wrote, or serve the model and name it with --endpoint."
        )
    return config


class Checkpoint:
    """Turns prompts into tokens and tokens into text, as the model in `folder` expects."""

    def __init__(self, folder: Path, headline: bool = False) -> None:
        self.config = read_config(folder)
        self.tokenizer = load_tokenizer(folder)
        trained = read_trained(folder)
        task = self.config.get("task_specific_params") or {}
        generation = {
            **self.config,
            **task.get("summarization", {}),
            **read_json(folder / "generation_config.json"),
        }
        generation = {key: value for key, value in generation.items() if value is not None}
        self.prefix: str = trained.get("prefix", _task_prefix(self.config, headline))
        window = self.config.get("max_position_embeddings") or self.config.get("n_positions", 512)
        room = window - len(self.encode([Prompt("")])[0])
        self.settings = _settings(generation, room, window, trained.get("words"))

    def count(self, texts: Sequence[str]) -> list[int]:
        """How many tokens each text takes after a space."""
        encode = self.tokenizer.encode
        return [len(encode(f" {text}", add_special_tokens=False)) for text in texts]

    def encode(self, prompts: Sequence[Prompt]) -> list[list[int]]:
        """Each prompt's input tokens, with the task prefix and special tokens."""
        return [self.tokenizer.encode(self.prefix + prompt.text).ids for prompt in prompts]

    def decode(self, tokens: Sequence[int]) -> str:
        return str(self.tokenizer.decode(list(tokens), skip_special_tokens=True))


def _task_prefix(config: dict[str, Any], headline: bool) -> str:
    if config["model_type"] != "t5":
        return ""
    return "Write a headline for this article: " if headline else "summarize: "


def _settings(generation: dict[str, Any], room: int, window: int, words: int | None) -> Settings:
    start = [generation.get("decoder_start_token_id", generation.get("pad_token_id", 0))]
    if "forced_bos_token_id" in generation:
        start.append(generation["forced_bos_token_id"])
    end = generation["eos_token_id"]
    longest = generation.get("max_length", 20)  # 20 is transformers' stand-in for "not set"
    return Settings(
        start=tuple(start),
        end=end[0] if isinstance(end, list) else end,
        window=room,
        max_tokens=min(200 if longest == 20 else longest, window) - len(start),
        min_tokens=max(generation.get("min_length", 0) - len(start), 0),
        length_penalty=generation.get("length_penalty", 1.0),
        no_repeat=generation.get("no_repeat_ngram_size", 0),
        words=words,
    )


def load_tokenizer(folder: Path) -> Tokenizer:
    try:
        if (folder / "tokenizer.json").exists():
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        else:  # older BART checkpoints ship only the two files of their byte-pair encoding
            pairs = ByteLevelBPETokenizer(str(folder / "vocab.json"), str(folder / "merges.txt"))
            tokenizer = Tokenizer.from_str(pairs.to_str())
            tokenizer.add_special_tokens(["<s>", "<pad>", "</s>", "<unk>"])
            ids = tokenizer.get_vocab()
            frame = ("</s>", ids["</s>"]), ("<s>", ids["<s>"])
            tokenizer.post_processor = processors.RobertaProcessing(*frame)
    except Exception as error:  # tokenizers raises nothing narrower
        raise GistfulError(
            f"{folder} has no usable tokenizer.json. Save the model's tokenizer there."
        ) from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # "</s>" in a user's text is text
    return tokenizer

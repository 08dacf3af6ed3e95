"""Text to token ids and back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers


@dataclass(frozen=True)
class Vocabulary:
    """A tokenizer, with the tokens that open and close a summary."""

    tokenizer: Tokenizer
    start: tuple[int, ...]
    end: int

    @classmethod
    def learn(cls, texts: Iterable[str], size: int) -> Self:
        """Byte-level subwords, which can spell any text."""
        tokenizer = Tokenizer(models.BPE())
        words = Counter(word for text in texts for word in text.split())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
        tokenizer.decoder = decoders.ByteLevel()
        trainer = trainers.BpeTrainer(
            vocab_size=size,
            min_frequency=3,
            special_tokens=["<s>", "</s>"],
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
            show_progress=False,
        )
        tokenizer.train_from_iterator((f" {word}" * n for word, n in words.items()), trainer)
        tokenizer.encode_special_tokens = True  # "</s>" in a document is only text
        return cls(tokenizer, start=(0,), end=1)

    def __len__(self) -> int:
        return self.tokenizer.get_vocab_size()

    def encode(self, texts: Iterable[str], special: bool = False) -> list[list[int]]:
        """Each text's tokens; if `special`, between those that go round a model's input."""
        flat = [" ".join(text.split()) for text in texts]
        encodings = self.tokenizer.encode_batch_fast(flat, add_special_tokens=special)
        return [encoding.ids for encoding in encodings]

    def text(self, tokens: Sequence[int]) -> str:
        return self.tokenizer.decode(list(tokens), skip_special_tokens=True).strip()

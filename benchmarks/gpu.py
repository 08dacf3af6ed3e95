"""BART and T5 on a GPU, against transformers with the same precision, inputs and search.

The weights are random, in the shapes of bart-large-cnn and flan-t5-base, so nothing is downloaded
and every output is made to run to the same length.
"""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
import transformers

from benchmarks import harness
from gistful.generate.beam import beam_search
from gistful.generate.decoder import Prompt
from gistful.networks import pretrained
from gistful.networks.vocabulary import Vocabulary

WRITTEN = 60
SPECIAL = {"decoder_start_token_id": 0, "pad_token_id": 0, "eos_token_id": 1}
SHAPES = {
    "BART large": transformers.BartConfig(vocab_size=50264, forced_eos_token_id=None, **SPECIAL),
    "T5 base": transformers.T5Config(
        d_model=768,
        d_ff=2048,
        num_heads=12,
        num_layers=12,
        feed_forward_proj="gated-gelu",
        tie_word_embeddings=False,
        **SPECIAL,
    ),
}
SEARCHES = [(1, 1), (4, 1), (1, 16), (4, 16)]  # beams, and documents at once


def ours(network, batches, beams):
    settings = replace(
        network.settings, beams=beams, min_tokens=WRITTEN, max_tokens=WRITTEN, no_repeat=3
    )
    for texts in batches:
        written = beam_search(network.read([Prompt(text) for text in texts]), settings)
        assert len(written[0]) + 1 == WRITTEN


def theirs(model, network, batches, beams):
    lengths = {"min_new_tokens": WRITTEN, "max_new_tokens": WRITTEN}
    for texts in batches:
        tokens = network.writer.checkpoint.encode([Prompt(text) for text in texts])
        source = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, tokens)), True)
        source = source.to(model.device)
        written = model.generate(
            source, attention_mask=source != 0, num_beams=beams, no_repeat_ngram_size=3, **lengths
        )
        assert len(written.tolist()[0]) == WRITTEN + 1


def lines(name, texts, device):
    vocabulary = Vocabulary.learn(texts, 30000)
    with torch.device(device), tempfile.TemporaryDirectory() as folder:
        model = transformers.AutoModelForSeq2SeqLM.from_config(SHAPES[name]).eval()
        model.save_pretrained(folder)
        vocabulary.tokenizer.save(f"{folder}/tokenizer.json")
        with torch.device("cpu"):
            network = pretrained.load(Path(folder), device)
    model.to(next(network.writer.parameters()).dtype)
    fitting = [
        vocabulary.text(each[: network.settings.window]) for each in vocabulary.encode(texts)
    ]
    for beams, size in SEARCHES:
        batches = [fitting[start : start + size] for start in range(0, 3 * size, size)]
        seconds = []
        for work in partial(ours, network), partial(theirs, model, network):
            work(batches, beams)
            seconds.append(harness.seconds(partial(work, batches, beams)) / (3 * size))
        milliseconds = (f"{1000 * each:.1f}" for each in seconds)
        yield name, beams, size, *milliseconds, f"{seconds[1] / seconds[0]:.1f}×"


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("--device", default="cuda")
    arguments = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    texts = [row["document"] for row in harness.rows(arguments.data, "cnndm")]
    peer = f"transformers {transformers.__version__}"
    header = ["Shape", "Beams", "Batch", "gistful, ms an article", peer, "Ratio"]
    rows = (line for name in SHAPES for line in lines(name, texts, arguments.device))
    harness.print_table(header, rows)


if __name__ == "__main__":
    main()

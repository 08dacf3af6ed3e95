"""Tokens a second in training and in beam search, against Eole at equal size and batch.

Both get the same token ids, batches, dropout and optimizer, and write the same number of tokens.
Eole pins libraries that we do not need, so install it alone:

    pip install --no-deps eole pyonmttok configargparse sacrebleu portalocker colorama tabulate
"""

import logging
import warnings
from copy import deepcopy
from dataclasses import replace
from functools import partial

import numpy as np
import torch

from benchmarks import harness
from gistful import datasets
from gistful.generate.beam import beam_search
from gistful.networks import devices, network_class
from gistful.training.data import Batches
from gistful.training.learner import Learner
from gistful.training.team import Team

BATCH, SEARCH_BATCH, BEAMS, WRITTEN, DROPOUT, RATE = 64, 32, 5, 20, 0.1, 1e-4
COMMON = {"vocabulary_size": 8000, "dropout": DROPOUT}
SHARED = {"share_embeddings": True, "share_decoder_embeddings": True, "hidden_size": 256}
NETWORKS = {
    "Attention LSTM": (
        "pointer-generator",
        {"copy": False, "coverage": False, "embedding_size": 256, "attention_size": 256},
        {
            "architecture": "rnn",
            "layers": 1,
            "embeddings": {"word_vec_size": 256},
            "encoder": {"encoder_type": "brnn", "bridge": True},
            "decoder": {"decoder_type": "rnn", "global_attention": "mlp"},
        },
    ),
    "Transformer": (
        "transformer",
        {"size": 256, "heads": 4, "feed_forward": 512, "layers": 2},
        {
            "architecture": "transformer",
            "layers": 2,
            "heads": 4,
            "transformer_ff": 512,
            "embeddings": {"word_vec_size": 256, "position_encoding_type": "SinusoidalConcat"},
        },
    ),
}
EOLE_PRECISIONS = {
    "float32": {"compute_dtype": "fp32"},
    "mixed": {"compute_dtype": "bf16", "use_amp": True},
    "bfloat16": {"compute_dtype": "bf16", "use_amp": False},
}


class Eole:
    """Eole's own trainer and translator, on batches that are already tokens."""

    def __init__(self, model, precision, tokens, device):
        from eole.config.run import PredictConfig, TrainConfig
        from eole.inputters.inputter import dict_to_vocabs
        from eole.models.model import get_model_class
        from eole.predict import GNMTGlobalScorer, Translator
        from eole.trainer import build_trainer
        from eole.utils.optimizers import Optimizer

        self.device, self.pad = device, tokens
        number = 0 if device.type == "cuda" else -1
        where = {"gpu_ranks": [0] * (number + 1), "self_attn_backend": "pytorch"}
        training = {"optim": "adamw", "learning_rate": RATE, "max_grad_norm": 2, **where}
        training |= {"dropout": [DROPOUT], "attention_dropout": [0], **precision}
        config = TrainConfig(
            src_vocab="", share_vocab=True, data={}, model=SHARED | model, training=training
        )
        words = ["<s>", "</s>", *map(str, range(2, tokens)), "<blank>", "<unk>"]
        roles = {"bos": "<s>", "eos": "</s>", "pad": "<blank>", "unk": "<unk>"}
        specials = {f"{role}_token": word for role, word in roles.items()}
        vocabs = dict_to_vocabs({"src": words, "tgt": words, "specials": specials})
        self.model = get_model_class(config.model).for_training(
            config.model, vocabs, config.training, device_id=number
        )
        for layer in self.model.modules():
            if hasattr(layer, "dropout_1"):  # inside the feed-forward layer, where we have none
                layer.dropout_1.p = 0
        optimizer = Optimizer.from_config(self.model, config)
        self.trainer = build_trainer(config, number, self.model, vocabs, optimizer)
        search = PredictConfig.model_construct(
            beam_size=BEAMS, min_length=WRITTEN, max_length=WRITTEN, max_length_ratio=0, **where
        )
        scorer = GNMTGlobalScorer.from_config(search)
        self.translator = Translator(self.model, vocabs, search, config.model, number, scorer)

    def batch(self, rows):
        def padded(arrays):
            tensors = [torch.from_numpy(each).long() for each in arrays]
            return torch.nn.utils.rnn.pad_sequence(tensors, True, self.pad).to(self.device)

        source = padded(row["source"] for row in rows)
        target = padded(np.append(0, row["target"]) for row in rows)
        lengths = (source != self.pad).sum(1)
        origins = {"cid": ["train"] * len(rows), "cid_line_number": list(range(len(rows)))}
        unused = {"images": None, "prefix_len": None}
        return {"src": source, "srclen": lengths, "tgt": target, **origins, **unused}

    def train(self, batches):
        self.model.train()
        self.trainer.train([(batch, 0) for batch in batches], train_steps=0)

    def search(self, batches):
        self.model.eval()
        for batch in batches:
            found = self.translator.predict_batch({**batch}, attn_debug=False)
            assert len(found["predictions"][0][0]) == WRITTEN


def our_search(writer, batches):
    settings = replace(writer.settings, beams=BEAMS, min_tokens=WRITTEN, max_tokens=WRITTEN)
    for rows in batches:
        found = beam_search(writer.serve().decoder(rows), settings)
        assert len(found[0]) + 1 == WRITTEN


def our_training(learner, batches):
    for rows in batches:
        learner.step(rows, RATE)


def speed(work, tokens, device):
    """After a pass that warms up: a run of any length meets the same few shapes again."""

    def finished():
        work()
        if device.type == "cuda":
            torch.cuda.synchronize()

    finished()
    return tokens / harness.seconds(finished, repeats=2)


def measure(label, examples, device, steps):
    """The table's lines, which time our training only as they are read: our trainer changes how
    the process allocates memory, so everything else is timed first."""
    name, settings, model = NETWORKS[label]
    kind = network_class(name)
    writer = kind.new(kind.defaults.changed(COMMON | settings), examples)
    rows = writer.rows(examples)
    plan = Batches(rows, BATCH, 0, device)
    batches = [plan[step] for step in range(steps)]
    trained = sum(len(row["source"]) + len(row["target"]) for each in batches for row in each)
    searched = [each[:SEARCH_BATCH] for each in batches[: steps // 2]]
    written = WRITTEN * SEARCH_BATCH * len(searched)

    theirs = {"Training": {}, "Beam search": {}}
    for precision, options in EOLE_PRECISIONS.items():
        eole = Eole(model, options, len(writer.vocabulary), device)
        work = partial(eole.train, list(map(eole.batch, batches)))
        theirs["Training"][precision] = speed(work, trained, device)
        if precision != "mixed":
            sources = [eole.batch(each) for each in searched]
            work = partial(eole.search, [{k: s[k] for k in ("src", "srclen")} for s in sources])
            theirs["Beam search"][precision] = speed(work, written, device)
    sizes = [sum(map(torch.numel, each.parameters())) / 1e6 for each in (writer, eole.model)]

    served = devices.place(deepcopy(writer), device)
    ours = {"Beam search": speed(partial(our_search, served, searched), written, device)}

    def lines():
        learner = Learner(writer, Team(device), devices.fastest_dtype(device), "adamw", clip=2)
        ours["Training"] = speed(partial(our_training, learner, batches), trained, device)
        for job, peer in theirs.items():
            speeds = [f"{peer[each]:,.0f}" if each in peer else "" for each in EOLE_PRECISIONS]
            ratio = f"{ours[job] / max(peer.values()):.1f}×"
            yield label, "{:.1f}; {:.1f}".format(*sizes), job, f"{ours[job]:,.0f}", *speeds, ratio

    return lines()


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--steps", type=int, default=4, help="batches in each timing")
    parser.add_argument("--network", choices=list(NETWORKS), action="append")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    device = devices.choose(arguments.device)
    examples = list(datasets.load(arguments.data / "inshorts" / "train.jsonl.gz", 6400))
    chosen = arguments.network or NETWORKS
    pending = [measure(label, examples, device, arguments.steps) for label in chosen]
    peers = [f"Eole, {precision}" for precision in EOLE_PRECISIONS]
    header = ["Network", "Million weights", "Job", "gistful", *peers, "Over Eole's best"]
    harness.print_table(header, (line for lines in pending for line in lines))


if __name__ == "__main__":
    main()

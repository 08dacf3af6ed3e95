"""Tiny networks, invented words to teach them, and tiny checkpoints in transformers' layout."""

import itertools
import random

import torch

from gistful.datasets import Example
from gistful.networks import network_class
from gistful.networks.vocabulary import Vocabulary
from gistful.training.data import Batches
from gistful.training.learner import Learner
from gistful.training.team import Team

CPU = torch.device("cpu")
DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]
WORDS = ["".join(letters) for letters in itertools.product("bdfgl", "aeiou", "mnt")]

_SMALL = {
    "embedding_size": 24,
    "hidden_size": 32,
    "attention_size": 16,
    "size": 32,
    "feed_forward": 64,
    "heads": 2,
    "layers": 2,
    "dropout": 0,
    "beams": 2,
}


def small(name, **settings):
    """Settings that make a network tiny."""
    known = vars(network_class(name).defaults)
    return {key: value for key, value in _SMALL.items() if key in known} | settings


def build(name, examples, checkpoint=None, **settings):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    kind = network_class(name)
    return kind.new(kind.defaults.changed(small(name, **settings)), examples, checkpoint)


def teach(model, examples, steps, rate=0.01, size=32):
    learner = Learner(model, Team(CPU), torch.float32, "adamw", clip=1)
    batches = Batches(model.rows(examples), size, 0, CPU)
    for step in range(steps):
        learner.step(batches[step], rate * min(1, (step + 1) / 10, 3 * (1 - step / steps)))
    return model.eval()


def accuracy(model, examples):
    written = model.summarize(examples)
    right = [text == each.references[0] for text, each in zip(written, examples, strict=True)]
    return sum(right) / len(right)


def invent(task, count, seed=0, **arguments):
    """Examples from a function of a random source that gives a document, a summary, a query."""
    source = random.Random(seed)
    made = (task(source, **arguments) for _ in range(count))
    return [
        Example(str(n), (text,), (gist,), *query) for n, (text, gist, *query) in enumerate(made)
    ]


def after_key(source, answers=WORDS[:12], fillers=WORDS[:12]):
    """The summary is the word after "key"."""
    words = source.choices(fillers, k=source.randint(3, 6))
    answer = source.choice(answers)
    words.insert(source.randint(0, len(words)), f"key {answer}")
    return " ".join(words), answer


def story(source):
    """Paragraphs of sentences of all lengths, a summary of some of their words, and a query."""
    sentences = [
        " ".join(source.choices(WORDS, k=source.randint(2, 7))).capitalize() + "."
        for _ in range(source.randint(1, 6))
    ]
    text = "".join(sentence + source.choice([" ", "\n\n"]) for sentence in sentences)
    gist = [*source.choice(sentences).split(), *source.choices(WORDS, k=source.randint(0, 2))]
    return text.strip(), " ".join(gist), " ".join(source.choices(WORDS, k=source.randint(1, 4)))


def tiny_checkpoint(kind, folder, examples):
    """Save a random model of transformers' with a tokenizer for the examples, and return it."""
    import transformers as t
    from tokenizers.processors import TemplateProcessing

    texts = [text for each in examples for text in (*each.documents, *each.references)]
    tokenizer = Vocabulary.learn(texts, 600).tokenizer
    template = {"t5": "$A </s>", "flan": "$A </s>", "gpt2": "$A"}.get(kind, "<s> $A </s>")
    tokenizer.post_processor = TemplateProcessing(
        template, special_tokens=[("<s>", 0), ("</s>", 1)]
    )
    if kind == "gpt2":
        tokenizer.pre_tokenizer.add_prefix_space = False
    common = {"vocab_size": tokenizer.get_vocab_size(), "eos_token_id": 1, "pad_token_id": 0}
    t5 = common | {"d_model": 32, "d_kv": 8, "d_ff": 48, "num_heads": 3, "num_layers": 2}
    t5 |= {"decoder_start_token_id": 0, "relative_attention_max_distance": 20}
    bart = {"d_model": 32, "decoder_start_token_id": 1, "max_position_embeddings": 128}
    for side in ("encoder", "decoder"):
        bart |= {f"{side}_layers": 2, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 48}
    bert = common | {"hidden_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2}
    bert |= {"intermediate_size": 48, "initializer_range": 0.2, "pad_token_id": 2}
    gpt2 = {"n_embd": 32, "n_head": 2, "n_layer": 2, "bos_token_id": 1, "initializer_range": 0.2}
    flan = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}
    torch.manual_seed(0)
    model = {
        "t5": lambda: t.T5ForConditionalGeneration(t.T5Config(**t5)),
        "flan": lambda: t.T5ForConditionalGeneration(t.T5Config(**t5, **flan)),
        "bart": lambda: t.BartForConditionalGeneration(
            t.BartConfig(**common, **bart, init_std=0.2)
        ),
        "bert": lambda: t.BertForMaskedLM(t.BertConfig(**bert)),
        "roberta": lambda: t.RobertaModel(t.RobertaConfig(**bert)),
        "gpt2": lambda: t.GPT2LMHeadModel(t.GPT2Config(**common, **gpt2)),
    }[kind]()
    if kind == "bart":
        model.generation_config.forced_bos_token_id = 0
        model.final_logits_bias.normal_()
    model.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return model.eval()

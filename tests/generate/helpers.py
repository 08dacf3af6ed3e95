"""Tiny random checkpoints, with real tokenizers."""

from pathlib import Path

import torch
import transformers
from tokenizers import ByteLevelBPETokenizer, Tokenizer, processors

ARTICLE = Path(__file__).parents[2] / "examples" / "article.txt"


def save_tokenizer(folder, frame):
    pairs = ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>"]
    pairs.train([str(ARTICLE)], 400, special_tokens=specials, show_progress=False)
    tokenizer = Tokenizer.from_str(pairs.to_str())
    tokenizer.post_processor = processors.TemplateProcessing(
        single=frame, special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    return tokenizer.get_vocab_size()


def tiny_model(folder, kind="bart", seed=0):
    """Its weights are large enough for the output to depend on the input."""
    torch.manual_seed(seed)
    size = save_tokenizer(folder, "<s> $A </s>" if kind == "bart" else "$A </s>")
    ends = {"vocab_size": size, "pad_token_id": 1, "eos_token_id": 2}
    if kind == "bart":
        sides = {"layers": 2, "attention_heads": 4, "ffn_dim": 48}
        shape = {f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in sides.items()}
        config = transformers.BartConfig(
            d_model=32, init_std=0.4, max_position_embeddings=256, **shape, **ends
        )
        model = transformers.BartForConditionalGeneration(config)
        model.final_logits_bias.normal_()[0, 2] = 3.5
        model.generation_config.forced_bos_token_id = 0
    else:
        shape = {"d_model": 32, "d_kv": 12, "d_ff": 48, "num_layers": 2, "num_heads": 4}
        config = transformers.T5Config(
            feed_forward_proj="relu" if kind == "t5" else "gated-gelu",
            tie_word_embeddings=kind == "t5",
            decoder_start_token_id=1,
            initializer_factor=1.6,
            **shape,
            **ends,
        )
        model = transformers.T5ForConditionalGeneration(config)
    for name, parameter in model.named_parameters():
        if name.endswith(".bias") or "norm" in name:
            parameter.data += 0.2 * torch.randn_like(parameter)
    model.generation_config.max_length = 30
    model.generation_config.forced_eos_token_id = 2
    model.save_pretrained(folder)
    return model.eval()

import json

from tests.networks.helpers import after_key, invent, small

EXAMPLES = invent(after_key, 240)


def write(path, examples):
    rows = ({"document": each.documents[0], "summary": each.references[0]} for each in examples)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def options(folder, network="pointer-generator", **changes):
    """Keywords for a small, quick run in a folder."""
    return {
        "network": network,
        "train": write(folder / "train.jsonl", EXAMPLES[:200]),
        "validation": write(folder / "validation.jsonl", EXAMPLES[200:]),
        "output": folder / "model",
        "settings": small(network, dropout=0.1),
        "learning_rate": 0.02,
        "batch_size": 16,
        "device": "cpu",
        "threads": 1,
    } | changes


def arguments(keywords):
    """The same run as a command line."""
    keywords = dict(keywords)
    words = ["train", keywords.pop("network")]
    words += [f"--set={name}={value}" for name, value in keywords.pop("settings").items()]
    return words + [f"--{name.replace('_', '-')}={value}" for name, value in keywords.items()]

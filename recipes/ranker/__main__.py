"""Train the weights of the `extractive` method: python -m recipes.ranker --data DIR"""

from pathlib import Path

import torch

from benchmarks.harness import parser
from gistful.extract.learned.network import WEIGHTS
from recipes.ranker.encoding import encode
from recipes.ranker.lessons import lessons
from recipes.ranker.training import save, train


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--output", type=Path, default=WEIGHTS)
    arguments.add_argument("--epochs", type=int, default=3)
    arguments.add_argument("--limit", type=int, help="rows of each news split")
    arguments.add_argument(
        "--hold-out", action="store_true", help="leave out the validation rows, to tune on them"
    )
    options = arguments.parse_args()
    torch.set_num_threads(1)  # so that sums, and with them the weights, repeat
    encoded, vocabulary = encode(lessons(options.data, options.hold_out, options.limit))
    save(train(encoded, len(vocabulary), options.epochs), vocabulary, options.output)


if __name__ == "__main__":
    main()

"""Install gistful into .venv and summarize the example. Arguments go to gistful."""

import sys

from environment import ROOT, Environment

if __name__ == "__main__":
    environment = Environment(ROOT / ".venv")
    environment.install_project()
    sys.exit(environment.run("-m", "gistful", "examples/article.txt", *sys.argv[1:]))

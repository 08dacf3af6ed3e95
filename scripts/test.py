"""Install gistful with every extra into .venv-test and run the tests. Arguments go to pytest."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import ROOT, Environment

TWO_WORKERS = ["--numprocesses=2", "--dist=loadfile"]
ONE_THREAD_EACH = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

if __name__ == "__main__":
    environment = Environment(ROOT / ".venv-test")
    environment.install_project("all", groups=["test", "lint"])
    with TemporaryDirectory() as folder:
        variables = {**ONE_THREAD_EACH, "GISTFUL_STORE": str(Path(folder, "runs.db"))}
        sys.exit(environment.run("-m", "pytest", *TWO_WORKERS, *sys.argv[1:], **variables))

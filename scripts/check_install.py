"""Build gistful, install it into empty environments outside the checkout, and use it there.

By default: the wheel, with pip, without extras. Every combination of the options is tried.
The installer `oldest` is uv with each dependency at its lower bound, and the extra `most` is every
one but train. The git URL gives the last commit.
"""

import argparse
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tomllib
import zipfile
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from environment import PIP_OPTIONS, ROOT, Environment

CLUSTER = """
import subprocess, sys, distributed
with distributed.LocalCluster(1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
    job = "gistful batch examples/reviews.csv -o cluster.csv --method lead --scheduler"
    sys.exit(subprocess.call([*job.split(), cluster.scheduler_address]))
"""
SERVER = """
import subprocess, urllib.request
with subprocess.Popen(["gistful", "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
    try:
        address = server.stdout.readline().split()[-1].decode()
        assert b"gistful" in urllib.request.urlopen(address).read()
    finally:
        server.terminate()
"""
DRIVERS = """
import sqlalchemy
for dialect in "postgresql", "cockroachdb":
    sqlalchemy.create_engine(f"{dialect}+psycopg://")
"""
# A command that needs each extra. Those in PROGRAMS need a server too, so those run instead.
COMMANDS = {
    "audio": "read speech.wav",
    "dask": "batch examples/reviews.csv -o cluster.csv --method lead --scheduler tcp://{closed}",
    "experiment": "evaluate sample --method lead --report report.html",
    "postgres": "runs list --store postgresql://{closed}/runs",
    "serve": "serve --port 0",
    "tables": "batch examples/reviews.csv -o summaries.xlsx --method lead",
    "train": "train summarunner --train rows.jsonl --validation rows.jsonl --output m --steps 1",
}
PROGRAMS = {"dask": CLUSTER, "postgres": DRIVERS, "serve": SERVER}


class Case(NamedTuple):
    source: str
    installer: str
    extra: str
    python: str

    def has(self, extra: str) -> bool:
        return self.extra in (extra, "all") or (self.extra == "most" and extra != "train")


def build(folder: Path) -> tuple[Environment, dict[str, str]]:
    """An environment that holds the tools, and the URL of each thing to install from."""
    tools = Environment(folder / "tools")
    tools.install("uv")
    # The wheel is built from the sdist, so a file that either lacks is found below.
    require(not tools.run("-m", "uv", "build", "--quiet", "--out-dir", str(folder)), "a build")
    wheel, sdist = next(folder.glob("*.whl")), next(folder.glob("*.tar.gz"))
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    files = (path for path in (ROOT / "src").rglob("*") if path.is_file())
    sources = {path.relative_to(ROOT / "src").as_posix() for path in files if path.suffix != ".pyc"}
    require(packed == sources, f"the wheel to hold src/, but these differ: {packed ^ sources}")
    git = ROOT.as_uri().replace("file://", "git+file://localhost")  # older pips need a host
    return tools, {"wheel": wheel.as_uri(), "sdist": sdist.as_uri(), "git": git}


def install(target: Environment, url: str, case: Case, tools: Environment) -> None:
    python = str(target.python)
    pip = ["-m", "pip", "--python", python, "install", *PIP_OPTIONS]
    uv = ["-m", "uv", "pip", "install", "--quiet", "--python", python]
    commands = [["-m", "uv", "venv", "--quiet", "--python", case.python, str(target.folder)]]
    if case.has("train"):  # the tests' release, from wherever pip is set to find it
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        tests = project["dependency-groups"]["test"]
        commands.append([*pip, *(each for each in tests if each.startswith("torch"))])
    extras = list(filter(case.has, COMMANDS))
    wanted = [f"gistful[{'all' if case.extra == 'all' else ','.join(extras)}] @ {url}"]
    if case.installer == "oldest":  # only what is named directly is held to its lower bound
        wanted += ["--resolution=lowest-direct", "--requirements=pyproject.toml"]
        wanted += [f"--extra={name}" for name in extras]
    commands.append([*(pip if case.installer == "pip" else uv), *wanted])
    for command in commands:
        require(not tools.run(*command), f"success from {command}")


def readme_examples() -> list[list[str]]:
    """The README's `gistful` commands, and its Python."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    lines = "".join(re.findall(r"```sh\n(.*?)```", readme, re.DOTALL)).splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("gistful ")]
    programs = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    require(bool(commands and programs), "examples in the README")
    return commands + [["python", "-c", program] for program in programs]


def use(target: Environment, case: Case, folder: Path) -> None:
    can_store = case.has("experiment") or case.has("postgres")
    variables = target.variables(GISTFUL_STORE=str(folder / "runs.db") if can_store else "")

    def run(program: str, *arguments: str, status: int = 0) -> str:
        command = [target.programs / program, *arguments]
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
        output = done.stdout + done.stderr
        require(done.returncode == status, f"status {status} from {arguments}, not:\n{output}")
        if "Warning" in output:
            print(f"A warning from {arguments}:\n{output}", flush=True)
        return output

    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copy(ROOT / "src/gistful/datasets/sample.jsonl", folder / "rows.jsonl")
    subprocess.run(["espeak-ng", "-w", folder / "speech.wav", "The ferry is late."], check=True)

    summary = run("gistful", "examples/article.txt", "--method", "abstractive")
    require("barrier" in summary, f"a summary, not:\n{summary}")
    print(summary, end="", flush=True)
    if case.extra in ("plain", "most", "all"):
        for example in readme_examples():
            run(*example)
    if not case.has("train"):
        run("python", "-c", "import torch", status=1)
    for name, command in COMMANDS.items():
        if case.has(name) and name in PROGRAMS:
            run("python", "-c", PROGRAMS[name])
        elif case.has(name):
            run("gistful", *command.split())
        elif case.extra == ("experiment" if name == "postgres" else "plain"):  # it goes on that
            with socket.socket() as closed:
                closed.bind(("127.0.0.1", 0))
                arguments = command.format(closed=f"127.0.0.1:{closed.getsockname()[1]}").split()
                refusal = run("gistful", *arguments, status=1)
            require(f'pip install ".[{name}]"' in refusal, f"{name} to be named, not:\n{refusal}")


def require(condition: bool, expected: str) -> None:
    if not condition:
        sys.exit(f"Expected {expected}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, choices in {
        "--sources": ["wheel", "sdist", "git"],
        "--installers": ["pip", "uv", "oldest"],
        "--extras": ["plain", *COMMANDS, "most", "all"],
    }.items():
        parser.add_argument(name, nargs="+", choices=choices, default=choices[:1])
    parser.add_argument("--pythons", nargs="+", default=[sys.executable], metavar="PATH")
    given = parser.parse_args()
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as built:
        tools, urls = build(Path(built))
        for parts in product(given.sources, given.installers, given.extras, given.pythons):
            case = Case(*parts)
            with TemporaryDirectory() as name:
                target = Environment(Path(name, "environment"))
                install(target, urls[case.source], case, tools)
                use(target, case, Path(name))
            print(f"ok: {', '.join(case)}", flush=True)


if __name__ == "__main__":
    main()

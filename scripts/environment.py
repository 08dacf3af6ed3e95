"""The virtual environments that the scripts run in. Only the standard library is needed here."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (a script can be started by any Python)
    sys.exit(f"gistful needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
# Modules are compiled as they are imported, and most never are.
PIP_OPTIONS = ["--quiet", "--no-compile", "--disable-pip-version-check"]


class Environment:
    """A virtual environment. `install` makes it if need be."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")

    def install_project(self, extra: str = "", groups: Sequence[str] = ()) -> None:
        """Install this checkout, editable, unless that was done for this very pyproject.toml."""
        project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
        wanted = f"# {ROOT} {extra} {groups}\n{project}".encode()
        record = self.folder / "installed.toml"
        if self.python.exists() and record.exists() and record.read_bytes() == wanted:
            return
        listed = tomllib.loads(project)["dependency-groups"]
        tools = [requirement for group in groups for requirement in listed[group]]
        self.install("--editable", f".[{extra}]" if extra else ".", *tools)
        record.write_bytes(wanted)

    def install(self, *requirements: str) -> None:
        print(f"Installing into {self.folder} ...", file=sys.stderr, flush=True)
        if not (self.programs / ("pip.exe" if os.name == "nt" else "pip")).exists():
            self._create()
        if self.run("-m", "pip", "install", *PIP_OPTIONS, *requirements):
            sys.exit("The install failed, for the reason above. Run this again to go on with it.")

    def variables(self, **more: str) -> dict[str, str]:
        """Environment variables that put this environment's programs first."""
        path = f"{self.programs}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
        return {**os.environ, "PATH": path, **more}

    def run(self, *arguments: str, **variables: str) -> int:
        """Run this environment's Python in the checkout, and give its exit status."""
        command = [self.python, *arguments]
        try:
            return subprocess.call(command, cwd=ROOT, env=self.variables(**variables))
        except KeyboardInterrupt:
            sys.exit(130)

    def _create(self) -> None:
        if subprocess.call([sys.executable, "-m", "venv", self.folder]):
            sys.exit("No environment could be made. On Debian or Ubuntu: apt install python3-venv")

"""What pyproject.toml promises, and the command on other systems and in shells."""

import ast
import os
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
CORE = SETTINGS["project"]["dependencies"]
EXTRAS = SETTINGS["project"]["optional-dependencies"]
EVERY_EXTRA = [requirement for extra in EXTRAS.values() for requirement in extra]
PART_OF = {"pydantic_core": "pydantic"}


def imported(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folder", "requirements"),
    [
        ("src", CORE + EVERY_EXTRA),
        ("tests", CORE + EVERY_EXTRA + SETTINGS["dependency-groups"]["test"]),
        ("scripts", []),
    ],
    ids=["src", "tests", "scripts"],
)
def test_every_import_is_declared(folder, requirements):
    declared = {canonicalize_name(Requirement(each).name) for each in requirements}
    ours = {"gistful", "tests", "recipes", "benchmarks", "environment"}
    homes = packages_distributions()
    modules = {PART_OF.get(name, name) for name in imported(folder)}
    assert not [
        module
        for module in modules - ours - sys.stdlib_module_names
        if declared.isdisjoint(map(canonicalize_name, homes.get(module, [module])))
    ]


def test_all_is_every_other_extra():
    assert Requirement(*EXTRAS["all"]).extras == EXTRAS.keys() - {"all"}


def test_the_shipped_weights_are_under_three_megabytes():
    assert 0 < sum(path.stat().st_size for path in (ROOT / "src").rglob("*.safetensors")) < 3e6


@pytest.mark.parametrize(
    ("python", "system", "processor", "detector"),
    [
        ("3.13", "linux", "x86_64", "eldc"),
        ("3.11", "darwin", "arm64", "eldc"),
        ("3.12", "win32", "AMD64", "eldc"),
        ("3.12", "linux", "aarch64", "py3langid"),
        ("3.14", "darwin", "arm64", "py3langid"),
    ],
)
def test_each_platform_gets_a_detector_that_has_a_wheel(python, system, processor, detector):
    platform = {"python_version": python, "sys_platform": system, "platform_machine": processor}
    chosen = [
        each.name
        for each in map(Requirement, CORE)
        if each.marker and each.marker.evaluate(platform)
    ]
    assert chosen == [detector]


def test_language_is_detected_without_eldc(article):
    texts = {
        article: "en",
        "THE COUNCIL VOTED TO BUILD A NEW SCHOOL.": "en",
        "Le conseil municipal a voté la construction d'une nouvelle école.": "fr",
        "市议会决定建造一所新学校。": "zh",
        "12 345": "und",
    }
    program = (
        "import sys; sys.modules['eldc'] = None; from gistful.text import detect_language;"
        f"print(*map(detect_language, {list(texts)!a}))"
    )
    found = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert found.split() == list(texts.values())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_is_utf8_whatever_the_system_prefers(tmp_path, encoding):
    text = "市议会决定建造一所新学校。"
    (tmp_path / "news.txt").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "gistful", "--method", "lead", "news.txt", "新.txt", "--each"]
    variables = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True)
    assert text in done.stdout.decode()
    assert "新.txt" in done.stderr.decode()


def complete(folder, instruction, **variables):
    command = [sys.executable, "-m", "gistful"]
    variables = os.environ | variables | {"_GISTFUL_COMPLETE": instruction}
    return subprocess.check_output(command, cwd=folder, env=variables, text=True)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ch", ["plain,check"]),
        ("re", ["file,re"]),  # report.pdf, rather than the command `read`
        ("--wo", ["plain,--words"]),
        ("report.pdf --method lex", ["plain,lexrank"]),
        ("report.pdf ch", ["file,ch"]),
        ("batch --gr", ["plain,--group-by"]),
        ("check re", ["file,re"]),
        ("runs sh", ["plain,show"]),
        ("train poi", ["plain,pointer-generator"]),
    ],
)
def test_completion(tmp_path, typed, offered):
    (tmp_path / "report.pdf").touch()
    words = {"COMP_WORDS": f"gistful {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert complete(tmp_path, "bash_complete", **words).split() == offered


def test_zsh_and_fish_describe_what_they_offer(tmp_path):
    zsh = complete(tmp_path, "zsh_complete", COMP_WORDS="gistful ch", COMP_CWORD="1")
    fish = complete(tmp_path, "fish_complete", COMP_WORDS="gistful ch", COMP_CWORD="ch")
    assert "Check anyone's summary" in zsh and "Check anyone's summary" in fish

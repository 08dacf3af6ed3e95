"""What to measure and how: presets, the Perl script's flags, and the signature that names them."""

import getopt
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from gistful.errors import GistfulError
from gistful.version import __version__

PERL_PRESETS = {
    "perl": "-n 2 -m",
    "duc2004-task1": "-n 4 -m -b 75 -w 1.2",
    "duc2004-task2": "-n 4 -m -b 665 -w 1.2",
    "gigaword": "-n 2 -m -w 1.2",
    "cnndm": "-n 4 -m -w 1.2 -2 -1 -U",
}
PRESETS = ("default", "rouge-score", *PERL_PRESETS)
COMBINATIONS = ("best-f1", "best-recall", "pooled")

_METRIC = re.compile(
    r"(?:ROUGE-?)?(?:(?P<N>[1-9]\d?)|(?P<WHOLE>L-WHOLE)|(?P<L>L)(?:SUM)?"
    r"|W(?:-(?P<W>[1-4](?:\.\d+)?))?|SU(?P<SU>\d{1,6}|\*)|S(?P<S>\d{1,6}|\*))"
)


@dataclass(frozen=True, slots=True)
class Metric:
    """One member of the family. `size` is its n, its weight or its gap (None for any gap)."""

    name: str
    kind: str
    size: Any = None

    @classmethod
    def parse(cls, name: str) -> "Metric":
        found = _METRIC.fullmatch(str(name).strip().upper())
        if not found:
            raise GistfulError(
                f"There is no metric {name!r}. Use ROUGE-1 to ROUGE-99, ROUGE-L, ROUGE-L-whole, "
                "ROUGE-W-1.2 (a weight from 1 to under 5), ROUGE-S4, ROUGE-SU4 or ROUGE-SU*."
            )
        kind = found.lastgroup or "W"
        size = found[kind] or "1.2"
        if kind == "N":
            return cls(f"ROUGE-{size}", kind, int(size))
        if kind == "W":
            return cls(f"ROUGE-W-{size}", kind, float(size))
        if kind in ("S", "SU"):
            return cls(f"ROUGE-{kind}{size}", kind, None if size == "*" else int(size))
        return cls("ROUGE-L" if kind == "L" else "ROUGE-L-whole", kind)


@dataclass(frozen=True, slots=True)
class Settings:
    """Everything that a score depends on. `dialect` says whose words and stems are used."""

    dialect: Literal["unicode", "rouge-score", "perl"] = "unicode"
    metrics: tuple[str, ...] = ("ROUGE-1", "ROUGE-2", "ROUGE-L")
    stem: bool = True
    language: str | None = None
    stop_words: bool = False
    word_limit: int = 0
    byte_limit: int = 0
    split: bool = False
    combine: str = "best-f1"
    alpha: float = 0.5
    confidence: float = 95
    resamples: int = 1000

    def __post_init__(self) -> None:
        limits = (self.word_limit, self.byte_limit)
        for wrong, advice in (
            (not self.metrics, "Name at least one metric."),
            (any(not isinstance(n, int) or n < 0 for n in limits), "A limit must be 0 or more."),
            (all(limits), "Give a word limit or a byte limit, not both."),
            (self.combine not in COMBINATIONS, f"combine is one of {', '.join(COMBINATIONS)}."),
            (not 0 <= self.alpha <= 1, "Alpha must be from 0 to 1."),
            (not 0 < self.confidence < 100, "The confidence must be between 0 and 100, as in 95."),
            (not 2 <= self.resamples <= 100_000, "Resamples must be from 2 to 100,000."),
        ):
            if wrong:
                raise GistfulError(advice)

    @property
    def signature(self) -> str:
        """Two scores compare only if their signatures are the same."""
        english = "porter+wordnet" if self.dialect == "perl" else "porter"
        stemmer = "snowball" if self.language else english
        parts = {
            "tokens": self.dialect,
            "language": self.language,
            "stem": stemmer if self.stem else "none",
            "stop-words": "removed" if self.stop_words else None,
            "words": self.word_limit or None,
            "bytes": self.byte_limit or None,
            "sentences": "split" if self.split else "lines",
            "references": self.combine,
            "alpha": None if self.alpha == 0.5 else self.alpha,
            "average": "mean",
            "gistful": __version__,
        }
        named = (f"{name}={value}" for name, value in parts.items() if value is not None)
        return " ".join(["rouge", *named])


def configure(
    preset: str | None = None,
    flags: str | None = None,
    metrics: Iterable[str] | None = None,
    **changes: Any,
) -> Settings:
    """A preset's settings, then the flags, then any other changes that are not None."""
    preset = preset or ("default" if flags is None else "perl")
    if preset not in PRESETS:
        raise GistfulError(f"There is no preset {preset!r}. Choose from {', '.join(PRESETS)}.")
    if preset == "perl" and flags is not None:
        settings = _read_flags(flags)
    elif preset in PERL_PRESETS:
        settings = _read_flags(f"{PERL_PRESETS[preset]} {flags or ''}")
    elif flags is None:
        settings = Settings("unicode" if preset == "default" else "rouge-score")
    else:
        raise GistfulError(f"Flags are the Perl script's, so leave out the {preset} preset.")
    if metrics is not None:
        names = metrics.split(",") if isinstance(metrics, str) else metrics
        changes["metrics"] = _standard_names(names)
    if language := changes.pop("language", None):
        changes["language"] = _other_language(language, settings)
    return replace(settings, **{name: new for name, new in changes.items() if new is not None})


def _other_language(tag: str, settings: Settings) -> str | None:
    """The code of a language that has stems and stop words of its own, or None for English."""
    from gistful.text.language import base_language

    language = base_language(str(tag))
    if not re.fullmatch("[a-z]{2,3}", language):
        raise GistfulError(f"{tag!r} is not a language code. Give one such as de or ru.")
    if language != "en" and settings.dialect != "unicode":
        raise GistfulError("That preset knows only English. Leave it out to set a language.")
    return None if language == "en" else language


def _standard_names(metrics: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(Metric.parse(name).name for name in metrics))


def _read_flags(flags: str) -> Settings:
    """The script's own defaults, changed by its flags. -a, -d and -e change no score."""
    try:
        pairs, rest = getopt.gnu_getopt(flags.split(), "n:xw:2:uUmsl:b:f:p:c:r:t:ade:")
        given = {flag[1]: value for flag, value in pairs}
        if rest:
            raise ValueError(f"{rest[0]} is not a flag")
        if given.get("t", "0") != "0":
            raise ValueError("only -t 0 is supported")
        if given.get("f", "A") not in ("A", "B"):
            raise ValueError("-f is A or B")
        metrics = [str(n + 1) for n in range(min(int(given.get("n", 0)), 100))]
        if "x" not in given:
            metrics.append("L")
        if "w" in given:
            metrics.append(f"W-{given['w']}")
        if "2" in given:
            gap = "*" if int(given["2"]) < 0 else given["2"]
            kinds = ["S", "SU"] if "U" in given else ["SU"] if "u" in given else ["S"]
            metrics += [kind + gap for kind in kinds]
        return Settings(
            dialect="perl",
            metrics=_standard_names(metrics),
            stem="m" in given,
            stop_words="s" in given,
            word_limit=int(given.get("l", 0)),
            byte_limit=int(given.get("b", 0)),
            combine="best-recall" if given.get("f") == "B" else "pooled",
            alpha=float(given.get("p", 0.5)),
            confidence=float(given.get("c", 95)),
            resamples=int(given.get("r", 1000)),
        )
    except (getopt.GetoptError, ValueError) as error:
        raise GistfulError(
            f"Cannot use the flags {flags.strip()!r}: {error}. Choose from -n N, -x, -w W, -2 D, "
            "-u, -U, -m, -s, -l N, -b N, -f A|B, -p ALPHA, -c LEVEL and -r N."
        ) from error

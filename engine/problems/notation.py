"""How variables, states and probabilities are written, with people's own names kept as text."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from engine.rationals import Q, exactly

_MARKDOWN_SPECIALS = re.compile(r"[\\`*_\[\]<>$|~&#!{}]")
_TEX_SPECIALS = str.maketrans(
    {
        **{special: "\\" + special for special in "_%$#&{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
    }
)
_TRUTH_PAIRS = [("yes", "no"), ("true", "false"), ("t", "f"), ("y", "n")]


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Markdown that shows the text as it is."""
    return _MARKDOWN_SPECIALS.sub(r"\\\g<0>", text)


@lru_cache(maxsize=4096)
def word(text: str) -> str:
    """LaTeX that shows the text as it is. A single letter is set in italics, as in a textbook."""
    if len(text) == 1 and text.isascii() and text.isalpha():
        return text
    return rf"\text{{{text.translate(_TEX_SPECIALS)}}}"


def percent(value: Q) -> str:
    return f"{exactly(value * 100)}%"


def listing(items: Iterable[str], last_word: str = "and") -> str:
    """Items as a sentence lists them: "a, b and c"."""
    *others, last = items
    return f"{', '.join(others)} {last_word} {last}" if others else last


def in_words(assignment: Mapping[str, str]) -> str:
    """Markdown such as "**Rain = yes** and **Wind = no**"."""
    return listing(f"**{plain(n)}\u00a0=\u00a0{plain(state)}**" for n, state in assignment.items())


def probability(event: str, given: str = "") -> str:
    return rf"P({event} \mid {given})" if given else f"P({event})"


class Notation:
    r"""The shortest unambiguous LaTeX for each outcome of some variables.

    >>> notation = Notation({"R": ["yes", "no"], "Sky": ["clear", "grey"]})
    >>> notation.probability({"R": "no"}, given={"Sky": "grey"})
    'P(\\neg r \\mid \\text{grey})'
    """

    def __init__(self, variables: Mapping[str, Sequence[str]]) -> None:
        short = {
            (name, state): _shorthand(name, state, states)
            for name, states in variables.items()
            for state in states
        }
        uses = Counter(short.values())
        unclear = {name for (name, _), tex in short.items() if not tex or uses[tex] > 1}
        self._outcomes = {
            (name, state): f"{word(name)}{{=}}{word(state)}" if name in unclear else tex
            for (name, state), tex in short.items()
        }

    def event(self, assignment: Mapping[str, str]) -> str:
        return ", ".join(map(self._outcomes.__getitem__, assignment.items()))

    def probability(self, event: Mapping[str, str], given: Mapping[str, str] | None = None) -> str:
        return probability(self.event(event), self.event(given) if given else "")


def is_yes_or_no(states: Sequence[str]) -> bool:
    return tuple(state.casefold() for state in states) in _TRUTH_PAIRS


def _shorthand(name: str, state: str, states: Sequence[str]) -> str:
    folded = {other.casefold() for other in states}
    for true, false in _TRUTH_PAIRS:
        if folded == {true, false}:
            return ("" if state.casefold() == true else r"\neg ") + word(name.lower())
    speaks_for_itself = len(state) > 3 or folded.isdisjoint(("on", "off", "yes", "no"))
    return word(state) if state[0].isalpha() and speaks_for_itself else ""

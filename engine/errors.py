"""The faults that a person can cause and mend, as opposed to faults of the system."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import ClassVar

type Path = tuple[str | int, ...]


class InputError(ValueError):
    """Something that a person wrote is wrong. The message says what, in their terms.

    `path` leads to the culprit inside a nested document, such as `("steps", 0, "formula")`.
    """

    code: ClassVar[str] = ""
    """What the check calls this sort of fault."""

    def __init__(self, message: str, *path: str | int, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.path: Path = path
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


class UnsuitableNumbers(InputError):
    """These numbers make no problem, though another draw might."""


class ConditionUnmet(UnsuitableNumbers):
    code = "condition_unmet"


class ImpossibleEvidence(UnsuitableNumbers):
    code = "impossible_evidence"


class NoValue(UnsuitableNumbers):
    code = "division_by_zero"


class OutOfRange(UnsuitableNumbers):
    code = "out_of_range"


class TooSlow(InputError):
    code = "too_slow"


@contextmanager
def under(*path: str | int) -> Iterator[None]:
    """Say where in a document the faults of this block lie."""
    try:
        yield
    except InputError as error:
        raise type(error)(error.message, *path, *error.path) from None


def quoted(text: object, longest: int = 40) -> str:
    """Someone's own text, on one line and short enough for a message."""
    line = " ".join(str(text).split())
    return f"“{line[:longest]}…”" if len(line) > longest else f"“{line}”"


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that a name does not exist, and offer the nearest one that does.

    >>> unknown("state", "Yes", ["yes", "no"])
    'There is no state “Yes”. Did you mean “yes”?'
    """
    spellings = {option.casefold(): option for option in known}
    message = f"There is no {what} {quoted(name)}."
    if nearest := get_close_matches(str(name).casefold()[:100], spellings, n=1):
        return f"{message} Did you mean {quoted(spellings[nearest[0]])}?"
    if 0 < len(spellings) <= 20:
        return f"{message} Choose from: {', '.join(spellings.values())}."
    return message

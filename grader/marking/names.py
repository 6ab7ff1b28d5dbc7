"""Reads a list of known names, however it is cased, spaced or shortened."""

import re
from collections.abc import Collection
from functools import lru_cache

from engine.errors import quoted, unknown
from engine.problems.notation import listing
from grader.marking.reading import Unreadable

_BETWEEN = r"[\s,;{}&∩∧]"


def any_name(names: Collection[str]) -> str:
    """A pattern for the names as they stand, whatever signs they hold."""
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def read_names(text: str, names: Collection[str], what: str) -> list[str]:
    """The names in the text, in its order and each once."""
    typed = _words(tuple(names)).findall(text)
    listed = (word for word in typed if word in names or word.lower() != "and")
    return list(dict.fromkeys(name for word in listed for name in _meant(word, names, what)))


@lru_cache(maxsize=512)
def _words(names: tuple[str, ...]) -> re.Pattern[str]:
    # Most names are plain words, and so share one pattern that is compiled once.
    awkward = [name for name in names if re.search(_BETWEEN, name)]
    whole = rf"(?:{any_name(awkward)})(?={_BETWEEN}|$)|" if awkward else ""
    return re.compile(rf"{whole}(?:(?!{_BETWEEN}).)+", re.IGNORECASE)


def _meant(word: str, names: Collection[str], what: str) -> list[str]:
    if word in names:
        return [word]
    folded = word.casefold()
    same = [name for name in names if name.casefold() == folded]
    found = same or [
        name for name in names if word.isalpha() and name.casefold().startswith(folded)
    ]
    if len(found) > 1:
        raise Unreadable(f"{quoted(word)} could mean {listing(found[:5], 'or')}. Type more of it.")
    if found or all(letter in names for letter in word):
        return found or list(word)
    raise Unreadable(unknown(what, word, names))

"""People's names, as they are compared and sorted."""

import re
import unicodedata

_LAST_NAME = re.compile(r"\S+(,? (Jr\.?|Sr\.?|II|III|IV|\([^()]*\)))*$")


def folded(name: str) -> str:
    """In lower case and with no accents, as someone else might type it."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def likely_surname(name: str) -> str:
    """The last word, with whatever trails it, as in “King Jr.” or “Lee (she/her)”."""
    found = _LAST_NAME.search(name)
    return found[0] if found else ""

"""People's names, as they are compared and sorted."""

import unicodedata


def folded(name: str) -> str:
    """In lower case and with no accents, as someone else might type it."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

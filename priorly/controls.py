"""What a page's hidden controls and its address hold."""

import re


def number_in(text: str | None) -> int | None:
    """An id, seed or revision, if that is what the text is."""
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else None

"""What the two text formats share: a grammar file, quoted words, and errors with their lines."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark, Tree, UnexpectedCharacters, UnexpectedToken

from engine.errors import InputError, quoted

STRING = r'"(?:[^"\\]|\\.)*+"'
_WORD = re.compile(rf'{STRING}|[^\s,|"]+')


def parse(text: str, grammar: str, ignored: re.Pattern[str]) -> Tree[Any]:
    """The text's tree. What `ignored` matches is dropped, unless its group `keep` matched."""
    text = ignored.sub(lambda found: found["keep"] or " " + "\n" * found[0].count("\n"), text)
    try:
        return _parser(grammar).parse(text)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise InputError("The file ends in the middle of a block.", line=error.line) from None
        rest = text[error.pos_in_stream :].lstrip().partition("\n")[0]
        message = f"{quoted(rest)} is out of place. Check the brackets and semicolons before it."
        raise InputError(message, line=error.line) from None


def blocks(tree: Tree[Any], sort: str) -> Iterator[list[Any]]:
    return (part.children for part in tree.children if getattr(part, "data", None) == sort)


def words(text: str) -> list[str]:
    return [unquoted(word) for word in _WORD.findall(text)]


def unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word.startswith('"') else str(word)


@cache
def _parser(grammar: str) -> Lark:
    return Lark.open_from_package("engine.formats", grammar, parser="lalr")

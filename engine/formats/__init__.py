"""Reads networks from BIF, XMLBIF, Hugin and GeNIe files, telling them apart by their content."""

import re
from os import PathLike
from pathlib import Path

from engine.errors import InputError
from engine.files import read_text
from engine.formats import bif, hugin, xml
from engine.formats.builder import NetworkBuilder
from engine.networks import Network

_FIRST_WORD = re.compile(r"(?:\s|(?:%|//|#).*|/\*(?s:.*?)\*/)*+(<|\w*)")
_READERS = {
    "<": xml.read,
    **dict.fromkeys(["network", "variable", "probability"], bif.read),
    **dict.fromkeys(["net", "class", "node", "discrete", "continuous"], hugin.read),
}


def read_network(path: str | PathLike[str]) -> Network:
    """The network in a file, which may be gzipped."""
    return parse_network(read_text(Path(path)))


def parse_network(text: str) -> Network:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    found = _FIRST_WORD.match(text)
    read = _READERS.get(found[1].lower() if found else "")
    if read is None:
        raise InputError("This is not a network in BIF, XMLBIF, Hugin or GeNIe format.", line=1)
    builder = NetworkBuilder()
    read(text, builder)
    return builder.network()

"""XMLBIF and GeNIe's XDSL. In both, the child changes fastest."""

from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from engine.errors import InputError, quoted, unknown
from engine.formats.builder import NetworkBuilder, unsupported


def read(text: str, builder: NetworkBuilder) -> None:
    root = _parse(text)
    if root.tag == "smile":
        _read_xdsl(root, builder)
    elif (network := next(root.iter("network"), None)) is not None:
        _read_xmlbif(network, builder)
    else:
        raise InputError("This XML is neither XMLBIF nor GeNIe's XDSL.", line=_line(root))


def _read_xmlbif(network: Element, builder: NetworkBuilder) -> None:
    for variable in network.findall("variable"):
        name, sort = _text(variable, "name"), variable.get("type", "nature")
        if sort.lower() not in ("nature", "chance", "discrete"):
            raise unsupported(name, sort, _line(variable))
        states = _texts(variable, "outcome") or _texts(variable, "value")
        builder.add_variable(name, states, _line(variable))
    for table in network.findall("definition") or network.findall("probability"):
        name, parents, line = _text(table, "for"), _texts(table, "given"), _line(table)
        numbers = _text(table, "table").replace(",", " ").split()
        builder.add_table(name, parents, builder.split_rows(name, parents, numbers, line), line)


def _read_xdsl(root: Element, builder: NetworkBuilder) -> None:
    nodes = {node: node.get("id", "") for node in root.findall("nodes/*")}
    for node, name in nodes.items():
        if node.tag not in ("cpt", "deterministic") or node.get("dynamic"):
            raise unsupported(name, "dynamic" if node.get("dynamic") else node.tag, _line(node))
        builder.add_variable(name, [s.get("id", "") for s in node.findall("state")], _line(node))
    for node, name in nodes.items():
        parents, line = _text(node, "parents").split(), _line(node)
        numbers = _text(node, "probabilities").split()
        if node.tag == "deterministic":
            states, results = builder.states(name, line), _text(node, "resultingstates").split()
            for stray in sorted(set(results) - set(states)):
                raise InputError(unknown(f"state of {name} called", stray, states), line=line)
            rows, _ = builder.shape(name, parents, line)
            if len(results) != rows:
                message = f"{name} needs {rows} resulting states, not {len(results)}."
                raise InputError(message, line=line)
            numbers = ["1" if state == result else "0" for result in results for state in states]
        builder.add_table(name, parents, builder.split_rows(name, parents, numbers, line), line)


def _parse(text: str) -> Element:
    """The tree, with names in lower case and each element's line as an attribute."""
    skipped = text[: text.index("<")].count("\n")

    class Builder(TreeBuilder):
        def start(self, tag: Any, attributes: dict[str, str], /) -> Element:
            lowered = {key.lower(): value for key, value in attributes.items()}
            lowered["line"] = str(skipped + parser.parser.CurrentLineNumber)
            return super().start(tag.rpartition("}")[2].lower(), lowered)

    parser: Any = DefusedXMLParser(target=Builder())
    try:
        parser.feed(text.lstrip())
        root: Element = parser.close()
    except ParseError as error:
        cause = str(error).partition(":")[0]
        message = f"This is not well-formed XML: {quoted(cause)}."
        raise InputError(message, line=skipped + error.position[0]) from None
    except DefusedXmlException:
        raise InputError("This XML declares entities, which are not read.", line=1) from None
    return root


def _line(element: Element) -> int:
    return int(element.attrib["line"])


def _text(element: Element, tag: str) -> str:
    return element.findtext(tag, "").strip()


def _texts(element: Element, tag: str) -> list[str]:
    return [(part.text or "").strip() for part in element.findall(tag)]

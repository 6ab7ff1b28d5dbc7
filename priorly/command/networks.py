"""The subcommand that works on a network file, with no database."""

import json
from pathlib import Path

import click

from engine.errors import InputError, quoted
from priorly.command.files import as_json, blaming
from priorly.plain_text import printable
lazy from engine.formats import read_network
lazy from engine.inference import by_enumeration, posterior
lazy from engine.networks import Network, stated
lazy from engine.rationals import roughly
lazy from engine.sampling import SAMPLERS, relevant_part
lazy from priorly.command.printing import aligned

_METHODS = ["elimination", "enumeration", "prior", "rejection", "likelihood", "gibbs"]


@click.command()
@click.argument("file", metavar="NETWORK", type=click.Path(path_type=Path))
@click.argument("variable")
@click.option("--given", multiple=True, metavar="NAME=STATE", help="Evidence. May be repeated.")
@click.option(
    "--method",
    type=click.Choice(_METHODS, case_sensitive=False),
    default=_METHODS[0],
    show_default=True,
    help="The first two are exact. The others sample.",
)
@click.option("--samples", type=click.IntRange(1), default=100_000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@as_json
def query(
    file: Path,
    variable: str,
    given: tuple[str, ...],
    method: str,
    samples: int,
    seed: int,
    as_json: bool,
) -> None:
    """Find a variable's posterior in a BIF, XMLBIF, Hugin or GeNIe network."""
    with blaming(file):
        network = read_network(file)
        evidence = _evidence(given, network)
        if method in _METHODS[:2]:
            find = by_enumeration if method == "enumeration" else posterior
            found = find(network, variable, evidence)
            rows = [[state, roughly(chance, 6), str(chance)] for state, chance in found.items()]
        else:
            estimate = _estimate(network, variable, evidence, method, samples, seed)
            rows = [[state, f"{chance:.6f}"] for state, chance in estimate.items()]
    if as_json:
        chances = {row[0]: row[-1] for row in rows}
        reply = {"variable": variable, "given": evidence, "method": method, "posterior": chances}
        click.echo(json.dumps(reply))
        return
    if any(len(row[-1]) > 60 for row in rows):
        rows = [row[:2] for row in rows]  # Such fractions are for programs, which ask for JSON.
    heading = f"P({variable} | {stated(evidence)})" if evidence else f"P({variable})"
    click.echo(printable(f"{heading}\n{aligned(rows)}"))


def _evidence(given: tuple[str, ...], network: Network) -> dict[str, str]:
    evidence: dict[str, str] = {}
    for text in given:
        # A state may hold an equals sign itself, as ">=7.5" does.
        name, sign, state = (part.strip() for part in text.partition("="))
        if not sign:
            raise InputError(f"Write the evidence {quoted(text)} as NAME=STATE.")
        network.position(name, state)
        if evidence.setdefault(name, state) != state:
            raise InputError(f"{name} cannot be both {evidence[name]} and {state}.")
    return evidence


def _estimate(
    network: Network, variable: str, given: dict[str, str], method: str, count: int, seed: int
) -> dict[str, float]:
    if method == "prior" and given:
        raise InputError("Prior sampling takes no evidence. Use --method rejection.")
    sample = SAMPLERS["rejection" if method == "prior" else method]
    return sample(relevant_part(network, variable, given), given, count, seed).estimate(variable)


COMMANDS = [query]

"""Answers worked out the slow, obvious way with Python's own fractions. No engine code is used."""

from fractions import Fraction
from itertools import product
from math import prod


def number(text):
    text = str(text)
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


def worlds(variables):
    return [dict(zip(variables, states, strict=True)) for states in product(*variables.values())]


def network_joint(nodes):
    """Each full assignment with its probability, from nodes as a template lists them."""
    states = {node["name"]: node["states"] for node in nodes}

    def entry(node, world):
        parents = {name: states[name] for name in node["parents"]}
        row = worlds(parents).index({name: world[name] for name in parents})
        return number(node["table"][row][node["states"].index(world[node["name"]])])

    return [(world, prod(entry(node, world) for node in nodes)) for world in worlds(states)]


def table_joint(table):
    return list(zip(worlds(table["variables"]), map(number, table["values"]), strict=True))


def chance(joint, event, given=None):
    def mass(wanted):
        return sum(p for world, p in joint if wanted.items() <= world.items())

    given = given or {}
    clash = any(given.get(name, state) != state for name, state in event.items())
    return 0 if clash else mass(event | given) / mass(given)


def marginal(fixed):
    kept = {name: fixed["table"]["variables"][name] for name in fixed["keep"]}
    return [chance(table_joint(fixed["table"]), outcome) for outcome in worlds(kept)]


def normalise(fixed):
    values = [number(value) for value in fixed["values"]]
    return [value / sum(values) for value in values]


def bayes(fixed):
    b, h, f = (number(fixed[key]) for key in ("prior", "sensitivity", "false_positive_rate"))
    table = {
        "variables": {"ill": ["yes", "no"], "test": ["positive", "negative"]},
        "values": [b * h, b * (1 - h), (1 - b) * f, (1 - b) * (1 - f)],
    }
    return [chance(table_joint(table), {"ill": "yes"}, {"test": fixed["result"]})]


def enumeration(fixed):
    return [chance(network_joint(fixed["network"]), fixed["query"], fixed["given"])]


def ghostbusters(fixed):
    columns, rows = fixed["grid"]

    def weight(x, y):
        result = number(fixed["prior"][y - 1][x - 1]) if "prior" in fixed else Fraction(1)
        for reading in fixed["readings"]:
            distance = abs(reading["at"][0] - x) + abs(reading["at"][1] - y)
            band = max((start for start in fixed["sensor"] if int(start) <= distance), key=int)
            result *= number(fixed["sensor"][band][fixed["colours"].index(reading["colour"])])
        return result

    total = sum(weight(x + 1, y + 1) for x in range(columns) for y in range(rows))
    return [weight(x, y) / total for x, y in fixed["ask"]]

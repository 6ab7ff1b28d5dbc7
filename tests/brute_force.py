"""Answers worked out the slow, obvious way with Python's own fractions. No engine code is used."""

from fractions import Fraction
from itertools import product
from math import prod

import networkx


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
    numbers = table.get("values") or table["counts"]
    return list(zip(worlds(table["variables"]), map(number, numbers), strict=True))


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

    def weight(x, y, fixed=fixed):
        result = number(fixed["prior"][y - 1][x - 1]) if "prior" in fixed else Fraction(1)
        for reading in fixed["readings"]:
            distance = abs(reading["at"][0] - x) + abs(reading["at"][1] - y)
            band = max((start for start in fixed["sensor"] if int(start) <= distance), key=int)
            result *= number(fixed["sensor"][band][fixed["colours"].index(reading["colour"])])
        return result

    cells = list(product(range(1, columns + 1), range(1, rows + 1)))
    total = sum(weight(x, y) for x, y in cells)
    if "predict" in fixed:
        then = {**fixed, "readings": [*fixed["readings"], fixed["predict"]]}
        return [sum(weight(x, y, then) for x, y in cells) / total]
    if "stays" in fixed:
        stays, grid = (
            number(fixed["stays"]),
            networkx.grid_2d_graph(range(1, columns + 1), range(1, rows + 1)),
        )
        [goal] = map(tuple, fixed["ask"])
        arriving = sum(weight(*cell) * (1 - stays) / grid.degree[cell] for cell in grid[goal])
        return [(weight(*goal) * stays + arriving) / total]
    best = {f"x{x}y{y}" for x, y in cells if weight(x, y) == max(weight(*cell) for cell in cells)}
    return [weight(x, y) / total for x, y in fixed["ask"]] + [best] * fixed["bust"]


def meets(world, conditions, join=all):
    def holds(state, written):
        return state != written[4:] if written.startswith("not ") else state == written

    return join(
        any(holds(world[name], one) for one in states) for name, states in conditions.items()
    )


def conditional(fixed):
    joint = [(w, p) for w, p in table_joint(fixed["table"]) if meets(w, fixed["given"])]
    query = fixed["query"]
    states = fixed["table"]["variables"].get(query, ()) if isinstance(query, str) else ()
    events = [{query: [state]} for state in states] or [query]
    return [sum(p for w, p in joint if meets(w, e)) / sum(p for _, p in joint) for e in events]


table_inference = conditional


def event(fixed):
    if roll := fixed.get("dice"):
        measure = {"total": sum, "highest": max, "lowest": min}.get(
            roll["measure"], lambda r: max(r) - min(r)
        )
        results = [measure(faces) for faces in product(*(range(1, n + 1) for n in roll["sides"]))]
        value = roll["value"]
        return [
            Fraction(
                sum(r >= value if roll["test"] == "at least" else r <= value for r in results),
                len(results),
            )
        ]
    if trials := fixed.get("trials"):

        def runs(spec):
            p = number(spec["chance"])
            return [
                (run, p ** sum(run) * (1 - p) ** run.count(0))
                for run in product((0, 1), repeat=spec["count"])
            ]

        def at_least_one(spec):
            return sum(p for run, p in runs(spec) if any(run))

        if "knowing" in trials:
            known = (
                sum(p for run, p in runs(trials) if run[0])
                if "first" in trials["knowing"]
                else at_least_one(trials)
            )
            return [runs(trials)[-1][1] / known]
        if "versus" not in fixed:
            return [at_least_one(trials)]
        a, b = at_least_one(trials), at_least_one(fixed["versus"])
        return [a, b, "It is equally likely." if a == b else f"It is likelier in {'AB'[a < b]}."]
    join = any if fixed["join"] == "or" else all
    events = [dict([*fixed["event"].items()][:1]), fixed["event"]]
    return [sum(p for w, p in table_joint(fixed["table"]) if meets(w, e, join)) for e in events]


def expected_utility(fixed):
    chances = [number(p) for p in fixed["states"].values()]
    means = {
        action: sum(p * number(u) for p, u in zip(chances, row, strict=True))
        for action, row in fixed["actions"].items()
    }
    return [*means.values(), max(means, key=means.get)]


def product_rule(fixed):
    return [chance(network_joint(fixed["variables"]), outcome) for outcome in fixed["ask"]]


def independence(fixed):
    joint, variables, (a, b) = (
        table_joint(fixed["table"]),
        fixed["table"]["variables"],
        fixed["between"],
    )
    contexts = worlds({name: variables[name] for name in variables if name == fixed.get("given")})
    tests = [
        [
            (chance(joint, {a: w[a]}, c) * chance(joint, {b: w[b]}, c), chance(joint, w, c))
            for c in contexts
        ]
        for w in worlds({a: variables[a], b: variables[b]})
    ]
    failing = [test for test in tests if any(left != right for left, right in test)]
    verdict = "No, they are dependent." if failing else "Yes, they are independent."
    return [*(value for pair in (failing or tests)[0] for value in pair), verdict]


def naive_bayes(fixed):
    weights = {
        name: number(prior)
        * prod(
            abs((seen == "no") - number(fixed["clues"][clue][i]))
            for clue, seen in fixed["given"].items()
        )
        for i, (name, prior) in enumerate(fixed["classes"].items())
    }
    return [weights[fixed["query"]] / sum(weights.values())]


def arcs(fixed):
    return networkx.DiGraph({node["name"]: node["parents"] for node in fixed["network"]}).reverse()


def factorisation(fixed):
    tables = (
        " | ".join(filter(None, [n["name"], ", ".join(n["parents"])])) for n in fixed["network"]
    )
    shortened = [
        set(n["parents"]) for i, n in enumerate(fixed["network"]) if 0 < 2 * len(n["parents"]) <= i
    ]
    return [*shortened[-1:], " ".join(f"P({table})" for table in tables)]


def parameter_count(fixed):
    states = {node["name"]: node["states"] for node in fixed["network"]}
    rows = {n["name"]: worlds({p: states[p] for p in n["parents"]}) for n in fixed["network"]}
    return [
        sum(len(states[name][1:]) for name in rows for _ in rows[name]),
        len(worlds(states)[1:]),
    ]


def joint_entry(fixed):
    return [chance(network_joint(fixed["network"]), fixed["outcome"])]


def d_separation(fixed):
    graph = arcs(fixed)
    if fixed["ask"] == "blanket":
        return [set(networkx.moral_graph(graph)[fixed["variable"]])]
    (one, other), given, places = fixed["between"], set(fixed["given"]), set()
    for count, path in enumerate(sorted(ordered_paths(fixed, one, other), key=len), 1):
        blockers = []
        for before, name, after in zip(path, path[1:], path[2:], strict=False):
            is_collider = graph.has_edge(before, name) and graph.has_edge(after, name)
            if (
                not given & {name, *networkx.descendants(graph, name)}
                if is_collider
                else name in given
            ):
                blockers.append(name)
        places |= {f"{count}:{name}" for name in blockers or ["open"]}
    separated = networkx.is_d_separator(graph, one, other, given)
    return [places, "Yes, they are independent." if separated else "No, they may be dependent."]


def ordered_paths(fixed, one, other):
    """Depth first, trying parents before children, which is how a problem numbers them."""
    both_ways = networkx.DiGraph()
    both_ways.add_edges_from(
        (n["name"], parent) for n in fixed["network"] for parent in n["parents"]
    )
    both_ways.add_edges_from(
        (parent, n["name"]) for n in fixed["network"] for parent in n["parents"]
    )
    return networkx.all_simple_paths(both_ways, one, other)


def explaining_away(fixed):
    def rows(chances):
        return [[number(p), 1 - number(p)] for p in chances]

    joint = network_joint(
        [
            {
                "name": "A",
                "states": ["yes", "no"],
                "parents": [],
                "table": rows(fixed["causes"][:1]),
            },
            {
                "name": "B",
                "states": ["yes", "no"],
                "parents": [],
                "table": rows(fixed["causes"][1:]),
            },
            {
                "name": "E",
                "states": ["yes", "no"],
                "parents": ["A", "B"],
                "table": rows(fixed["effect"]),
            },
        ]
    )
    before = chance(joint, {"A": "yes"}, {"E": "yes"})
    after = chance(joint, {"A": "yes"}, {"E": "yes", "B": fixed["other_cause"]})
    return [before, after, "It falls." if fixed["other_cause"] == "yes" else "It rises."]


def elimination(fixed):
    """In the moral graph, a variable's join is itself and its neighbours, who are then linked."""
    graph, named = arcs(fixed), {*fixed["query"], *fixed["given"]}
    moral = networkx.moral_graph(
        graph.subgraph(named.union(*(networkx.ancestors(graph, n) for n in named)))
    )
    moral.remove_nodes_from(fixed["given"])
    states, sizes = {node["name"]: len(node["states"]) for node in fixed["network"]}, []
    for name in fixed["order"]:
        sizes += [] if fixed["entries"] else [{name, *moral[name]}]
        sizes.append(prod(states[other] for other in [name, *moral[name]]))
        moral.add_edges_from(networkx.complete_graph(list(moral[name])).edges)
        moral.remove_node(name)
    return sizes + (enumeration(fixed) if fixed["entries"] else [])


def prior_sampling(fixed):
    joint, answers = network_joint(fixed["network"]), []
    for numbers in fixed["numbers"]:
        world = {}
        for node, drawn in zip(fixed["network"], numbers, strict=True):
            name, states = node["name"], node["states"]
            totals = [
                sum(chance(joint, {name: s}, world) for s in states[: i + 1])
                for i in range(len(states))
            ]
            world[name] = states[sum(total <= number(drawn) for total in totals)]
        if all(node["states"] == ["yes", "no"] for node in fixed["network"]):
            picks = {name for name in world if world[name] == "yes"} or {"none"}
        else:
            picks = {f"{name}={state}" for name, state in world.items()}
        answers += [picks, chance(joint, world)]
    return answers


def rejection_sampling(fixed):
    counted = [(sample, Fraction(1)) for sample in fixed["samples"]]
    return [
        chance(counted, fixed["query"], fixed["given"]),
        chance(network_joint(fixed["network"]), fixed["given"]),
    ]


def likelihood_weighting(fixed):
    joint, parents = (
        network_joint(fixed["network"]),
        {n["name"]: n["parents"] for n in fixed["network"]},
    )
    weighted = [
        (
            s,
            prod(
                chance(joint, {name: s[name]}, {p: s[p] for p in parents[name]})
                for name in fixed["given"]
            ),
        )
        for s in fixed["samples"]
    ]
    return [chance(weighted, fixed["query"])]


def gibbs(fixed):
    name = fixed["resample"]
    found = chance(network_joint(fixed["network"]), {name: "yes"}, fixed["state"])
    return [found, f"{name} = {'yes' if number(fixed['number']) < found else 'no'}"]


def estimate_table(fixed):
    *parents, child = fixed["table"]["variables"]
    row, k = dict(zip(parents, fixed["row"], strict=True)), number(fixed["smoothing"])
    counts = table_joint(fixed["table"])
    plain = [chance(counts, {child: state}, row) for state in fixed["ask"]]
    smoothed = [
        chance([(w, n + k) for w, n in counts], {child: state}, row) for state in fixed["ask"]
    ]
    return plain[:1] + smoothed if k else plain

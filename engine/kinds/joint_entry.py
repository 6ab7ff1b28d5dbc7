from engine.errors import InputError
from engine.formulas.tree import Number, product, total
from engine.inference import posterior
from engine.problems.notation import in_words, listing, plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.scenes.network_kinds import NetworkKind, States, check_states
from engine.scenes.network_specs import HUNDREDTHS
from engine.scenes.networks import diagram
from engine.templates.dice import Dice
from engine.templates.placeholders import Names


class JointEntry(NetworkKind):
    """Find one cell of the joint table from a network's tables.

    outcome: The state of each variable.
    """

    usual_title = "One cell of the joint table"
    usual_chances = HUNDREDTHS

    outcome: States | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        structure, _ = self.settle_structure(problem, dice, (5, 5), outcome=[*(self.outcome or ())])
        check_states(structure, outcome=self.outcome)
        if len(structure.nodes) < 2:
            raise InputError("This needs at least two nodes.", "network")
        self.outcome = world = {
            name: (self.outcome or {}).get(name) or dice.pick(node.states)
            for name, node in structure.nodes.items()
        }
        problem.figures.append(diagram(structure.graph))
        tables = self.show_tables(problem, dice)
        problem.question = f"Find the probability that {in_words(world)}, all at once."

        factors = {}
        for number, (name, parents) in enumerate(structure.graph.items(), 1):
            mistakes = tables.misreadings(name, world)
            if parents:
                overall = Number(posterior(tables.network, name, {})[world[name]])
                message = (
                    f"This is the overall probability for {plain(name)}. Here we know "
                    f"{listing(map(plain, parents))}, so one row of its table applies."
                )
                mistakes.append(Mistake("marginal_for_conditional", overall, message))
            # The label does not name the parents: finding them is the exercise.
            event = tables.notation.event({name: world[name]})
            factors[name] = problem.step(
                f"factor_{number}",
                rf"P({event} \mid \text{{its parents}})" if parents else f"P({event})",
                tables.entry(name, world),
                mistakes=mistakes,
            )
        mistakes = [
            Mistake(
                "factor_dropped",
                product(factor for other, factor in factors.items() if other != name),
                f"This leaves out the factor for {plain(name)}. Every variable brings one.",
            )
            for name in factors
        ]
        message = "This averages the factors. All of these things happen, so they multiply."
        mistakes.append(Mistake("averaged", total(factors.values()) / len(factors), message))
        symbol = tables.notation.probability(world)
        problem.step("joint", symbol, product(factors.values()), mistakes=mistakes, final=True)
        return {}

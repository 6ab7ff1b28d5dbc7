"""Variable elimination, on just the tables that bear on the question."""

from collections.abc import Mapping, Sequence

from engine.errors import InputError
from engine.factors import INT64_LIMIT, Factor, sum_product
from engine.ordering import bits, plan
from engine.prepared import PreparedNetwork, Variable

type Scopes = dict[Factor, int]
"""Factors, each with the set of its variables."""

# Limits, in 64-bit words: the multiplications of a query, and the memory of its largest join.
MOST_WORK = 2_000_000_000
LARGEST_JOIN = 400_000_000
_WORDS_PER_OBJECT = 6
# Up to this many multiplications, one sum over all that is left beats a variable at a time.
_AT_ONCE_IN_INT64, _AT_ONCE_IN_OBJECTS = 1500, 120


class Question:
    """The weights of a target's states, given evidence as each state's position."""

    __slots__ = ("evidence", "named", "network", "observed", "relevant", "target", "used")

    def __init__(
        self, network: PreparedNetwork, target: Variable, evidence: Mapping[str, int]
    ) -> None:
        self.network, self.target, self.evidence = network, target, evidence
        self.observed = self.used = 0
        # Any variable that is no ancestor of the target or the evidence sums to 1.
        self.relevant = target.lineage
        for name in evidence:
            variable = network.by_name[name]
            self.observed |= variable.bit
            self.relevant |= variable.lineage
        self.named = self.observed | target.bit

    def weights(self) -> Factor | None:
        """None if evidence that is d-separated from the target is impossible."""
        target = self.target.bit
        weights = self._eliminate(self._connected_to(target), target & ~self.observed)
        for bit in bits(self.observed & ~self.used):
            variable = self.network.by_bit[bit]
            doubtful = self.evidence[variable.name] in variable.doubtful and not bit & self.used
            if doubtful and not self._eliminate(self._connected_to(bit), 0).entries:
                return None
        return weights

    def _connected_to(self, start: int) -> Scopes:
        """The tables that unobserved variables link to this one's. The rest are d-separated."""
        variables, observed, relevant = self.network.by_bit, self.observed, self.relevant
        scopes = {}
        used = waiting = start
        reached = observed
        while waiting:
            bit = waiting & -waiting
            waiting ^= bit
            variable = variables[bit]
            parents = variable.parents and self._parents_that_matter(variable)
            table = variable.summaries.get(parents) or self._summarise(variable, parents)
            scope = parents | bit
            scopes[table.restrict(self.evidence) if scope & observed else table] = scope & ~observed
            for linked in bits(scope & ~reached):
                fresh = (linked | variables[linked].children & relevant) & ~used
                used |= fresh
                waiting |= fresh
            reached |= scope
        self.used |= used
        return scopes

    def _parents_that_matter(self, variable: Variable) -> int:
        """All but those whose whole lineage bears on the question through this child alone."""
        named, relevant, bit = self.named, self.relevant, variable.bit
        if not (variable.lineage & named & ~bit or variable.side_branches & relevant):
            return 0
        parents, variables = variable.parents, self.network.by_bit
        for parent in map(variables.__getitem__, bits(parents & ~named)):
            outlets = parent.side_branches | parent.children ^ bit
            if not (outlets & relevant or parent.lineage & named):
                parents ^= parent.bit
        return parents

    def _summarise(self, variable: Variable, parents: int) -> Factor:
        """The table given only these parents. No evidence enters it, so it can be kept."""
        scopes = {variable.table: variable.parents | variable.bit}
        above = 0
        for parent in bits(variable.parents ^ parents):
            above |= self.network.by_bit[parent].lineage
        for ancestor in map(self.network.by_bit.__getitem__, bits(above)):
            scopes[ancestor.table] = ancestor.parents | ancestor.bit
        summary = self._eliminate(scopes, parents | variable.bit).in_lowest_terms()
        variable.summaries[parents] = summary
        return summary

    def _eliminate(self, scopes: Scopes, kept: int) -> Factor:
        size, names = self.network.size, self.network.names
        hidden, denominator = 0, 1
        for factor, scope in scopes.items():
            hidden |= scope & ~kept
            denominator *= factor.denominator
        at_once = _AT_ONCE_IN_INT64 if denominator < INT64_LIMIT else _AT_ONCE_IN_OBJECTS
        if hidden and size(hidden | kept) * len(scopes) > at_once:
            steps = plan(scopes.values(), hidden, size)
            check_size(list(steps.values()), denominator)
            for summed, products in steps.items():
                joined = [factor for factor, scope in scopes.items() if scope & summed]
                join = 0
                for factor in joined:
                    join |= scopes.pop(factor)
                scopes[sum_product(joined, names(summed), products)] = join ^ summed
                hidden ^= summed
                if len(scopes) < 8 and size(hidden | kept) * len(scopes) <= at_once:
                    break
        return sum_product(list(scopes), names(hidden), size(hidden | kept))


def check_size(joins: Sequence[int], denominator: int) -> None:
    """Refuse work that would take minutes, or gigabytes."""
    words = 1 if denominator < INT64_LIMIT else _WORDS_PER_OBJECT + denominator.bit_length() // 128
    if sum(joins) * words > MOST_WORK or max(joins) * words > LARGEST_JOIN:
        raise InputError(
            f"This query is too large to answer exactly: it needs a table of {max(joins):,} "
            f"numbers, of up to {denominator.bit_length() * 3 // 10:,} digits. Sample instead."
        )

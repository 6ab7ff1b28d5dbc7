kind: choice
title: In what order?
text: In what order does prior sampling take the variables?
options:
  - text: Any order in which parents come before their children.
    correct: true
  - text: Any order at all, each from its own marginal.
    mistake: marginal_for_conditional
    message: Then the variables would come out independent, whatever the arcs say.
  - text: The query first, and then the rest.
    mistake: query_first
    message: The query's row cannot be chosen until its parents have values. The sampler need not even know the query.
  - text: Children first, working back to their causes.
    mistake: arrows_reversed
    message: The tables give a child's chances given its parents, not the reverse.
explanation: A variable's row depends on its parents' values, so they must be sampled first.

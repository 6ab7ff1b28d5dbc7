kind: choice
title: What a network asserts
text: Which part of a Bayesian network's graph makes a firm claim about the distribution?
options:
  - text: A missing arc, which asserts an independence
    correct: true
  - text: An arc, which asserts a dependence
    mistake: arc_asserts_dependence
    message: An arc only allows a dependence. The child's table could have the same numbers in every row.
  - text: An arc, which asserts a cause
    mistake: arc_asserts_cause
    message: Arcs often follow causes, but $A \to B$ and $B \to A$ can describe the very same distribution.
  - text: A node with no parents, which is independent of all others
    mistake: root_as_independent
    message: A node with no parents can still have children, and they tell you about it.
explanation: With every possible arc, a network fits any distribution. Each arc left out rules some out.

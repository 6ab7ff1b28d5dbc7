kind: choice
title: What can be left out?
text: In the chain $A \to B \to C \to D$, you want $P(B \mid c)$. Which table can you ignore?
options:
  - text: The table for $D$
    correct: true
  - text: The table for $A$
    mistake: ancestor_dropped
    message: $A$ is hidden, but it is an ancestor of the query and sets its prior.
  - text: The table for $C$
    mistake: evidence_factor_dropped
    message: The value of $C$ is known, and its table says how well each value of $B$ predicts it.
  - text: None of them
    mistake: barren_node_kept
    message: Keeping them all does no harm, but one of them sums to 1 and changes nothing.
explanation: $D$ is not an ancestor of the query or the evidence, so summing it out gives 1.

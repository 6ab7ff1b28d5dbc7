kind: choice
title: Read off the product
text: Which product does the network $A \to C \leftarrow B$ stand for?
options:
  - text: $P(A) \, P(B) \, P(C \mid A, B)$
    correct: true
  - text: $P(A) \, P(B) \, P(C \mid A) \, P(C \mid B)$
    mistake: factor_for_each_arc
    message: There is one factor for each node, not for each arc. $C$ has a single table for both parents.
  - text: $P(C) \, P(A \mid C) \, P(B \mid C)$
    mistake: arcs_reversed
    message: That is the fork, with both arrows pointing out of $C$.
  - text: $P(A) \, P(C \mid A) \, P(B \mid C)$
    mistake: collider_as_chain
    message: That is the chain $A \to C \to B$.
explanation: Each node gives one factor, its own probability given its parents.

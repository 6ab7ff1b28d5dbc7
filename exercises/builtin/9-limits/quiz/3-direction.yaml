kind: choice
title: Which way round?
text: In a huge set of observations, $A$ and $B$ are strongly dependent. The network $A \to B$ fits them perfectly. What have you learnt about causes?
options:
  - text: Either could cause the other, or something else could cause both.
    correct: true
  - text: That $A$ causes $B$.
    mistake: arrow_as_cause
    message: The network with the arrow reversed fits just as perfectly.
  - text: That one causes the other, though not which.
    mistake: confounder_forgotten
    message: Think of ice-cream sales and sunburn.
  - text: That $A$ causes $B$, if $P(b \mid a)$ is greater than $P(a \mid b)$.
    mistake: larger_conditional_as_cause
    message: That comparison says only that $b$ is commoner than $a$.
explanation: Any joint table over two variables factorises in both directions. Telling them apart takes an experiment, or knowledge from outside the data.

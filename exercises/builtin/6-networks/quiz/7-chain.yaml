kind: custom
title: Along a chain
text: >
  In the network $A \to B \to C$, $P(a) = {{ a }}$, $P(b \mid a) = {{ b }}$, $P(c \mid b) = {{ c }}$ and
  $P(c \mid \neg b) = {{ d }}$. Find $P(a, \neg b, c)$.
values:
  a: {from: 0.15, to: 0.85, step: 0.05}
  b: {from: 0.55, to: 0.9, step: 0.05}
  c: {from: 0.6, to: 0.9, step: 0.1}
  d: {from: 0.1, to: 0.45, step: 0.05}
steps:
  - id: joint
    label: $P(a, \neg b, c)$
    formula: a * (1 - b) * d
    mistakes:
      complement_forgotten:
        formula: a * b * d
        message: This uses $P(b \mid a)$, but here $B$ is false.
      wrong_row:
        formula: a * (1 - b) * c
        message: This reads the row for $b$ in the table for $C$, but here $B$ is false.
      prior_dropped:
        formula: (1 - b) * d
        message: This leaves out the factor for $A$.
explanation: Take one entry from each node's table, in the row that its parents select, and multiply.

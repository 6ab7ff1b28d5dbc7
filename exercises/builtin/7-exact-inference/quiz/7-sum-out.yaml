kind: custom
title: Through the middle
text: >
  In the chain $A \to B \to C$, $P(b \mid a) = {{ b }}$, $P(c \mid b) = {{ c }}$ and
  $P(c \mid \neg b) = {{ d }}$. You observe $a$. How likely is $c$?
values:
  b: {from: 0.15, to: 0.85, step: 0.05}
  c: {from: 0.55, to: 0.95, step: 0.05}
  d: {from: 0.05, to: 0.4, step: 0.05}
steps:
  - id: answer
    label: $P(c \mid a)$
    formula: b * c + (1 - b) * d
    mistakes:
      hidden_fixed:
        formula: b * c
        message: This is only the route through $b$. There is another through $\neg b$.
      averaged:
        formula: (c + d) / 2
        message: This takes $b$ and $\neg b$ to be equally likely.
      complement_forgotten:
        formula: b * c + b * d
        message: This weights both routes by $P(b \mid a)$.
explanation: $B$ is hidden, so add the two routes, each weighted by its chance given $a$.

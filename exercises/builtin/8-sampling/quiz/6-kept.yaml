kind: custom
title: Counting what is kept
text: >
  Of {{ n }} samples, {{ kept }} agree with the evidence. The query is true in {{ hits }} of those, and in
  {{ others }} of the rest. What does rejection sampling estimate?
values:
  n: {one_of: [500, 1000]}
  kept: {from: 61, to: 139}
  hits: {from: 13, to: 47}
  others: {from: 150, to: 260}
steps:
  - id: estimate
    label: $\widehat{P}(q \mid e)$
    formula: hits / kept
    mistakes:
      divided_by_all:
        formula: hits / n
        message: This divides by all the samples, and so estimates $P(q, e)$.
      evidence_ignored:
        formula: (hits + others) / n
        message: This counts the rejected samples too, and so estimates the prior.
      condition_reversed:
        formula: hits / (hits + others)
        message: This is the share of the query's samples that have the evidence.
explanation: The rejected samples take no part, above the line or below it.

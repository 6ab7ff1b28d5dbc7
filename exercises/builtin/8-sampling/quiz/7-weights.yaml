kind: custom
title: From weights to an estimate
text: The query is true in two samples, with weights {{ a }} and {{ b }}. It is false in one, with weight {{ c }}. What does likelihood weighting estimate?
values:
  a: {from: 0.04, to: 0.19}
  b: {from: 0.06, to: 0.28}
  c: {from: 0.41, to: 0.83}
steps:
  - id: estimate
    label: $\widehat{P}(q \mid e)$
    formula: (a + b) / (a + b + c)
    mistakes:
      counts_for_weights:
        formula: 2 / 3
        message: This counts the samples. Each counts only as much as its weight.
      divided_by_count:
        formula: (a + b) / 3
        message: This divides by the number of samples. Compare weight with weight.
      not_normalised:
        formula: a + b
        message: Weights need not sum to 1, so divide by their total.
explanation: The estimate is the query's share of the total weight.

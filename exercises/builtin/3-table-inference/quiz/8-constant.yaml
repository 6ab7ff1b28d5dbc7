kind: custom
title: Finding the constant
text: After selecting and summing out, the three values of the query have {{ a }}, {{ b }} and {{ c }}. What is the normalising constant $\alpha$?
values:
  a: {from: 0.03, to: 0.14}
  b: {from: 0.05, to: 0.19}
  c: {from: 0.11, to: 0.27}
steps:
  - id: alpha
    label: $\alpha$
    type: number
    formula: 1 / (a + b + c)
    mistakes:
      total_for_alpha:
        formula: a + b + c
        message: This is their total. The constant is what you multiply that by to get 1.
      shortfall:
        formula: 1 - a - b - c
        message: This is how far they fall short of 1. Normalising scales them, and adds nothing.
explanation: The three numbers sum to the probability of the evidence, and $\alpha$ is 1 over that.

kind: custom
title: A smoothed estimate
text: A variable has {{ d }} values. One of them came up {{ c }} times in {{ n }} cases. Estimate its probability with Laplace smoothing, adding {{ k }} to each count.
values:
  d: {from: 3, to: 6}
  c: {from: 2, to: 9}
  n: {from: 17, to: 44}
  k: {from: 1, to: 3}
steps:
  - id: estimate
    label: $\widehat{P}_k(x)$
    formula: (c + k) / (n + d * k)
    mistakes:
      total_not_smoothed:
        formula: (c + k) / n
        message: The added counts belong in the total too, or the estimates would sum to more than 1.
      added_once:
        formula: (c + k) / (n + k)
        message: Each of the {{ d }} values gains {{ k }}, and all of those go into the total.
      not_smoothed:
        formula: c / n
        message: This is the estimate from the counts alone.
explanation: Add {{ k }} to each of the {{ d }} counts, and then normalise as usual.

kind: custom
title: From four cells
text: >
  Four cells agree with the evidence. The two in which the pump is faulty hold {{ a }} and {{ b }}. The two
  in which it is sound hold {{ c }} and {{ d }}. How likely is it to be faulty?
values:
  a: {from: 0.06, to: 0.14}
  b: {from: 0.02, to: 0.05}
  c: {from: 0.15, to: 0.24}
  d: {from: 0.07, to: 0.19}
steps:
  - id: faulty
    label: $P(\text{faulty} \mid e)$
    formula: (a + b) / (a + b + c + d)
    mistakes:
      not_normalised:
        formula: a + b
        message: This is the chance of a fault *and* the evidence. The evidence has happened.
      hidden_fixed:
        formula: a / (a + c)
        message: This uses one value of the hidden variable. Both are still possible.
      odds:
        formula: (a + b) / (c + d)
        message: These are the odds. A probability divides by all four cells.
explanation: Sum out the hidden variable for each value of the query, and then normalise.

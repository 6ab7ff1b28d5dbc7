kind: custom
title: The price of precision
text: With {{ n }} samples, an estimate's typical error is {{ error }}. About how many samples would make that error {{ k }} times smaller?
values:
  n: {from: 200, to: 900, step: 50}
  error: {one_of: [0.015, 0.02]}
  k: {from: 3, to: 9}
steps:
  - id: samples
    label: Samples needed
    type: count
    formula: n * k^2
    mistakes:
      error_falls_in_step:
        formula: n * k
        message: The error falls only with the square root of the number of samples.
explanation: The error goes as $1 / \sqrt{N}$, so dividing it by {{ k }} takes {{ k^2 }} times as many samples.

kind: custom
title: The last step
text: Enumeration has given $P(q, e) = {{ a }}$ and $P(\neg q, e) = {{ b }}$. Finish the job.
values:
  a: {from: 0.011, to: 0.095}
  b: {from: 0.105, to: 0.295, step: 0.005}
steps:
  - id: posterior
    label: $P(q \mid e)$
    formula: a / (a + b)
    mistakes:
      not_normalised:
        formula: a
        message: This still includes the chance of the evidence, which has already happened.
      odds:
        formula: a / b
        message: These are the odds. Divide by the total of both cases.
      other_state:
        formula: b / (a + b)
        message: This is the posterior of $\neg q$.
explanation: Divide by the sum of the two, which is $P(e)$.
passage: Enumeration

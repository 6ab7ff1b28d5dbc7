kind: custom
title: Two chances
text: >
  Two alarm clocks fail independently. One fails on {{ a }} of mornings and the other on {{ b }}. How
  likely is it that at least one fails tomorrow?
values:
  a: {from: 11%, to: 35%}
  b: {from: 6%, to: 28%}
steps:
  - id: either
    label: $P(\text{at least one fails})$
    formula: 1 - (1 - a) * (1 - b)
    mistakes:
      overlap_counted_twice:
        formula: a + b
        message: This counts twice the mornings when both fail.
      both:
        formula: a * b
        message: This is the chance that both fail.
      neither:
        formula: (1 - a) * (1 - b)
        message: This is the chance that neither fails.
explanation: Independence lets you multiply the chances that each works. Every other morning has a failure.

kind: custom
title: Left or right?
text: >
  A ghost is equally likely to be in the left room or the right. Two probes beep, independently once
  its room is known. If it is on the left, they beep with probabilities {{ a }} and {{ b }}. If it is
  on the right, they beep with probabilities {{ c }} and {{ d }}. How likely is it to be on the left?
values:
  a: {from: 0.6, to: 0.9, step: 0.05}
  b: {from: 0.2, to: 0.6, step: 0.05}
  c: {from: 0.1, to: 0.4, step: 0.1}
  d: {from: 0.3, to: 0.9, step: 0.1}
require: [a * b != c * d]
steps:
  - id: left
    label: $P(\text{left} \mid \text{both beep})$
    formula: a * b / (a * b + c * d)
    mistakes:
      likelihood_for_posterior:
        formula: a * b
        message: This is the chance of both beeps if the ghost is on the left. Weigh it against the right.
      likelihoods_added:
        formula: (a + b) / (a + b + c + d)
        message: This adds each room's likelihoods. Both beeps happened, so they multiply.
      last_reading_only:
        formula: b / (b + d)
        message: This uses only the second probe.
explanation: Multiply each room's two likelihoods, then normalise. The equal priors cancel.

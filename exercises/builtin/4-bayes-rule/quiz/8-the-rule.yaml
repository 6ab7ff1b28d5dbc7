kind: custom
title: Turn it round
text: >
  On {{ h }} of days there is a storm. The barometer drops on {{ e }} of all days, and on {{ l }} of
  stormy days. It has dropped today. How likely is a storm?
values:
  h: {from: 4%, to: 15%}
  e: {from: 18%, to: 39%}
  l: {from: 60%, to: 95%, step: 5%}
steps:
  - id: posterior
    label: $P(\text{storm} \mid \text{drop})$
    formula: h * l / e
    mistakes:
      inverse:
        formula: l
        message: This is the chance of a drop, given a storm. The question asks the reverse.
      joint_only:
        formula: h * l
        message: This is a share of all days. Only days with a drop are still possible.
      likelihood_left_out:
        formula: h / e
        message: Not every stormy day has a drop, so not all of them belong above the line.
explanation: Multiply the prior by the likelihood, then divide by the evidence.

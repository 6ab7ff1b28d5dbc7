kind: custom
title: How often does it ring?
text: >
  On {{ b }} of nights a fox enters a farmyard. The alarm rings on {{ h }} of those nights, and on
  {{ f }} of the others. On what share of all nights does it ring?
values:
  b: {from: 5%, to: 35%, step: 5%}
  h: {from: 70%, to: 95%}
  f: {from: 2%, to: 15%}
steps:
  - id: evidence
    label: $P(\text{ring})$
    formula: b * h + (1 - b) * f
    mistakes:
      true_alarms_only:
        formula: b * h
        message: These are the nights with a fox and a ring. It also rings on some nights with no fox.
      rates_added:
        formula: h + f
        message: Each rate must be weighted by how common its sort of night is.
      complement_left_out:
        formula: b * h + f
        message: The false alarms are a share of the nights with no fox, not of all nights.
explanation: Add the true alarms and the false alarms, each as a share of all nights.

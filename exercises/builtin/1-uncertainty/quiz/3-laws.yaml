kind: choice
title: An impossible forecast
text: A forecaster gives rain a probability of {{ r }}, and wind one of {{ w }}. What can you say about the probability of rain *and* wind?
values:
  r: {from: 0.6, to: 0.8, step: 0.05}
  w: {from: 0.45, to: 0.55, step: 0.1}
options:
  - text: It lies between {{ r + w - 1 }} and {{ w }}.
    correct: true
  - text: It is {{ r * w }}.
    mistake: independence_assumed
    message: That would be so if rain and wind were independent. Nothing says that they are.
  - text: It could be anything from 0 to {{ w }}.
    mistake: overlap_not_forced
    message: If they never came together, rain or wind would have probability {{ r + w }}.
  - text: Nothing, as the forecast breaks the laws by summing to {{ r + w }}.
    mistake: events_as_outcomes
    message: Only events that exclude each other must sum to at most 1. A day can be wet and windy.
explanation: The overlap cannot exceed the smaller event. And since “rain or wind” is at most 1, the two must overlap by at least {{ r + w - 1 }}.

kind: choice
title: Under the line
text: What is the denominator when Bayes' rule gives $P(h \mid e)$?
options:
  - text: $P(h) \, P(e \mid h) + P(\neg h) \, P(e \mid \neg h)$
    correct: true
  - text: $P(e \mid h) + P(e \mid \neg h)$
    mistake: rates_added
    message: Each rate must be weighted by the size of its group. As it stands, this sum can pass 1.
  - text: $P(\neg h) \, P(e \mid \neg h)$
    mistake: odds
    message: That is only the false alarms. Dividing by it gives odds, not a probability.
  - text: $P(h) \, P(e \mid h) + P(\neg h) \, P(\neg e \mid \neg h)$
    mistake: specificity
    message: That is the chance that the test is right. You want every way of seeing $e$.
explanation: The evidence can appear with the hypothesis true or with it false, and $P(e)$ adds the two ways.

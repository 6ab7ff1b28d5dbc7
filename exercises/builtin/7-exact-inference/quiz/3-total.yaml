kind: choice
title: Before normalising
text: You have computed $P(q, e)$ and $P(\neg q, e)$. What is their sum?
options:
  - text: $P(e)$
    correct: true
  - text: '1'
    mistake: not_normalised
    message: They cover only the cases with $e$. They sum to 1 after normalising.
  - text: $P(q)$
    mistake: wrong_way
    message: The sum runs over both values of $Q$, so it is $Q$ that disappears.
  - text: $P(e \mid q)$
    mistake: conditional_for_marginal
    message: The sum includes the case $\neg q$, so it cannot be conditional on $q$.
explanation: Summing out the query leaves the probability of the evidence, which is what you divide by.
passage: Enumeration

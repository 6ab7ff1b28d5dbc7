kind: choice
title: The normalising constant
text: In $P(Q \mid e) = \alpha \, P(Q, e)$, what is $\alpha$?
options:
  - text: $1 / P(e)$
    correct: true
  - text: $P(e)$
    mistake: total_for_alpha
    message: The entries of $P(Q, e)$ sum to $P(e)$. Multiplying by that would make them smaller still.
  - text: $1 / P(Q)$
    mistake: condition_reversed
    message: Dividing by the query's probability gives $P(e \mid Q)$.
  - text: 1 over the number of values of $Q$.
    mistake: divided_by_count
    message: The entries must end up summing to 1, so the constant depends on what they sum to now.
explanation: The selected cells sum to the probability of the evidence, and $\alpha$ scales that sum to 1.

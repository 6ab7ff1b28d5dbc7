kind: choice
title: A different order
text: You run variable elimination again with the hidden variables in another order. What can change?
options:
  - text: The work, but not the answer
    correct: true
  - text: The answer, but not the work
    mistake: elimination_approximates
    message: Elimination only rearranges a sum, so it is exact in any order.
  - text: Both the answer and the work
    mistake: order_must_follow_arcs
    message: No order is wrong. You need not follow the arrows.
  - text: Neither the answer nor the work
    mistake: order_irrelevant
    message: Eliminating a hub first joins all its neighbours into one large factor.
explanation: The order decides how large the factors along the way become.

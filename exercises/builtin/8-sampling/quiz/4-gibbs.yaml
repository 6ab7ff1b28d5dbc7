kind: choice
title: What Gibbs looks at
text: Gibbs sampling is about to redraw $X$. Whose present values can affect the draw?
options:
  - text: Its parents, its children, and its children's other parents.
    correct: true
  - text: Its parents only.
    mistake: parents_only
    message: Then evidence further down could never reach $X$.
  - text: Its parents and its children only.
    mistake: co_parents_ignored
    message: To read a child's table you need the values of all that child's parents.
  - text: The observed variables only.
    mistake: posterior_for_conditional
    message: That draw would need the very posterior that you are trying to estimate.
explanation: Only the tables that mention $X$ matter, and the variables in them are its Markov blanket.

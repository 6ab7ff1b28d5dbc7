kind: choice
title: A variable that you did not observe
text: You have selected the cells that agree with the evidence. What do you do about a hidden variable?
options:
  - text: Add up the cells that differ only in its value.
    correct: true
  - text: Keep the cells in which it has its likeliest value.
    mistake: hidden_fixed
    message: That treats a guess as if it were evidence, and throws away the other possibilities.
  - text: Multiply the cells that differ only in its value.
    mistake: multiplied_for_summed
    message: Those cells exclude each other. The chance of one *or* another is a sum.
  - text: Keep the cells in which it is false, as it was not observed.
    mistake: unobserved_as_false
    message: Not having looked is different from having looked and found nothing.
explanation: Each value of a hidden variable is a separate way for the query and the evidence to be true, so their cells add up.

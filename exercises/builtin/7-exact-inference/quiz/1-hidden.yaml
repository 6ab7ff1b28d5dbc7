kind: choice
title: Hidden variables
text: In enumeration, what do you do with an unobserved variable that lies between the query and the evidence?
options:
  - text: Add up the products for all its values.
    correct: true
  - text: Fix it at its likeliest value.
    mistake: hidden_fixed
    message: Its other values are still possible, and they may explain the evidence better.
  - text: Leave its table out of the product.
    mistake: hidden_factor_dropped
    message: Its table is how the query reaches the evidence, and it weights each case.
  - text: Average the products for all its values.
    mistake: averaged
    message: Each product already holds that value's own probability. They are separate cases, so they add.
explanation: A hidden variable has some value, and you do not know which, so you sum over them all.

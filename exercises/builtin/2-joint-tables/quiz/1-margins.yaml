kind: choice
title: From margins to cells
text: You know $P(\text{rain})$ and $P(\text{heavy})$, and nothing else. What can you say about $P(\text{rain}, \text{heavy})$?
options:
  - text: It is no larger than either of them.
    correct: true
  - text: It is the product of the two.
    mistake: independence_assumed
    message: Multiplying works only for independent events, and nothing says that these are.
  - text: It is the sum of the two.
    mistake: and_as_or
    message: Asking for both can only make an event rarer. A sum would make it commoner.
  - text: It lies somewhere between the two.
    mistake: conjunction_fallacy
    message: Every day with both is a rainy day, and a heavy day too. So it cannot outnumber either.
explanation: Marginals do not say how the variables go together. They only limit how large each cell can be.

kind: choice
title: Never together
text: Events $a$ and $b$ can each happen, but never both. Are they independent?
options:
  - text: No. Learning $a$ changes the chance of $b$.
    correct: true
  - text: Yes. They have nothing to do with each other.
    mistake: exclusive_as_independent
    message: They have a great deal to do with each other. One rules the other out.
  - text: Only if they are equally likely.
    mistake: equal_as_independent
    message: Heads and tails on one toss are equally likely, and each settles the other.
  - text: Only if their probabilities sum to 1.
    mistake: complement_as_independent
    message: Then each is the other's complement, and knowing one tells you everything.
explanation: Here $P(a, b)$ is 0 while $P(a) \, P(b)$ is not, so the product test fails.

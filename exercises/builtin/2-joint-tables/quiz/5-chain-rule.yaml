kind: choice
title: The chain rule
text: Which of these equals $P(a, b, c)$ for every distribution?
options:
  - text: $P(c) \, P(a \mid c) \, P(b \mid a, c)$
    correct: true
  - text: $P(a) \, P(b) \, P(c)$
    mistake: independence_assumed
    message: This assumes that no variable says anything about another.
  - text: $P(a) \, P(b \mid a) \, P(c \mid b)$
    mistake: condition_dropped
    message: The last factor has lost $a$. That is safe only if $b$ makes $a$ irrelevant to $c$.
  - text: $P(a \mid b, c) \, P(b \mid a, c) \, P(c \mid a, b)$
    mistake: circular_conditions
    message: Each factor takes the others for granted, so nothing ever gets started.
explanation: Take the variables in any order, and condition each one on all that came before it.

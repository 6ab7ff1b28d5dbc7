kind: choice
title: What goes into a weight?
text: In the chain $A \to B \to C$, you observe $b$. Likelihood weighting draws $a$ and $c$. What is the sample's weight?
options:
  - text: $P(b \mid a)$
    correct: true
  - text: $P(a) \, P(b \mid a) \, P(c \mid b)$
    mistake: all_tables
    message: The chances of $a$ and $c$ already show in how often this sample is drawn. This counts them twice.
  - text: $P(a) \, P(c \mid b)$
    mistake: sampled_tables
    message: That is the chance of drawing this sample. The weight makes up for what was *not* drawn.
  - text: $P(b)$
    mistake: marginal_for_conditional
    message: That is the same for every sample, so it would cancel, and $b$ would tell you nothing about $A$.
explanation: The weight has one factor for each observed variable, given the sampled values of its parents.

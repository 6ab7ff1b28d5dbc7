kind: choice
title: Rare evidence
text: The evidence has probability 1 in {{ n }}. What goes wrong with rejection sampling?
values:
  n: {one_of: [5000, 20000, 50000, 100000]}
options:
  - text: Nearly all the samples are thrown away, so few are left to count.
    correct: true
  - text: Its estimate settles on the wrong value, however long it runs.
    mistake: variance_as_bias
    message: The samples that it keeps are true samples from the posterior. It does get there in the end.
  - text: Its estimate comes out {{ n }} times too small.
    mistake: divided_by_all
    message: It would, if you divided by all the samples. You divide by those that are kept.
  - text: Nothing, as each sample costs the same as before.
    mistake: rejected_samples_count
    message: Each costs the same, but how many of them tell you anything?
explanation: Only one sample in {{ n }} is kept, and the error depends on how many are kept.

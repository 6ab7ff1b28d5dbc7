kind: choice
title: A word never seen
text: A naive Bayes filter has never seen the word “tombola” in spam, and it does not smooth. A message holds that word and {{ n }} typical spam words. What does the filter say?
values:
  n: {from: 12, to: 40}
options:
  - text: That it is certainly not spam.
    correct: true
  - text: That it is probably spam, as the other words outweigh the one.
    mistake: likelihoods_added
    message: The likelihoods are multiplied, and nothing outweighs a factor of 0.
  - text: The same as if the word were not there.
    mistake: zero_as_unknown
    message: That would take a factor of 1. Counting gives this word a factor of 0.
explanation: One likelihood of 0 makes the whole product 0. Smoothing exists to prevent this.
passage: Where tables come from

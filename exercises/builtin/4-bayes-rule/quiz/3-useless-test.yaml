kind: choice
title: A useless test
text: When does a positive result leave your belief exactly where it was?
options:
  - text: When the sensitivity equals the false-positive rate
    correct: true
  - text: When the sensitivity is exactly one half
    mistake: sensitivity_alone
    message: Catching half of the cases is strong evidence if false alarms hardly ever happen.
  - text: When the prior is exactly one half
    mistake: equal_priors
    message: An even prior is easily moved. It leaves the whole decision to the test.
  - text: When the sensitivity and the false-positive rate sum to 1
    mistake: specificity
    message: Rates of 99% and 1% sum to 1, and make an excellent test.
explanation: Evidence moves a belief only if it is likelier under one hypothesis than under the other.
passage: The rule

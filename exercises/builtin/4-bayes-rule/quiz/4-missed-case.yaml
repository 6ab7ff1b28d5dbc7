kind: choice
title: Naming the errors
text: What is $P(\text{negative} \mid \text{ill})$ called?
options:
  - text: The false-negative rate
    correct: true
  - text: The false-positive rate
    mistake: errors_swapped
    message: An error is named after what the test said, and this test said “negative”.
  - text: The specificity
    mistake: specificity
    message: The specificity is about healthy people, and counts those who rightly test negative.
  - text: The posterior after a negative result
    mistake: inverse
    message: That is $P(\text{ill} \mid \text{negative})$, with the bar the other way round.
explanation: It is the share of ill people whom the test misses, which is 1 minus the sensitivity.

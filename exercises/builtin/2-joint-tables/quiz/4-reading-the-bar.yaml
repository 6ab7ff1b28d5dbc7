kind: choice
title: Words into symbols
text: “Of the students who cycle, a third arrive wet.” Which probability is that?
options:
  - text: $P(\text{wet} \mid \text{cycle})$
    correct: true
  - text: $P(\text{cycle} \mid \text{wet})$
    mistake: condition_reversed
    message: That would be “of the students who arrive wet, a third cycle”.
  - text: $P(\text{wet}, \text{cycle})$
    mistake: joint_for_conditional
    message: That would be “a third of *all* students cycle and arrive wet”.
  - text: $P(\text{wet})$
    mistake: evidence_ignored
    message: That would count every student. The sentence looks only at cyclists.
explanation: The group named after “of” is the smaller world, and it goes to the right of the bar.

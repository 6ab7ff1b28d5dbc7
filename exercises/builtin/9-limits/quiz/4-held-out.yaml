kind: choice
title: A perfect score
text: A network with a great many arcs predicts the cases that it was fitted to almost perfectly. What should you do next?
options:
  - text: Test it on cases that were not used to fit it.
    correct: true
  - text: Use it, as its score shows that it is right.
    mistake: training_score_trusted
    message: With a row for nearly every case, it can score well by memorising them.
  - text: Add more arcs, to remove the last few errors.
    mistake: more_arcs_better
    message: More arcs never fit the old cases worse, but they leave fewer cases for each row.
  - text: Choose the smoothing that does best on those same cases.
    mistake: tuned_on_training
    message: On the cases that were counted, no smoothing at all always fits best.
explanation: Only held-out cases show whether a model has learnt the world, or just its data.

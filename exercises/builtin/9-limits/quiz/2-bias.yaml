kind: choice
title: More of the same
text: A garage estimates how often brakes fail from the cars that are brought to it. Then it gathers a hundred times as many such records. What happens to its estimate for cars in general?
options:
  - text: It gets steadier, and stays too high.
    correct: true
  - text: It closes in on the true rate.
    mistake: size_cures_bias
    message: It closes in on the rate among cars that are brought to a garage.
  - text: It comes right, provided that the counts are smoothed.
    mistake: smoothing_cures_bias
    message: Smoothing helps with small counts, and its effect fades as they grow.
explanation: More data shrinks the error that comes from chance. It does nothing about which cases get counted.
passage: Whom did you count?

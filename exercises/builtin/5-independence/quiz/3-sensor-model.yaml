kind: choice
title: Reading the sensor's table
text: A sensor's table gives {{ p }} for red at distance 0. What does that number mean?
values:
  p: {from: 0.6, to: 0.9, step: 0.05}
options:
  - text: A probe on the ghost shows red with probability {{ p }}.
    correct: true
  - text: A red probe is on the ghost with probability {{ p }}.
    mistake: likelihood_for_posterior
    message: That is the posterior. It also depends on how many other cells could have given red.
  - text: Any probe shows red with probability {{ p }}.
    mistake: condition_dropped
    message: The number belongs to one row of the table. Far from the ghost, red is rare.
  - text: A probe is both red and on the ghost with probability {{ p }}.
    mistake: joint_for_conditional
    message: That would also need the chance that the ghost is in the probed cell.
explanation: A sensor model is a likelihood. It runs from the hidden cause to the reading.

kind: choice
title: A second clue
text: One clue has raised your belief in a fault to {{ p }}. What can a second clue do?
values:
  p: {from: 0.7, to: 0.95, step: 0.05}
options:
  - text: Raise it, lower it, or leave it as it is.
    correct: true
  - text: Only raise it, as evidence builds up.
    mistake: evidence_only_adds
    message: The second clue selects some of the remaining cells, and those may be mostly cells with no fault.
  - text: Lower it, but not below where it started.
    mistake: prior_as_floor
    message: A clue that rules the fault out would take it to 0.
  - text: Only lower it, as there are fewer cells to add up.
    mistake: not_normalised
    message: The sum of the cells does fall, but so does the total that it is divided by.
explanation: Each clue makes the world smaller, and the fault's share of the smaller world can be anything.

kind: choice
title: What calibrated means
text: A calibrated model says that each of {{ n }} machines is {{ p }} likely to fail this year. What should you expect?
values:
  n: {one_of: [200, 400, 600]}
  p: {from: 70%, to: 90%, step: 5%}
options:
  - text: About {{ n * p }} of them fail.
    correct: true
  - text: All {{ n }} fail, as each is more likely to than not.
    mistake: likely_as_certain
    message: If they all failed, the model should have said nearly 100%.
  - text: Exactly {{ n * p }} fail, or else the model is wrong.
    mistake: expected_as_exact
    message: Even true probabilities leave room for luck.
  - text: Nothing in particular, as a probability cannot be checked.
    mistake: unfalsifiable
    message: One prediction can hardly be checked, but hundreds can.
explanation: Calibration means that, of the cases given some probability, about that share come true.

kind: custom
title: A short cut
text: A short cut is open with probability {{ p }}, and then it has utility {{ gain }}. If it is closed, it has utility −{{ loss }}. What is its expected utility?
values:
  p: {from: 0.62, to: 0.88, step: 0.02}
  gain: {from: 21, to: 45}
  loss: {from: 11, to: 30}
steps:
  - id: utility
    label: Expected utility
    type: number
    formula: p * gain - (1 - p) * loss
    mistakes:
      loss_as_gain:
        formula: p * gain + (1 - p) * loss
        message: This counts the loss as a gain.
      loss_left_out:
        formula: p * gain
        message: This leaves out what happens when the short cut is closed.
      probabilities_ignored:
        formula: (gain - loss) / 2
        message: This is the plain average, as if open and closed were equally likely.
explanation: Weigh each utility by its probability, and add. The two weights sum to 1.

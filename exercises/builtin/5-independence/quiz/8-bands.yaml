kind: custom
title: Count the cells
text: >
  A ghost is equally likely to be in any of {{ near + far }} cells. A probe shows orange, which has
  probability {{ a }} for each of {{ near }} near cells and {{ b }} for each of the other {{ far }}.
  How likely is the ghost to be in one particular near cell?
values:
  near: {from: 3, to: 8}
  far: {from: 9, to: 22}
  a: {from: 0.5, to: 0.8, step: 0.05}
  b: {from: 0.05, to: 0.25, step: 0.05}
steps:
  - id: cell
    label: $P(\text{that cell} \mid \text{orange})$
    formula: a / (near * a + far * b)
    mistakes:
      bands_not_cells:
        formula: a / (a + b)
        message: This normalises over the two distances. The ghost could be in any of the cells.
      whole_band:
        formula: near * a / (near * a + far * b)
        message: This is the chance for all the near cells together.
      likelihood_for_posterior:
        formula: a
        message: This is the chance of orange if the ghost is there. The question asks the reverse.
explanation: The equal priors cancel, which leaves this cell's likelihood as a share of all the cells' likelihoods.

kind: choice
title: The cells that were crossed out
text: You have found $P(\text{Season} \mid \text{sun})$. Then someone moves some probability from one *rain* cell to another. What happens to your answer?
options:
  - text: Nothing.
    correct: true
  - text: It changes, because $\alpha$ depends on the whole table.
    mistake: normalised_over_all
    message: The constant comes from the selected cells alone.
  - text: It changes if the two cells belong to different seasons.
    mistake: prior_still_counts
    message: That would change $P(\text{Season})$. But you already know that today is not rainy.
explanation: Cells that contradict the evidence take no part in the calculation.

kind: choice
title: Which are hidden?
text: A table covers Flu, Fever, Cough and Season. You want $P(\text{Flu} \mid \text{fever})$. Which variables are hidden?
options:
  - text: Cough and Season.
    correct: true
  - text: Flu alone, since it cannot be seen directly.
    mistake: hidden_as_invisible
    message: Flu is the query. “Hidden” is about a variable's part in the question, not about how hard it is to see.
  - text: Flu, Cough and Season.
    mistake: query_summed_out
    message: Sum out Flu as well, and only one number is left, the chance of the evidence.
  - text: None, since the question does not mention the others.
    mistake: unmentioned_as_absent
    message: They are still in the table, and something must be done with them.
explanation: Whatever is neither the query nor the evidence is hidden, and is summed out.

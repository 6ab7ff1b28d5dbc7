kind: choice
title: The same clue twice
text: A naive Bayes spam filter treats “Hong” and “Kong” as two clues, though they nearly always come together. What is the effect?
options:
  - text: It is too sure, as one clue counts twice.
    correct: true
  - text: It is too unsure, as the two clues cancel.
    mistake: correlated_clues_cancel
    message: Both words push the same way, and their likelihoods multiply.
  - text: None, as normalising removes the repeat.
    mistake: normalising_repairs
    message: Normalising removes only factors that are the same for spam and for genuine mail.
  - text: It is more accurate, as it has more evidence.
    mistake: repeat_as_evidence
    message: Once you have seen one word, the other is no news.
explanation: The model multiplies in the same likelihood twice, because it assumes an independence that is not there.

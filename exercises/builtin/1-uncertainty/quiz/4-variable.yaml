kind: choice
title: Variable, value or event?
text: You roll two dice. Which of these is a random variable?
options:
  - text: The higher of the two faces.
    correct: true
  - text: The first die shows a 3 and the second a 5.
    mistake: outcome_as_variable
    message: That describes the whole roll, so it is one outcome.
  - text: The higher face is at least 4, which has probability 3/4.
    mistake: event_as_variable
    message: That is a set of outcomes with one probability, so it is an event.
  - text: The list of the chances of each total.
    mistake: distribution_as_variable
    message: That is the distribution of a random variable, the total.
explanation: A random variable gives a value to every outcome. Fixing its value makes an event, and the chances of all its values make its distribution.

kind: choice
title: What must sum to 1?
text: Weather is rain or dry, and traffic is heavy or light. Which pair always sums to 1?
options:
  - text: $P(\text{heavy} \mid \text{rain})$ and $P(\text{light} \mid \text{rain})$
    correct: true
  - text: $P(\text{heavy} \mid \text{rain})$ and $P(\text{heavy} \mid \text{dry})$
    mistake: complement_of_condition
    message: These are shares of two different worlds. Traffic could be heavy on most days of both.
  - text: $P(\text{heavy}, \text{rain})$ and $P(\text{light}, \text{rain})$
    mistake: joint_for_conditional
    message: These two cells sum to $P(\text{rain})$. They reach 1 only after normalising.
  - text: $P(\text{heavy} \mid \text{rain})$ and $P(\text{rain} \mid \text{heavy})$
    mistake: condition_reversed
    message: Swapping the sides of the bar changes which world you are in. It does not give the complement.
explanation: Fix what is right of the bar, and the probabilities of everything left of it sum to 1.

kind: choice
title: A covered coin
text: A fair coin has been tossed and covered. Your friend has peeked, and you have not. What is the probability of heads?
options:
  - text: One half for you, and either 0 or 1 for your friend.
    correct: true
  - text: One half for both of you, as the coin is fair.
    mistake: probability_in_the_object
    message: Would your friend still bet at even odds? They know something that you do not.
  - text: Either 0 or 1 for both of you, as the coin has already landed.
    mistake: settled_as_known
    message: The outcome is settled, but you still do not know it, and that is what your probability measures.
  - text: It has none, as only future events have probabilities.
    mistake: only_the_future
    message: A doctor gives odds on an illness that you already have or have not. Any unknown will do.
explanation: A probability describes what an agent knows. Two agents with different evidence can rightly hold different numbers.
passage: Why not just be certain?

kind: choice
title: Does the order matter?
text: The ghost stays still. You update on a red reading, then on a green one. A friend takes the same two in the other order. How do your beliefs compare?
options:
  - text: They are the same.
    correct: true
  - text: Yours lean more towards the green reading.
    mistake: last_reading_only
    message: The earlier reading lives on in the prior for the next, at full strength.
  - text: Yours lean more towards the red reading.
    mistake: first_reading_anchors
    message: Coming first gives a likelihood no extra weight. It is one factor in a product.
  - text: They agree only if the prior was uniform.
    mistake: prior_sets_order
    message: You both multiply the same prior by the same two likelihoods, whatever that prior is.
explanation: Each belief is the prior times both likelihoods, normalised, and a product does not care about order.
passage: Many clues, one cause

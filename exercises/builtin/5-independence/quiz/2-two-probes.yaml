kind: choice
title: Two probes
text: In Ghostbusters, how are the readings of two neighbouring probes related?
options:
  - text: Dependent, but independent given the ghost's cell
    correct: true
  - text: Independent, whether or not the ghost's cell is known
    mistake: conditional_as_plain
    message: Red on one suggests that the ghost is near, which makes red on the other likelier.
  - text: Independent, but dependent given the ghost's cell
    mistake: cause_as_collider
    message: The ghost is their common cause. Knowing a common cause removes the link.
  - text: Dependent, whether or not the ghost's cell is known
    mistake: plain_as_conditional
    message: Once the cell is known, all that is left is each probe's own noise.
explanation: One reading tells you about the other only by telling you where the ghost is.

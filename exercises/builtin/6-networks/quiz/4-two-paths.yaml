kind: choice
title: Two paths
text: Two paths join $X$ and $Y$. Given the evidence, one is blocked and one is open. What follows?
options:
  - text: They may be dependent.
    correct: true
  - text: They are independent.
    mistake: one_blocked_path
    message: Information needs only one way through. Every path must be blocked.
  - text: They are dependent, whatever the tables hold.
    mistake: open_path_forces
    message: An open path allows a dependence. Particular numbers can still make it vanish.
  - text: It depends on which path is shorter.
    mistake: shortest_path_decides
    message: Length plays no part. A long open path is still open.
explanation: The graph guarantees independence only when every path is blocked.

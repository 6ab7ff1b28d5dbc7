kind: choice
title: Eliminating a variable
text: You hold the factors $f(A, B)$, $g(B, C)$ and $h(C, D)$, and you eliminate $B$. What do you hold now?
options:
  - text: A factor over $A$ and $C$, and $h$
    correct: true
  - text: A factor over $A$, a factor over $C$, and $h$
    mistake: summed_before_joining
    message: Summing $B$ out of each factor separately loses the link between $A$ and $C$. Join them first.
  - text: A factor over $A$, $B$ and $C$, and $h$
    mistake: not_summed_out
    message: That is the join. $B$ still has to be summed out of it.
  - text: One factor over $A$, $C$ and $D$
    mistake: joined_everything
    message: $h$ does not mention $B$, so it stays outside the sum. That is where the saving comes from.
explanation: Join just the factors that mention $B$, then sum $B$ out of the result.

kind: choice
title: Below the collider
text: A network has the arcs $A \to C$, $B \to C$ and $C \to D$. You observe only $D$. Must $A$ and $B$ still be independent?
options:
  - text: No. $D$ is evidence about the collider.
    correct: true
  - text: Yes. The collider itself is not observed.
    mistake: descendants_ignored
    message: Seeing an effect of $C$ tells you something about $C$, and that is enough to open it.
  - text: Yes. Evidence cannot travel against the arrows.
    mistake: directed_paths_only
    message: Reasoning from effects back to causes is just what Bayes' rule does.
  - text: No. They were not independent to begin with.
    mistake: collider_as_chain
    message: With nothing observed, the collider at $C$ blocks their only path.
explanation: An observed descendant opens a collider, as the collider itself would.

kind: choice
title: Rival causes
text: In $A \to C \leftarrow B$, with no other arcs, how are $A$ and $B$ related?
options:
  - text: Independent, but perhaps not once $C$ is observed
    correct: true
  - text: Perhaps dependent, but not once $C$ is observed
    mistake: collider_as_chain
    message: That is how a chain or a fork behaves. Here both arrows point into the middle.
  - text: Independent, whether or not $C$ is observed
    mistake: directed_paths_only
    message: No directed path joins them, but a shared effect can. Once it is seen, they compete to explain it.
  - text: Perhaps dependent, whether or not $C$ is observed
    mistake: any_path_connects
    message: Sharing an effect that nobody has looked at does not link two causes.
explanation: A collider blocks its path until it, or one of its descendants, is observed.

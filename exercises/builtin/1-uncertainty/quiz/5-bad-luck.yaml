kind: choice
title: A good decision?
text: A robot with correct beliefs takes the action of greatest expected utility, and things turn out badly. What follows?
options:
  - text: It was unlucky, and should do the same again in the same position.
    correct: true
  - text: It should have taken the action whose worst outcome was least bad.
    mistake: worst_case
    message: Then it would never leave its charger. How bad an outcome is has already gone into the utilities.
  - text: It should have taken the action that is best in the likeliest state.
    mistake: likeliest_state_only
    message: That ignores a rare disaster, however great.
  - text: Its decision was wrong, as the result shows.
    mistake: outcome_bias
    message: Unlikely things do happen. The robot could only use what it knew beforehand.
explanation: Maximum expected utility does best on average. It promises nothing about any one occasion.

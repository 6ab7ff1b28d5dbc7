kind: choice
title: The same test, elsewhere
text: A test moves from a specialist clinic to mass screening, where the disease is much rarer. What happens to $P(\text{ill} \mid \text{positive})$?
options:
  - text: It falls, as false alarms make up more of the positives.
    correct: true
  - text: It stays the same, as the test itself has not changed.
    mistake: base_rate_neglect
    message: The likelihoods stay the same. The posterior also depends on the prior.
  - text: It rises, as a positive result is now more remarkable.
    mistake: rarity_as_strength
    message: Positives are rarer, but it is the true ones that have become scarce.
  - text: It falls, as the test now misses more of the ill.
    mistake: sensitivity_changes
    message: The test catches the same share of ill people as before. Think about the healthy ones.
explanation: With fewer ill people there are fewer true positives, but about as many false ones.

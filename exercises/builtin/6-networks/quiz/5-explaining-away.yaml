kind: choice
title: Explaining away
text: A flat battery and an empty tank are independent, and either stops a car from starting. Yours will not start, and you then find the tank empty. What happens to the chance of a flat battery?
options:
  - text: It falls back towards its prior.
    correct: true
  - text: It stays put, as the causes are independent.
    mistake: independence_survives
    message: They were independent before you saw their shared effect.
  - text: It rises, as one fault suggests another.
    mistake: collider_as_fork
    message: That would need a common cause, such as neglect. This model has none.
  - text: It drops to zero, as the cause has been found.
    mistake: causes_exclusive
    message: Both can be true at once. An empty tank does not charge a battery.
explanation: The failure had raised both suspicions. Once one cause is confirmed, the other is no longer needed.

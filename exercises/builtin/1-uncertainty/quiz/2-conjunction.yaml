kind: choice
title: The better story
text: A delivery robot has stopped in the middle of a long corridor, late in its shift. Which is likeliest?
options:
  - text: It has a fault of some sort, or a flat battery.
    correct: true
  - text: It has a flat battery.
    mistake: specific_over_general
    message: Every outcome with a flat battery is also in a wider event on this list.
  - text: It has a flat battery, because it missed its last charge.
    mistake: conjunction_fallacy
    message: The reason makes a better story, but it adds a condition, and that can only remove outcomes.
explanation: An event that contains another is at least as likely. “And” narrows an event, and “or” widens it.
passage: Not, and, or

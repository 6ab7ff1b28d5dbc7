kind: choice
title: What the label means
text: The box of a test says “detects {{ h }} of infections”. Which probability is that?
values:
  h: {from: 85%, to: 99%}
options:
  - text: $P(\text{positive} \mid \text{infected})$
    correct: true
  - text: $P(\text{infected} \mid \text{positive})$
    mistake: inverse
    message: That also depends on how common the infection is, which the maker cannot know.
  - text: $P(\text{infected}, \text{positive})$
    mistake: joint_only
    message: That would mean that {{ h }} of everyone is infected and tests positive.
  - text: $P(\text{the result is right})$
    mistake: sensitivity_as_accuracy
    message: The claim says nothing of healthy people. A test that always says “positive” detects every infection.
explanation: The sensitivity looks only at infected people, and asks how many of them test positive.

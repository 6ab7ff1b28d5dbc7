kind: custom
title: One or the other
text: Of the students in a class, {{ a }} take French, {{ b }} take music, and {{ both }} take both. What share take French or music?
values:
  a: {from: 31%, to: 52%}
  b: {from: 23%, to: 44%}
  both: {from: 6%, to: 19%}
steps:
  - id: either
    label: $P(\text{French} \lor \text{music})$
    formula: a + b - both
    mistakes:
      overlap_counted_twice:
        formula: a + b
        message: Those who take both are in each of the two groups, so this counts them twice.
      or_as_exclusive:
        formula: a + b - 2 * both
        message: This is the share who take exactly one. “Or” includes those who take both.
      overlap_added:
        formula: a + b + both
        message: Those who take both are already among the {{ a }}, and among the {{ b }}.
explanation: Add the two groups, and take away their overlap once, so that it is counted once.

kind: custom
title: At least one
text: A message is sent {{ n }} times. Each copy gets through with probability {{ p }}, independently. How likely is it that at least one does?
values:
  n: {from: 3, to: 5}
  p: {from: 0.07, to: 0.19}
steps:
  - id: any
    label: $P(\text{at least one})$
    formula: 1 - (1 - p)^n
    mistakes:
      chances_added:
        formula: n * p
        message: Adding counts a run with two successes twice. With enough copies it would pass 1.
      complement_forgotten:
        formula: (1 - p)^n
        message: This is the chance that every copy is lost.
      all_for_some:
        formula: p^n
        message: This is the chance that *every* copy gets through. One is enough.
      all_for_none:
        formula: 1 - p^n
        message: This is the chance that at least one is *lost*.
explanation: The opposite of “at least one gets through” is “all are lost”, and that is a simple product.

kind: custom
title: How many cells?
text: A joint table covers three variables, with {{ a }}, {{ b }} and {{ c }} states. How many cells has it?
values:
  a: {from: 2, to: 6}
  b: {from: 3, to: 9}
  c: {from: 4, to: 12}
steps:
  - id: cells
    label: Cells
    formula: a * b * c
    type: count
    mistakes:
      sizes_added:
        formula: a + b + c
        message: This counts the entries of the three marginals. The joint table has a cell for every *combination*.
      free_numbers:
        formula: a * b * c - 1
        message: This is how many numbers can be chosen freely. The table also holds the one that they force.
explanation: Each state of one variable can go with each state of the others, so the sizes multiply.

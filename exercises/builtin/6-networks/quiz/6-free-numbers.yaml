kind: custom
title: The size of a table
text: A node has {{ d }} states. Its two parents have {{ a }} and {{ b }} states. How many free numbers does its table need?
values:
  d: {from: 3, to: 7}
  a: {from: 2, to: 6}
  b: {from: 3, to: 8}
steps:
  - id: numbers
    label: Free numbers
    formula: (d - 1) * a * b
    type: count
    mistakes:
      entries_for_parameters:
        formula: d * a * b
        message: This counts every entry. Each row sums to 1, so its last entry is forced.
      sizes_added:
        formula: (d - 1) * (a + b)
        message: This adds the parents' sizes. There is a row for each *combination* of them.
      one_constraint:
        formula: d * a * b - 1
        message: This saves one number in all. But every row sums to 1, so each row saves one.
explanation: There is one row for each combination of parents, and each row needs one number fewer than the node has states.

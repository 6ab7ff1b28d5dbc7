kind: custom
title: Spread thin
text: You have {{ n }} cases. A variable has {{ k }} parents, each with three values. On average, how many cases are there for each row of its table?
values:
  n: {from: 2000, to: 9000, step: 250}
  k: {from: 4, to: 7}
steps:
  - id: each
    label: Cases for each row
    type: number
    formula: n / 3^k
    mistakes:
      sizes_added:
        formula: n / (3 * k)
        message: There is a row for each *combination* of the parents' values.
      base_and_power_swapped:
        formula: n / k^3
        message: Each parent multiplies the number of rows by 3.
explanation: The table has {{ 3^k }} rows, and the cases are shared among them, usually far from evenly.
passage: Where tables come from

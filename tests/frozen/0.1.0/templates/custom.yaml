kind: custom
title: Spread thin
text: You have {{ n }} cases. A variable has {{ k }} parents, each with three 
  values. On average, how many cases are there for each row of its table?
precision: 3
arithmetic: true
passage: Where tables come from
values: {n: '3000', k: '4'}
require: []
show: []
steps:
- id: each
  label: Cases for each row
  formula: n / 3^k
  type: number
  weight: '1'
  final: true
  mistakes:
    sizes_added: {formula: n / (3 * k), message: There is a row for each 
        *combination* of the parents' values.}
    base_and_power_swapped: {formula: n / k^3, message: Each parent multiplies 
        the number of rows by 3.}
explanation: The table has {{ 3^k }} rows, and the cases are shared among them, 
  usually far from evenly.

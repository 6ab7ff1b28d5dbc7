kind: custom
title: How much adding?
text: A table has {{ n }} yes-or-no variables. One is the query, and {{ k }} are observed. How many cells are added up for *each* value of the query?
values:
  n: {from: 9, to: 18}
  k: {from: 2, to: 5}
steps:
  - id: cells
    label: Cells in each sum
    type: count
    formula: 2^(n - k - 1)
    mistakes:
      query_summed_out:
        formula: 2^(n - k)
        message: This counts all the selected cells, for both values of the query together.
      evidence_kept:
        formula: 2^(n - 1)
        message: The observed variables have only one value left each.
      sizes_added:
        formula: 2 * (n - k - 1)
        message: Each hidden variable *doubles* the number of combinations.
explanation: There is a cell for each combination of the {{ n - k - 1 }} hidden variables.

kind: custom
title: Counting the work
text: >
  A query variable has $q = {{ q }}$ states. There are $h = {{ h }}$ hidden and {{ e }} observed variables,
  all yes-or-no, and none can be left out. How many products does enumeration work out?
values:
  q: {from: 2, to: 7}
  h: {from: 3, to: 9}
  e: {from: 2, to: 5}
steps:
  - id: products
    label: Products
    formula: q * 2^h
    type: count
    mistakes:
      evidence_kept:
        formula: q * 2^(h + e)
        message: This also runs through the values of the observed variables, but each has only one.
      one_query_state:
        formula: 2^h
        message: This covers one state of the query. Normalising needs them all.
      sizes_added:
        formula: q * 2 * h
        message: Each hidden variable doubles the count, so the twos multiply.
explanation: There is one product for each combination of the query and the hidden variables.

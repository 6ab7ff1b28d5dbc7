kind: marginal
story: depot
precision: 3
arithmetic: true
passage: The whole story in one table
table:
  variables:
    Packing: [box, envelope, tube, sack]
    Route: [north, south]
    Service: [standard, express]
  values: ['0.01', '0.03', '0.09', '0.14', '0.22', '0.01', '0.06', '0.02', '0.03',
    '0.02', '0.15', '0.06', '0.06', '0.08', '0.01', '0.01']
keep: [Route, Service]

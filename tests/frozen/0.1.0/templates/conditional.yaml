kind: conditional
story: depot
precision: 3
arithmetic: true
table:
  variables:
    Packing: [box, envelope, tube, sack]
    Route: [north, south]
    Service: [standard, express]
  values: ['0.03', '0.067', '0.118', '0.174', '0.011', '0.044', '0.017', '0.023',
    '0.016', '0.008', '0.16', '0.112', '0.028', '0.048', '0.059', '0.085']
query:
  Route: [south]
given:
  Service: [not standard]
distribution: false
counts: false
negated: true

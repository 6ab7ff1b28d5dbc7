kind: estimate_table
story: depot
precision: 3
arithmetic: true
table:
  variables:
    Packing: [box, envelope, tube, sack]
    Route: [north, south]
    Service: [standard, express]
  counts: ['15', '0', '29', '48', '3', '35', '16', '50', '30', '33', '37', '16', '24',
    '16', '45', '16']
row: [box, north]
ask: [standard, express]
smoothing: '3'

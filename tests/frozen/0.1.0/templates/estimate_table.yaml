kind: estimate_table
story: depot
precision: 3
arithmetic: true
table:
  variables:
    Packing: [box, envelope, tube, sack]
    Route: [north, south]
    Service: [standard, express]
  counts: ['8', '33', '3', '59', '55', '26', '29', '40', '50', '51', '2', '46', '30',
    '19', '0', '48']
row: [sack, south]
ask: [express, standard]
smoothing: '1'

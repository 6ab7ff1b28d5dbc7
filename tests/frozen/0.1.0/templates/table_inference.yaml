kind: table_inference
story: depot
precision: 3
arithmetic: true
table:
  variables:
    Packing: [box, envelope, tube]
    Route: [north, south]
    Service: [standard, express, economy]
  values: ['0.005', '0.035', '0.085', '0.145', '0.075', '0.145', '0.01', '0.055',
    '0.02', '0.03', '0.02', '0.155', '0.055', '0.06', '0.03', '0.055', '0.005', '0.015']
query: Packing
given:
  Route: [south]

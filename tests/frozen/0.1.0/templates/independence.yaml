kind: independence
story: depot
precision: 3
arithmetic: true
table:
  variables:
    Packing: [box, envelope]
    Route: [north, south]
    Service: [standard, express]
  values: ['0.224', '0.336', '0.096', '0.144', '0.032', '0.008', '0.128', '0.032']
between: [Route, Service]
given: Packing
conditional: true

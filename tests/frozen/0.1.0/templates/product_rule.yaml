kind: product_rule
story: depot
precision: 3
arithmetic: true
variables:
- name: Service
  states: [standard, express]
  parents: []
  table:
  - ['0.2', '0.8']
- name: Packing
  states: [box, envelope, tube]
  parents: [Service]
  table:
  - ['0.75', '0.05', '0.2']
  - ['0.35', '0.3', '0.35']
- name: Route
  states: [north, south]
  parents: [Service, Packing]
  table:
  - ['0.85', '0.15']
  - ['0.75', '0.25']
  - ['0.2', '0.8']
  - ['0.8', '0.2']
  - ['0.35', '0.65']
  - ['0.05', '0.95']
ask:
- {Service: express, Packing: tube, Route: north}
- {Service: standard, Packing: envelope, Route: south}

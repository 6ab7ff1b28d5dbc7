kind: prior_sampling
story: shop
precision: 3
arithmetic: true
network:
- name: Update
  states: [yes, no]
  parents: []
  table:
  - ['0.2', '0.8']
- name: Bug
  states: [yes, no]
  parents: [Update]
  table:
  - ['0.7', '0.3']
  - ['0.05', '0.95']
- name: Slow
  states: [yes, no]
  parents: []
  table:
  - ['0.8', '0.2']
- name: Alert
  states: [yes, no]
  parents: [Slow]
  table:
  - ['0.6', '0.4']
  - ['0.05', '0.95']
- name: Overtime
  states: [yes, no]
  parents: [Bug, Alert]
  table:
  - ['0.95', '0.05']
  - ['0.7', '0.3']
  - ['0.6', '0.4']
  - ['0.05', '0.95']
numbers:
- ['0.74', '0.87', '0.57', '0.39', '0.46']
- ['0.66', '0.28', '0.18', '0.84', '0.82']

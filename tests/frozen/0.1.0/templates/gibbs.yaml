kind: gibbs
story: shop
precision: 3
arithmetic: true
network:
- name: Update
  states: [yes, no]
  parents: []
  table:
  - ['0.6', '0.4']
- name: Rush
  states: [yes, no]
  parents: []
  table:
  - ['0.05', '0.95']
- name: Bug
  states: [yes, no]
  parents: [Update]
  table:
  - ['0.95', '0.05']
  - ['0.05', '0.95']
- name: Slow
  states: [yes, no]
  parents: [Rush, Bug]
  table:
  - ['0.75', '0.25']
  - ['0.7', '0.3']
  - ['0.4', '0.6']
  - ['0.05', '0.95']
- name: Alert
  states: [yes, no]
  parents: [Rush, Slow]
  table:
  - ['0.95', '0.05']
  - ['0.8', '0.2']
  - ['0.4', '0.6']
  - ['0.25', '0.75']
- name: Overtime
  states: [yes, no]
  parents: [Bug, Alert]
  table:
  - ['0.8', '0.2']
  - ['0.55', '0.45']
  - ['0.6', '0.4']
  - ['0.2', '0.8']
state: {Update: no, Rush: yes, Slow: no, Alert: no, Overtime: yes}
resample: Bug
number: '0.91'

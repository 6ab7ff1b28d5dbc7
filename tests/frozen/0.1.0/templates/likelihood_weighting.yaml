kind: likelihood_weighting
story: shop
precision: 3
arithmetic: true
network:
- name: Update
  states: [yes, no]
  parents: []
  table:
  - ['0.33', '0.67']
- name: Bug
  states: [yes, no]
  parents: [Update]
  table:
  - ['0.44', '0.56']
  - ['0.07', '0.93']
- name: Alert
  states: [yes, no]
  parents: []
  table:
  - ['0.9', '0.1']
- name: Overtime
  states: [yes, no]
  parents: [Bug, Alert]
  table:
  - ['0.94', '0.06']
  - ['0.55', '0.45']
  - ['0.61', '0.39']
  - ['0.31', '0.69']
query: {Update: yes}
given: {Alert: no, Overtime: no}
hidden: 1
observed: 2
samples:
- {Update: no, Bug: no, Alert: no, Overtime: no}
- {Update: yes, Bug: no, Alert: no, Overtime: no}
- {Update: yes, Bug: yes, Alert: no, Overtime: no}
- {Update: no, Bug: no, Alert: no, Overtime: no}

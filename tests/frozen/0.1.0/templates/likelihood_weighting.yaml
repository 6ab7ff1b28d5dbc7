kind: likelihood_weighting
story: shop
precision: 3
arithmetic: true
network:
- name: Update
  states: [yes, no]
  parents: []
  table:
  - ['0.75', '0.25']
- name: Crash
  states: [yes, no]
  parents: [Update]
  table:
  - ['0.88', '0.12']
  - ['0.26', '0.74']
- name: Alert
  states: [yes, no]
  parents: [Crash]
  table:
  - ['0.77', '0.23']
  - ['0.36', '0.64']
- name: Overtime
  states: [yes, no]
  parents: [Update, Alert]
  table:
  - ['0.64', '0.36']
  - ['0.06', '0.94']
  - ['0.14', '0.86']
  - ['0.05', '0.95']
query: {Overtime: no}
given: {Crash: no, Alert: yes}
hidden: 1
observed: 2
samples:
- {Update: no, Crash: no, Alert: yes, Overtime: no}
- {Update: yes, Crash: no, Alert: yes, Overtime: yes}
- {Update: yes, Crash: no, Alert: yes, Overtime: no}
- {Update: yes, Crash: no, Alert: yes, Overtime: yes}

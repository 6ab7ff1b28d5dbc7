kind: enumeration
story: shop
precision: 3
arithmetic: true
network:
- name: Update
  states: [yes, no]
  parents: []
  table:
  - ['0.45', '0.55']
- name: Slow
  states: [yes, no]
  parents: [Update]
  table:
  - ['0.6', '0.4']
  - ['0.2', '0.8']
- name: Crash
  states: [yes, no]
  parents: [Update]
  table:
  - ['0.95', '0.05']
  - ['0.05', '0.95']
- name: Alert
  states: [yes, no]
  parents: [Slow]
  table:
  - ['0.75', '0.25']
  - ['0.05', '0.95']
- name: Overtime
  states: [yes, no]
  parents: [Update]
  table:
  - ['0.85', '0.15']
  - ['0.4', '0.6']
query: {Alert: yes}
given: {Overtime: no}
hidden: 2
observed: 1

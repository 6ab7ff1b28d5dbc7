kind: factorisation
story: shop
precision: 3
arithmetic: true
passage: A graph with tables
network:
- name: Update
  states: [yes, no]
  parents: []
- name: Rush
  states: [yes, no]
  parents: []
- name: Bug
  states: [yes, no]
  parents: [Update]
- name: Slow
  states: [yes, no]
  parents: [Rush, Bug]
- name: Alert
  states: [yes, no]
  parents: [Rush, Slow]
- name: Overtime
  states: [yes, no]
  parents: [Bug, Alert]
own_tables: true

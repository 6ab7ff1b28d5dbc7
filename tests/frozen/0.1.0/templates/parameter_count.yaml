kind: parameter_count
story: shop
precision: 3
arithmetic: true
network:
- name: Update
  states: ['1', '2', '3', '4', '5']
  parents: []
- name: Rush
  states: ['1', '2', '3', '4', '5']
  parents: []
- name: Bug
  states: ['1', '2', '3', '4', '5', '6']
  parents: [Update]
- name: Slow
  states: ['1', '2']
  parents: [Rush, Bug]
- name: Alert
  states: ['1', '2', '3', '4', '5']
  parents: [Rush, Slow]
- name: Overtime
  states: ['1', '2', '3', '4']
  parents: [Bug, Alert]
most_states: 6

kind: elimination
story: orchard
precision: 3
arithmetic: true
network:
- name: Rain
  states: ['1', '2', '3', '4', '5']
  parents: []
- name: Aphids
  states: ['1', '2', '3']
  parents: [Rain]
- name: Mould
  states: ['1', '2', '3', '4', '5']
  parents: [Rain]
- name: Spots
  states: ['1', '2', '3']
  parents: [Aphids]
- name: Drop
  states: ['1', '2']
  parents: [Aphids]
- name: Spray
  states: ['1', '2', '3', '4', '5']
  parents: [Aphids, Mould]
- name: Loss
  states: ['1', '2', '3', '4']
  parents: [Drop]
query: {Spots: '3'}
given: {Spray: '4', Loss: '1'}
hidden: 4
observed: 2
order: [Mould, Rain, Drop, Aphids]
entries: false

kind: expected_utility
story: rover
precision: 3
arithmetic: true
states: {firm: '0.2', loose: '0.15', soft: '0.65'}
actions:
  straight across: ['77', '41', '-22']
  along the rim: ['59', '43', '-7']
  long way round: ['28', '16', '13']

kind: naive_bayes
story: mushroom
precision: 3
arithmetic: true
classes: {deadly: '0.23', tasty: '0.77'}
clues:
  Test 1: ['0.45', '0.15']
  Test 2: ['0.45', '0.15']
  Test 3: ['0.45', '0.15']
repeated: true
query: deadly
given: {Test 1: yes, Test 2: no, Test 3: yes}

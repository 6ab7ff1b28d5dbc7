kind: marginal
story: birds
precision: 3
arithmetic: true
passage: The whole story in one table
table:
  variables:
    Habitat: [wood, meadow]
    Bird: [robin, wren]
    Time: [dawn, dusk, noon]
  values: ['0.04', '0.02', '0.34', '0.08', '0.13', '0.02', '0.12', '0.01', '0.03',
    '0.12', '0.03', '0.06']
keep: [Habitat, Bird]

kind: event
story: seeds
precision: 3
arithmetic: true
join: or
trials: {count: 2, chance: '0.74', knowing: at least one}

kind: normalise
story: speech
precision: 3
arithmetic: true
values: ['0.19', '0.03', '0.09', '0.04']
labels: [boat, coat, goat, note]

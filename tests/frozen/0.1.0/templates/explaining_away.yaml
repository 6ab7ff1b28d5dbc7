kind: explaining_away
story: sneeze
precision: 3
arithmetic: true
names: [Cold, Pollen, Sneeze]
causes: ['0.23', '0.3']
effect: ['0.93', '0.68', '0.63', '0.08']
other_cause: no

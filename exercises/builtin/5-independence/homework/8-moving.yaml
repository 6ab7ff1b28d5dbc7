# Ghostbusters: a ghost that moves
kind: ghostbusters
grid: [3, 3]
readings: 1
stays: {from: 0.2, to: 0.7, step: 0.05}
passage: Looking ahead

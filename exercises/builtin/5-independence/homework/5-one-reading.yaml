# Ghostbusters: one reading, with an uneven prior
kind: ghostbusters
grid: [3, 3]
prior: uneven
readings: 1

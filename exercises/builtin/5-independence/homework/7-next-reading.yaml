# Ghostbusters: the next reading
kind: ghostbusters
grid: [3, 3]
readings: 1
predict: drawn
passage: Looking ahead

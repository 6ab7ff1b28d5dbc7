# Ghostbusters: one reading
kind: ghostbusters
readings: 1

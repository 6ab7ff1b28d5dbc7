# Ghostbusters: two readings
kind: ghostbusters
ask: 1
bust: true

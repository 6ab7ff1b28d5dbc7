# Ghostbusters: two readings
kind: ghostbusters

# A conditional distribution, from counts
kind: conditional
counts: true
distribution: true

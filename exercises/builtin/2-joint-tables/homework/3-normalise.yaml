# Normalise a row
kind: normalise

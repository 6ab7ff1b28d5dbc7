# A conditional probability
kind: conditional

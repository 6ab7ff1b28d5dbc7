# Natural frequencies
kind: bayes
result: positive
population: 10000

# A positive result
kind: bayes
result: positive

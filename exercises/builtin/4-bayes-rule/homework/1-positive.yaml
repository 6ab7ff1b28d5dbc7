# A positive result
kind: bayes
result: positive
passage: The rule

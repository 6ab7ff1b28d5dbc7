# A negative result
kind: bayes
result: negative

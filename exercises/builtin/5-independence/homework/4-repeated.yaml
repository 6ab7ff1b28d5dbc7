# The same test again
kind: naive_bayes
repeated: true

{kind: bayes, story: robots, precision: 3, arithmetic: true, prior: 17%, sensitivity: 93%,
false_positive_rate: 17%, result: positive, population: 10000}

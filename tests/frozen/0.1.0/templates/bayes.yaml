{kind: bayes, story: spam, precision: 3, arithmetic: true, prior: 48%, sensitivity: 69%,
false_positive_rate: 10%, result: positive, population: 10000}

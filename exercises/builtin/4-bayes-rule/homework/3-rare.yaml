# Something rare
kind: bayes
story: robots
prior: {from: 1.1%, to: 3.9%, step: 0.1%}

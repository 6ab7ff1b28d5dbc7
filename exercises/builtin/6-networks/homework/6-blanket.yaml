# A Markov blanket
kind: d_separation
ask: blanket

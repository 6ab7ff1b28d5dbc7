# Three clues
kind: naive_bayes

# Likelihood weighting
kind: likelihood_weighting

# Prior sampling
kind: prior_sampling

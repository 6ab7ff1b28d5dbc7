# Rejection sampling
kind: rejection_sampling

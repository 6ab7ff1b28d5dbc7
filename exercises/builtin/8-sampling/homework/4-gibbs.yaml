# One step of Gibbs sampling
kind: gibbs

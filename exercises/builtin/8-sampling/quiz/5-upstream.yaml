kind: choice
title: Evidence at the bottom
text: All the evidence is at the leaves of a network, and it is surprising. How does likelihood weighting fare?
options:
  - text: Poorly. Most samples have tiny weights, and a few decide the estimate.
    correct: true
  - text: Well, because it never rejects a sample.
    mistake: every_sample_counts
    message: A sample with almost no weight is almost as useless as a rejected one, and a weight can be exactly 0.
  - text: Well, because the evidence steers the sampling of its causes.
    mistake: evidence_flows_up
    message: The causes are drawn first, from their own tables, before the evidence is looked at.
  - text: It settles on the prior, as the evidence comes too late.
    mistake: weights_ignored
    message: The unweighted samples do follow the prior. The weights correct for that.
explanation: Evidence affects only what is sampled after it. Causes that would explain it are drawn no more often than usual.

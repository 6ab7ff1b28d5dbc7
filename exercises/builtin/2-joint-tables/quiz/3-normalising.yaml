kind: choice
title: What normalising keeps
text: You normalise a row of a joint table. What is the same afterwards?
options:
  - text: The ratio between any two entries
    correct: true
  - text: The difference between any two entries
    mistake: shortfall_shared_out
    message: That would be so if you added the same amount to each. But then an impossible outcome would become possible.
  - text: The total of the entries
    mistake: left_as_it_was
    message: The total is the thing that normalising sets out to change, to 1.
  - text: The largest entry
    mistake: divided_by_largest
    message: Every entry is divided by the same total, the largest too.
explanation: Every entry is divided by one number, so an outcome that was twice as likely as another still is.

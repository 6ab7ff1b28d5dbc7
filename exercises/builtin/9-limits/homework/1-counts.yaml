# A row from counts
kind: estimate_table
smoothing: 0

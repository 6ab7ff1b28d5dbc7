# Something never seen
kind: estimate_table

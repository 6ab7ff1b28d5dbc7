# Smoothing with two parents
kind: estimate_table
table: {variables: 3}

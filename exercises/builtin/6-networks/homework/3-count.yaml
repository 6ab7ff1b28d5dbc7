# How many numbers?
kind: parameter_count

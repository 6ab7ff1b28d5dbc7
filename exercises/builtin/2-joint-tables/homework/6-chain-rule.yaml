# The chain rule
kind: product_rule

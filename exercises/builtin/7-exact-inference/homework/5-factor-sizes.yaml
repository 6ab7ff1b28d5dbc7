# The factors that an order makes
kind: elimination
network: {nodes: 7}
hidden: 4
observed: 2
entries: false

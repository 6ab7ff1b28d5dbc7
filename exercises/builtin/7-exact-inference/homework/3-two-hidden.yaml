# Two hidden variables
kind: enumeration
network: {nodes: 5}
hidden: 2
observed: 1

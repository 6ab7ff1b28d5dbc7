# A small network
kind: enumeration
network: {nodes: 4}

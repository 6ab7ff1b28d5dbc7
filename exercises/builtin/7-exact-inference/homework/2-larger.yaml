# A larger network, with variables to leave out
kind: enumeration
network: {nodes: 6}

# Knowing what is not so
kind: conditional
table: {variables: 3}
negated: true

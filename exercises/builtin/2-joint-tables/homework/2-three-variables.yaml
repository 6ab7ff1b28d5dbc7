# A marginal from three variables
kind: marginal
table: {variables: 3}

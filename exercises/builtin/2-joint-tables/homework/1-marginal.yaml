# Sum out one variable
kind: marginal
table: {variables: 2}

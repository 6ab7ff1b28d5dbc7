# A marginal from three variables
kind: marginal
table: {variables: 3}
passage: The whole story in one table

# Select and normalise
kind: table_inference
table: {variables: 2}

# With a hidden variable
kind: table_inference

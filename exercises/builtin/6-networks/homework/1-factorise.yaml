# Read off the factorisation
kind: factorisation
own_tables: true
passage: A graph with tables

# Read off the factorisation
kind: factorisation
own_tables: true

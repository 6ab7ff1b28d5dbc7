# Are they independent?
kind: independence

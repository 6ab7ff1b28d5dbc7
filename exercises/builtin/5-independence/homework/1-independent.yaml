# Are they independent?
kind: independence
passage: When news is no news

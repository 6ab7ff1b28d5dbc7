# Independent, given a third?
kind: independence
conditional: true

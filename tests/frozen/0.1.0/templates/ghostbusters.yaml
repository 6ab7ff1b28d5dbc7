kind: ghostbusters
story: plain
precision: 3
arithmetic: true
passage: Looking ahead
grid: [3, 3]
colours: [red, orange, yellow, green]
sensor:
  '0': ['0.41', '0.25', '0.24', '0.1']
  '1': ['0.33', '0.43', '0.17', '0.07']
  '3': ['0.13', '0.24', '0.5', '0.13']
  '5': ['0.14', '0.15', '0.34', '0.37']
readings:
- at: [1, 1]
  colour: yellow
ask:
- [1, 1]
stays: '0.3'
bust: false

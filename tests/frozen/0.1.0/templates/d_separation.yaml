kind: d_separation
story: shop
precision: 3
arithmetic: true
network:
- name: Sale
  states: [yes, no]
  parents: []
- name: Update
  states: [yes, no]
  parents: []
- name: Rush
  states: [yes, no]
  parents: [Sale]
- name: Bug
  states: [yes, no]
  parents: [Sale, Update]
- name: Slow
  states: [yes, no]
  parents: [Rush]
- name: Crash
  states: [yes, no]
  parents: [Update, Rush]
- name: Alert
  states: [yes, no]
  parents: [Rush, Slow]
- name: Moan
  states: [yes, no]
  parents: [Bug, Slow]
- name: Overtime
  states: [yes, no]
  parents: [Bug, Alert]
ask: blanket
paths: 3
variable: Slow

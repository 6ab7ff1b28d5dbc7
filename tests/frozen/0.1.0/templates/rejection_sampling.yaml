kind: rejection_sampling
story: shop
precision: 3
arithmetic: true
network:
- name: Update
  states: [yes, no]
  parents: []
  table:
  - ['0.2', '0.8']
- name: Bug
  states: [yes, no]
  parents: [Update]
  table:
  - ['0.7', '0.3']
  - ['0.05', '0.95']
- name: Overtime
  states: [yes, no]
  parents: [Bug]
  table:
  - ['0.8', '0.2']
  - ['0.45', '0.55']
query: {Bug: yes}
given: {Update: no, Overtime: yes}
hidden: 0
observed: 2
samples:
- {Update: no, Bug: yes, Overtime: yes}
- {Update: no, Bug: no, Overtime: yes}
- {Update: no, Bug: no, Overtime: yes}
- {Update: no, Bug: no, Overtime: no}
- {Update: no, Bug: no, Overtime: yes}
- {Update: no, Bug: no, Overtime: yes}
- {Update: no, Bug: no, Overtime: no}
- {Update: yes, Bug: no, Overtime: no}
- {Update: yes, Bug: yes, Overtime: yes}
- {Update: no, Bug: no, Overtime: yes}
- {Update: no, Bug: no, Overtime: yes}
- {Update: no, Bug: no, Overtime: no}
- {Update: no, Bug: no, Overtime: yes}
- {Update: no, Bug: no, Overtime: yes}
- {Update: yes, Bug: yes, Overtime: yes}
- {Update: no, Bug: no, Overtime: yes}
- {Update: no, Bug: no, Overtime: no}
- {Update: no, Bug: no, Overtime: yes}
- {Update: yes, Bug: no, Overtime: no}
- {Update: no, Bug: no, Overtime: yes}

kind: joint_entry
story: rover
precision: 3
arithmetic: true
network:
- name: Slope
  states: [yes, no]
  parents: []
  table:
  - ['0.46', '0.54']
- name: Dust
  states: [yes, no]
  parents: []
  table:
  - ['0.71', '0.29']
- name: Slip
  states: [yes, no]
  parents: [Dust]
  table:
  - ['0.82', '0.18']
  - ['0.08', '0.92']
- name: Drain
  states: [yes, no]
  parents: [Slope]
  table:
  - ['0.92', '0.08']
  - ['0.26', '0.74']
- name: Halt
  states: [yes, no]
  parents: [Slope, Slip]
  table:
  - ['0.91', '0.09']
  - ['0.72', '0.28']
  - ['0.63', '0.37']
  - ['0.15', '0.85']
outcome: {Slope: no, Dust: yes, Slip: yes, Drain: no, Halt: yes}
